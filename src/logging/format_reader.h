// What the parsers of the dialects share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "logging/dialect.h"

namespace logwright::logging {

// A format as one string to scan, in which each of its own variables is one byte that no dialect reads.
class FormatReader {
 public:
  explicit FormatReader(const Template& format) : format_(format), text_(format.texts().front()) {
    for (const std::string& next : format.texts().subspan(1)) {
      positions_.push_back(text_.size());
      text_.append(1, kVariable).append(next);
    }
  }

  static constexpr char kVariable = '\xFF';

  std::string_view text() const { return text_; }

  // Appends the part of the format in [begin, end), its variables included.
  void copy(std::size_t begin, std::size_t end, Template& out) const {
    end = std::min(end, text_.size());
    for (auto at = std::ranges::lower_bound(positions_, begin); at != positions_.end() && *at < end; ++at) {
      out.append(text().substr(begin, *at - begin));
      out.append(format_.variables()[at - positions_.begin()]);
      begin = *at + 1;
    }
    if (begin < end) out.append(text().substr(begin, end - begin));
  }

 private:
  const Template& format_;
  std::string text_;
  std::vector<std::size_t> positions_;
};

bool is_integer_type(std::string_view java_type);

Template apply_printf(Dialect dialect, const Template& format, const Arguments& arguments);

}  // namespace logwright::logging
