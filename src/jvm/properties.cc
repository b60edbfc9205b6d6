#include "jvm/properties.h"

#include <algorithm>
#include <charconv>

#include "base/escape.h"
#include "jvm/descriptor.h"

namespace logwright::jvm {
namespace {

constexpr std::string_view kBlank = " \t\f";

void skip_any(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

bool is_utf8(std::string_view bytes) {
  while (const std::size_t length = utf8_length(bytes)) bytes.remove_prefix(length);
  return bytes.empty();
}

// The next line that is not a comment, joined with those that continue it.
std::string take_logical_line(std::string_view& text) {
  std::string line;
  while (!text.empty()) {
    skip_any(text, kBlank);
    const std::string_view natural = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(natural.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    if (line.empty() && (natural.empty() || natural[0] == '#' || natural[0] == '!')) continue;
    line += natural;
    if ((natural.size() - (natural.find_last_not_of('\\') + 1)) % 2 == 0) break;
    line.pop_back();
  }
  return line;
}

// Takes the four digits of a `\u` escape.
char32_t take_code_unit(std::string_view& text) {
  unsigned unit = '?';
  const std::string_view digits = text.substr(0, 4);
  std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16);
  text.remove_prefix(digits.size());
  return unit;
}

// Takes text up to the first unescaped character of `stops`.
std::string take_unescaped(std::string_view& text, std::string_view stops) {
  std::string out;
  while (!text.empty() && stops.find(text[0]) == std::string_view::npos) {
    const bool escaped = text[0] == '\\' && text.size() > 1;
    const char letter = text[escaped ? 1 : 0];
    text.remove_prefix(escaped ? 2 : 1);
    if (escaped && letter == 'u') {
      char32_t code = take_code_unit(text);
      if (code >= 0xD800 && code < 0xDC00 && text.starts_with("\\u")) {
        text.remove_prefix(2);
        code = 0x10000 + ((code - 0xD800) << 10U) + (take_code_unit(text) & 0x3FFU);
      }
      append_code_point(out, code);
    } else {
      const std::size_t control = escaped ? std::string_view("tnrf").find(letter) : std::string_view::npos;
      out += control == std::string_view::npos ? letter : "\t\n\r\f"[control];
    }
  }
  return out;
}

}  // namespace

Properties parse_properties(std::string_view bytes) {
  std::string recoded;
  if (!is_utf8(bytes)) {
    for (const char byte : bytes) append_code_point(recoded, static_cast<unsigned char>(byte));
    bytes = recoded;
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  Properties properties;
  while (!bytes.empty()) {
    const std::string line = take_logical_line(bytes);
    std::string_view rest = line;
    std::string key = take_unescaped(rest, "=: \t\f");
    skip_any(rest, kBlank);
    if (rest.starts_with('=') || rest.starts_with(':')) rest.remove_prefix(1);
    skip_any(rest, kBlank);
    if (!line.empty()) properties[std::move(key)] = take_unescaped(rest, "");
  }
  return properties;
}

}  // namespace logwright::jvm
