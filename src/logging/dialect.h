// How each logging library turns a format and its arguments into a message, applied to templates.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "logging/template.h"

namespace logwright::logging {

enum class Dialect : std::uint8_t {
  kLiteral,        // no placeholders
  kSlf4j,          // `{}`; a last throwable is always attached
  kLog4j2,         // `{}`; a last throwable fills a free placeholder, or else is attached
  kLog4j2Early,    // the same, from releases that keep a doubled backslash unless `{}` follows
  kNetty,          // `{}`; SLF4J's escapes with Log4j 2's rule for the throwable
  kJetty,          // `{}` with no escapes; spare arguments are appended
  kTinylog,        // any `{…}`
  kMessageFormat,  // `{0}`, with apostrophes as quotes; literal when there are no arguments
  kJul,            // MessageFormat, but literal unless the format has `{` and a digit
  kPrintf,         // java.util.Formatter
  kLog4j2Printf,   // printf; a last throwable is also attached
  kFlogger,        // printf; mistakes are reported in the message
};

// The names used in the API table: `literal`, `slf4j`, `message-format` and so on.
std::optional<Dialect> parse_dialect(std::string_view name);

// The family of a dialect, which is all that matters to someone writing a format.
enum class Placeholder : std::uint8_t { kNone, kBraces, kIndexed, kPercent };
Placeholder placeholder_of(Dialect dialect);

struct Argument {
  Template text;      // its string form, as far as it is known
  Variable variable;  // stands in where a conversion would change that form
  bool throwable = false;
};

struct Arguments {
  std::span<const Argument> known;
  // Set when the arguments are an array of unknown length: each placeholder becomes this.
  std::optional<Variable> rest;

  bool empty() const { return known.empty() && !rest; }
};

struct Formatted {
  Template text;
  bool attaches_throwable = false;  // the last argument became the stack trace
};

// Variables inside `format` are taken to hold no placeholders.
Formatted format_message(Dialect dialect, const Template& format, const Arguments& arguments);

// java.text.MessageFormat itself, which reads quotes even with no arguments. Nothing if the
// pattern is malformed.
std::optional<Template> apply_message_format(const Template& pattern, const Arguments& arguments);

}  // namespace logwright::logging
