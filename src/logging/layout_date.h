// Date patterns in Java's letters, such as `yyyy-MM-dd'T'HH:mm:ss.SSS`.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace logwright::logging {

class DateFormat {
 public:
  // A run of one pattern letter, or fixed text where `letter` is 0. The letter `Q` stands for
  // the seconds since 1970, as in Log4j 2's UNIX and UNIX_MILLIS.
  struct Part {
    char letter = 0;
    uint32_t count = 0;
    std::string text;
  };

  // Throws Error on a letter that it does not know.
  explicit DateFormat(std::string_view pattern);

  std::span<const Part> parts() const { return parts_; }

 private:
  std::vector<Part> parts_;
};

// Writes times in UTC, with English names. It keeps the text of the last second that it wrote, so
// each thread needs its own. The format must outlive it.
class DateWriter {
 public:
  explicit DateWriter(const DateFormat& format) : format_(&format) {}

  // `time_ms` counts from 1970 and is not negative.
  void write(int64_t time_ms, std::string& out);

 private:
  void prepare(int64_t second);

  const DateFormat* format_;
  int64_t second_ = -1;
  std::string text_;
  // Where in `text_` the digits of the milliseconds go, and how many.
  std::vector<std::pair<std::size_t, std::size_t>> fractions_;
};

}  // namespace logwright::logging
