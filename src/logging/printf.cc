// java.util.Formatter: %[index$ or <][flags][width][.precision][t]conversion.
#include <absl/strings/ascii.h>

#include <algorithm>
#include <charconv>

#include "logging/format_reader.h"

namespace logwright::logging {
namespace {

struct Specifier {
  std::size_t end = 0;
  std::size_t index = 0;   // from 1; 0 takes the next argument
  bool previous = false;   // `%<s`
  std::string conversion;  // without the index: `%-5s`
};

// Reads what follows the `%` at `start`. A variable may stand for the width.
std::optional<Specifier> read_specifier(std::string_view text, std::size_t start) {
  Specifier specifier{.conversion = "%"};
  std::size_t at = start + 1;
  const char* digits_end = std::from_chars(text.data() + at, text.data() + text.size(), specifier.index).ptr;
  if (text.substr(digits_end - text.data()).starts_with('$')) {
    at = digits_end - text.data() + 1;
  } else {
    specifier.index = 0;
  }
  bool variable_width = false;
  for (; at < text.size() &&
         std::string_view("-#+ 0,(<.123456789\xFF").find(text[at]) != std::string_view::npos;
       ++at) {
    specifier.previous |= text[at] == '<';
    variable_width |= text[at] == FormatReader::kVariable;
    if (text[at] != '<') specifier.conversion += text[at];
  }
  if (variable_width) specifier.conversion = "%1";
  if (at < text.size() && absl::ascii_tolower(text[at]) == 't') specifier.conversion += text[at++];
  if (at == text.size() || (text[at] != '%' && !absl::ascii_isalpha(text[at]))) return std::nullopt;
  specifier.conversion += text[at];
  specifier.end = at + 1;
  return specifier;
}

void append_converted(const Argument& argument, const std::string& conversion, Template& out) {
  const std::string& type = argument.variable.type;
  const bool plain = conversion == "%s" || (conversion == "%d" && is_integer_type(type)) ||
                     (conversion == "%b" && type == "boolean") || (conversion == "%c" && type == "char");
  if (plain) return out.append(argument.text);
  out.append(Variable{type, argument.variable.name, conversion});
}

}  // namespace

Template apply_printf(Dialect dialect, const Template& format, const Arguments& arguments) {
  const FormatReader reader(format);
  const std::string_view text = reader.text();
  Template out;
  std::size_t done = 0;
  std::size_t ordinary = 0;
  std::size_t current = 0;
  std::size_t highest = 0;
  for (std::size_t at = text.find('%'); at != std::string_view::npos; at = text.find('%', done)) {
    const std::optional<Specifier> specifier = read_specifier(text, at);
    reader.copy(done, specifier ? at : at + 1, out);
    done = specifier ? specifier->end : at + 1;
    if (!specifier) continue;
    if (specifier->conversion.ends_with('%') || specifier->conversion == "%n") {
      out.append(specifier->conversion == "%n" ? "\n" : "%");
      continue;
    }
    if (!specifier->previous) current = specifier->index > 0 ? specifier->index : ++ordinary;
    highest = std::max(highest, current);
    if (current > 0 && current <= arguments.known.size()) {
      append_converted(arguments.known[current - 1], specifier->conversion, out);
    } else if (!arguments.rest && dialect == Dialect::kLog4j2Printf) {
      return format;
    } else if (!arguments.rest && dialect == Dialect::kFlogger) {
      out.append("[ERROR: MISSING LOG ARGUMENT]");
    } else {
      const Variable unknown = arguments.rest.value_or(Variable{"java.lang.Object"});
      append_converted({Template(unknown), unknown}, specifier->conversion, out);
    }
  }
  reader.copy(done, std::string_view::npos, out);
  if (dialect == Dialect::kFlogger && highest < arguments.known.size())
    out.append(" [ERROR: UNUSED LOG ARGUMENTS]");
  return out;
}

}  // namespace logwright::logging
