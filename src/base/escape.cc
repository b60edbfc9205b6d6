#include "base/escape.h"

#include <fmt/core.h>

#include <algorithm>

namespace logwright {
namespace {

constexpr char32_t kInvalid = 0x110000;

// Copies `text` to `out`, handing each character that could act on a reader, and each of `special`, to
// `escape` along with its first byte.
template <typename Escape>
void append_escaped(std::string& out, std::string_view text, char special, char special2, Escape escape) {
  std::size_t copied = 0;
  for (std::size_t at = 0; at < text.size();) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (byte >= 0x20 && byte < 0x7f && text[at] != special && text[at] != special2) {
      ++at;
      continue;
    }
    const std::size_t length = utf8_length(text.substr(at));
    char32_t code = length == 0 ? kInvalid : length == 1 ? byte : byte & (0x7f >> length);
    for (std::size_t i = 1; i < length; ++i) code = code << 6 | (text[at + i] & 0x3f);
    const bool active = code < 0xa0 || (code >= 0x2028 && code <= 0x202e) ||
                        (code >= 0x2066 && code <= 0x2069) || code == kInvalid;
    const std::size_t end = at + std::max<std::size_t>(length, 1);
    if (active) {
      out.append(text, copied, at - copied);
      escape(code, byte);
      copied = end;
    }
    at = end;
  }
  out.append(text, copied);
}

std::string backslash_form(char32_t code) {
  switch (code) {
    case '\n':
      return "\\n";
    case '\r':
      return "\\r";
    case '\t':
      return "\\t";
    case '"':
      return "\\\"";
    case '\\':
      return "\\\\";
    default:
      return fmt::format("\\u{:04x}", static_cast<uint32_t>(code));
  }
}

}  // namespace

std::size_t utf8_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (text.size() < length) return 0;
  const auto second = static_cast<unsigned char>(text[1]);
  const int lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  const int highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  if (second < lowest || second > highest) return 0;
  for (std::size_t i = 2; i < length; ++i) {
    if ((text[i] & 0xc0) != 0x80) return 0;
  }
  return length;
}

std::string terminal_text(std::string_view text) {
  std::string out;
  append_escaped(out, text, '\0', '\0', [&](char32_t code, unsigned char byte) {
    out += code == kInvalid ? fmt::format("\\x{:02x}", byte) : backslash_form(code);
  });
  return out;
}

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  append_escaped(out, text, '"', '\\', [&](char32_t code, unsigned char /*byte*/) {
    out += backslash_form(code == kInvalid ? 0xfffd : code);
  });
  out += '"';
}

void append_csv_field(std::string& out, std::string_view text) {
  const bool formula = !text.empty() && std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos;
  const bool quoted = std::any_of(text.begin(), text.end(),
                                  [](char c) { return c == ',' || c == '"' || c == '\n' || c == '\r'; });
  if (quoted) out += '"';
  if (formula) out += '\'';
  append_escaped(out, text, '"', '\0', [&](char32_t code, unsigned char byte) {
    if (code == '"') out += '"';
    if (code == '"' || code == '\n' || code == '\r' || code == '\t') {
      out += static_cast<char>(byte);
    } else {
      out += backslash_form(code == kInvalid ? 0xfffd : code);
    }
  });
  if (quoted) out += '"';
}

}  // namespace logwright
