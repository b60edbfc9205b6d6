// From a call's arguments to a Message: concatenations, format calls, suppliers and varargs arrays.
#include <absl/strings/ascii.h>

#include <algorithm>

#include "java/log_call.h"
#include "java/names.h"

namespace logwright::java {
namespace {

bool is_plain_string(const Tokens& tokens, uint32_t token) {
  return tokens.kind(token) == TokenKind::kString && tokens[token].size() >= 2 &&
         !tokens[token].starts_with(R"(""")");
}

// Leaves out what only wraps a value: `() ->`, parentheses, a cast to Object or String, `.toString()`.
TokenRange unwrapped(const Tokens& tokens, TokenRange range) {
  for (;;) {
    const bool opens = tokens.is(range.first, '(');
    const bool is_supplier = tokens.is(range.first + 1, ')') && tokens[range.first + 2] == "->";
    const bool is_cast =
        one_of(tokens[range.first + 1], {"Object", "String", "Throwable"}) && tokens.is(range.first + 2, ')');
    if (range.size() > 3 && opens && (is_supplier || is_cast)) {
      range.first += 3;
    } else if (range.size() > 2 && opens && tokens.partner(range.first) == range.last - 1) {
      range = {range.first + 1, range.last - 1};
    } else if (range.size() > 4 && tokens[range.last - 3] == "toString" && tokens.is(range.last - 4, '.')) {
      range.last -= 4;
    } else {
      return range;
    }
  }
}

std::string value_text(const Tokens& tokens, TokenRange range) {
  range = unwrapped(tokens, range);
  if (tokens[range.first] == "this" && range.size() > 2 && tokens.is(range.first + 1, '.')) range.first += 2;
  return tokens.join(range);
}

// The operands of a concatenation; the whole range if an operator that binds less tightly is in it.
std::vector<TokenRange> concatenated(const Tokens& tokens, TokenRange range) {
  return tokens.split(range, '?').size() > 1 ? std::vector{range} : tokens.split(range, '+');
}

bool has_literal(const Tokens& tokens, TokenRange range) {
  return std::ranges::any_of(concatenated(tokens, range), [&](TokenRange part) {
    return part.size() == 1 && is_plain_string(tokens, part.first);
  });
}

// The arguments of `String.format("…", …)` and its like; none if the range is something else.
std::vector<TokenRange> format_arguments(const Tokens& tokens, TokenRange range) {
  const uint32_t open = tokens.partner(range.last - 1);
  if (range.size() < 4 || !tokens.is(open, '(')) return {};
  std::vector<TokenRange> arguments = tokens.split({open + 1, range.last - 1}, ',');
  if (tokens[open - 1] == "formatted") {
    arguments.insert(arguments.begin(), {range.first, open - 2});
  } else if (open - range.first > 3 || !one_of(tokens[open - 1], {"format", "ParameterizedMessage"})) {
    return {};
  }
  if (!arguments.empty() && tokens[arguments[0].first] == "Locale") arguments.erase(arguments.begin());
  if (arguments.empty() || !has_literal(tokens, arguments[0])) return {};
  return arguments;
}

// The length of the placeholder that starts `text`, or 0. Sets the style that it belongs to.
std::size_t placeholder_length(std::string_view text, Style& style) {
  const bool is_percent = text[0] == '%';
  if (!is_percent && text[0] != '{') return 0;
  const std::size_t end = text.find_first_not_of(is_percent ? "0123456789.,-$" : "0123456789", 1);
  if (end == std::string_view::npos) return 0;
  if (is_percent ? std::string_view("sdfxXb").find(text[end]) == std::string_view::npos : text[end] != '}')
    return 0;
  style = is_percent ? Style::kPercent : end == 1 ? Style::kBraces : Style::kNumbered;
  return end + 1;
}

// Appends a format and the values that follow it; returns how many of the arguments that took.
std::size_t append_formatted(const Tokens& tokens, const std::vector<TokenRange>& arguments, Message& message,
                             Style& style) {
  std::size_t used = 1;
  for (const TokenRange part : concatenated(tokens, arguments[0])) {
    const bool is_character =
        tokens.kind(part.first) == TokenKind::kCharacter && tokens[part.first].size() == 3;
    if (part.size() != 1 || (!is_plain_string(tokens, part.first) && !is_character)) {
      message.add_value(value_text(tokens, part));
      if (style == Style::kNoValues) style = Style::kConcatenation;
      continue;
    }
    std::string_view text = tokens[part.first].substr(1, tokens[part.first].size() - 2);
    if (text == "\"") text = "\\\"";
    while (!text.empty()) {
      const std::size_t length = arguments.size() > 1 ? placeholder_length(text, style) : 0;
      const bool is_numbered = length == 3 && style == Style::kNumbered;
      const std::size_t index = is_numbered ? text[1] - '0' + 1 : used;
      if (length == 0) {
        message.texts.back() += text[0];
      } else if (index < arguments.size()) {
        message.add_value(value_text(tokens, arguments[index]));
        used = std::max(used, index + 1);
      }
      const bool is_doubled = arguments.size() > 1 && (text.starts_with("''") || text.starts_with("%%")) &&
                              tokens[part.first].find("{}") == std::string_view::npos;
      text.remove_prefix(is_doubled ? 2 : std::max<std::size_t>(length, 1));
    }
  }
  return used;
}

void spread_array(const Tokens& tokens, std::vector<TokenRange>& arguments) {
  const TokenRange last = arguments.back();
  if (tokens[last.first] != "new" || !tokens.is(last.first + 2, '[') || !tokens.is(last.first + 4, '{'))
    return;
  arguments.pop_back();
  for (const TokenRange item : tokens.split({last.first + 5, last.last - 1}, ',')) arguments.push_back(item);
}

}  // namespace

Style read_message(const Tokens& tokens, std::vector<TokenRange> arguments, Message& message) {
  if (arguments.size() > 1) spread_array(tokens, arguments);
  for (TokenRange& argument : arguments) argument = unwrapped(tokens, argument);
  // A marker, or in some APIs the exception, comes before the text.
  if (arguments.size() > 1 && !has_literal(tokens, arguments[0]) &&
      format_arguments(tokens, arguments[0]).empty() &&
      (has_literal(tokens, arguments[1]) || !format_arguments(tokens, arguments[1]).empty())) {
    const std::string_view leading = tokens[arguments[0].first];
    if (arguments[0].size() == 1 && absl::ascii_islower(leading[0]) && leading != "marker")
      message.cause = leading;
    arguments.erase(arguments.begin());
  }

  Style style = Style::kNoValues;
  std::size_t used = 1;
  if (std::vector<TokenRange> inner = format_arguments(tokens, arguments[0]); !inner.empty()) {
    if (inner.size() > 1) spread_array(tokens, inner);
    append_formatted(tokens, inner, message, style);
    if (style == Style::kPercent) style = Style::kStringFormat;
  } else {
    used = append_formatted(tokens, arguments, message, style);
  }
  if (used < arguments.size()) message.cause = value_text(tokens, arguments.back());
  return style;
}

}  // namespace logwright::java
