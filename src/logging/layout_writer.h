// Writes records in a layout. What a statement fixes (level, logger, place) is worked into text
// once, so that writing a record is little more than a few copies.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logging/layout.h"

namespace logwright::logging {

// What is the same in every record of one statement.
struct RecordSite {
  std::string_view level;  // in capitals
  std::string_view logger;
  std::string_view class_name;
  std::string_view method;
  std::string_view file;  // empty if unknown
  uint32_t line = 0;      // 0 if unknown
};

// What differs from record to record.
struct RecordValues {
  int64_t time_ms = 0;
  int64_t uptime_ms = 0;
  uint32_t process_id = 0;
  uint32_t thread_id = 0;
  std::string_view thread;
  std::string_view message;
  std::string_view exception_class;
  std::string_view exception_message;
  std::string_view trace;
};

// The layout's fields, with those that the site settles turned into text.
std::vector<LayoutField> bind_layout(const Layout& layout, const RecordSite& site);

// Each thread needs its own. The layout must outlive it.
class LayoutWriter {
 public:
  explicit LayoutWriter(const Layout& layout) : dates_(layout.dates.begin(), layout.dates.end()) {}

  // Appends one record, and returns whether any field but fixed text printed something.
  bool write(std::span<const LayoutField> bound, const RecordValues& record, std::string& out);

 private:
  bool write_value(const LayoutField& field, const RecordValues& record, std::string& out);

  std::vector<DateWriter> dates_;
};

}  // namespace logwright::logging
