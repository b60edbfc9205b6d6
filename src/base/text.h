// Small helpers over std::string_view. (Debian builds Abseil with a string_view type of its own.)
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace logwright {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_lower(c) || is_upper(c); }

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Removes `prefix` from `text` if it is there, and says whether it was.
constexpr bool consume_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// What follows the last of any of `separators`; all of `text` if it has none.
constexpr std::string_view after_last(std::string_view text, std::string_view separators) {
  return text.substr(text.find_last_of(separators) + 1);
}

// The number that all of `text` spells in decimal.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

// The words of a sentence or of an identifier, in lower case: `readHTTPHeader_v2` has read, http, header
// and v2. An apostrophe inside a word is dropped, so "can't" gives cant.
std::vector<std::string> lower_case_words(std::string_view text);

}  // namespace logwright
