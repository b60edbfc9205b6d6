// A line layout: what a Log4j or Logback pattern such as `%d %-5p %c: %m%n` puts around a message.
// Parsing settles everything in which the libraries differ, so the fields that come out mean the
// same to code that writes records (layout_writer.h) and to code that reads them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logging/layout_date.h"

namespace logwright::logging {

enum class LayoutFamily : uint8_t { kLog4j1, kLog4j2, kLogback };

struct LayoutField {
  enum class Kind : uint8_t {
    kText,
    kDate,
    kLevel,
    kLogger,
    kClass,
    kMethod,
    kFile,
    kLine,
    kThread,
    kThreadId,
    kProcessId,
    kUptime,
    kMessage,
    kTrace,  // the whole stack trace with its final newline; empty without an exception
    kExceptionClass,
    kExceptionMessage,
    kContext,   // an MDC value, a marker or the like; `text` is what it prints when unset
    kGroup,     // `children`, padded as one
    kJson,      // `children`, escaped for a JSON string
    kOptional,  // `children`, or nothing if the values among them are all empty
  };

  Kind kind = Kind::kText;
  std::string text;   // for kLogger and kClass, the precision: see abbreviate_name
  uint32_t date = 0;  // for kDate, an index into Layout::dates
  uint16_t min_width = 0;
  uint16_t max_width = 0;  // 0: no limit
  bool pad_right = false;
  bool keep_start = false;  // a value that is too wide loses its end, not its start
  std::vector<LayoutField> children;
};

struct Layout {
  LayoutFamily family = LayoutFamily::kLog4j2;
  std::vector<LayoutField> fields;
  std::vector<DateFormat> dates;
};

struct LayoutPreset {
  std::string_view name;
  std::string_view pattern;
};
std::span<const LayoutPreset> layout_presets();

// Takes a preset's name or a pattern. The prefix `log4j1:`, `log4j2:` or `logback:` names a
// pattern's library. Without one it is Logback's if it uses a spelling that is typical of Logback,
// and Log4j 2's otherwise. Colours are dropped, as in a file. A record always ends in a newline,
// and its stack trace follows unless the pattern places or forbids it. Throws Error.
Layout parse_layout(std::string_view preset_or_pattern);

// Shortens a dotted name as `%c{precision}` does in that library.
std::string abbreviate_name(std::string_view name, std::string_view precision, LayoutFamily family);

}  // namespace logwright::logging
