// java.text.MessageFormat: {index[,type[,style]]}, with apostrophes as quotes.
#include <charconv>

#include "logging/format_reader.h"

namespace logwright::logging {
namespace {

// The brace that closes the element which opens at `open`.
std::size_t element_end(std::string_view text, std::size_t open) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = open; at < text.size(); ++at) {
    quoted ^= text[at] == '\'';
    if (quoted) continue;
    depth += text[at] == '{' ? 1 : 0;
    if (text[at] == '}' && --depth == 0) return at;
  }
  return std::string_view::npos;
}

// Numbers and dates follow the locale, so even a constant one has no fixed text.
void append_element(const Argument& argument, std::string_view style, Template& out) {
  Variable variable = argument.variable;
  const std::string_view type = variable.type;
  if (is_integer_type(type)) {
    variable.format = style.empty() || style == ",number" || style == ",number,integer" ? "%,d" : "";
  } else if (style.empty() && type != "double" && type != "float" && type != "java.lang.Double" &&
             type != "java.lang.Float") {
    return out.append(argument.text);
  }
  out.append(std::move(variable));
}

}  // namespace

std::optional<Template> apply_message_format(const Template& pattern, const Arguments& arguments) {
  const FormatReader reader(pattern);
  const std::string_view text = reader.text();
  Template out;
  std::size_t done = 0;
  bool quoted = false;
  for (std::size_t at = text.find_first_of("'{"); at != std::string_view::npos;
       at = text.find_first_of(quoted ? "'" : "'{", done)) {
    reader.copy(done, at, out);
    if (text[at] == '\'') {
      const bool doubled = text.substr(at).starts_with("''");
      out.append(doubled ? "'" : "");
      quoted ^= !doubled;
      done = at + (doubled ? 2 : 1);
      continue;
    }
    const std::size_t close = element_end(text, at);
    if (close == std::string_view::npos) return std::nullopt;
    std::size_t index = 0;
    const auto [digits_end, error] = std::from_chars(text.data() + at + 1, text.data() + close, index);
    const std::string_view style(digits_end, text.data() + close);
    if (error != std::errc() || (!style.empty() && !style.starts_with(','))) return std::nullopt;
    if (index < arguments.known.size()) {
      append_element(arguments.known[index], style, out);
    } else if (arguments.rest) {
      out.append(*arguments.rest);
    } else {
      out.append("{" + std::to_string(index) + "}");
    }
    done = close + 1;
  }
  reader.copy(done, std::string_view::npos, out);
  return out;
}

}  // namespace logwright::logging
