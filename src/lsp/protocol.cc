#include "lsp/protocol.h"

#include <strings.h>

#include <array>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace logwright::lsp {
namespace {

constexpr std::size_t kLongestFrame = std::size_t{256} << 20;

// What a byte of UTF-8 adds to the length in UTF-16.
uint32_t utf16_units(unsigned char byte) { return (byte & 0xc0) == 0x80 ? 0 : byte >= 0xf0 ? 2 : 1; }

}  // namespace

std::optional<std::string> read_frame(std::FILE* input) {
  constexpr std::string_view kField = "Content-Length:";
  std::optional<std::size_t> length;
  for (std::array<char, 256> buffer{};;) {
    if (std::fgets(buffer.data(), buffer.size(), input) == nullptr) return std::nullopt;
    std::string_view line = buffer.data();
    line = line.substr(0, line.find_last_not_of(" \r\n") + 1);
    if (line.empty()) break;
    if (strncasecmp(buffer.data(), kField.data(), kField.size()) == 0)
      length = parse_number<std::size_t>(after_last(line, ": "));
  }
  if (!length || *length > kLongestFrame)
    throw Error("lsp: a message has no valid Content-Length; this command is for an editor to run");
  std::string content(*length, '\0');
  if (std::fread(content.data(), 1, content.size(), input) != content.size()) return std::nullopt;
  return content;
}

void write_frame(int descriptor, std::string_view content) {
  write_all(descriptor, fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content),
            "standard output");
}

std::string path_of_uri(std::string_view uri) {
  if (!consume_prefix(uri, "file:")) return "";
  if (!consume_prefix(uri, "//localhost")) consume_prefix(uri, "//");
  if (!uri.starts_with('/')) return "";
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    const char* digits = uri.data() + at + 1;
    unsigned char byte = uri[at];
    if (byte == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2)
      at += 2;
    path += static_cast<char>(byte);
  }
  return path;
}

uint32_t Positions::offset(Position position) const {
  if (position.line >= lines_.count()) return text_.size();
  const std::string_view line = lines_.text(position.line + 1);
  uint32_t at = 0;
  for (uint32_t units = 0; at < line.size() && (units < position.character || utf16_units(line[at]) == 0);
       ++at)
    units += utf16_units(line[at]);
  return lines_.start(position.line + 1) + at;
}

Position Positions::position(uint32_t offset) const {
  const uint32_t line = lines_.line_of(offset);
  Position position{line - 1};
  for (uint32_t at = lines_.start(line); at < offset; ++at) position.character += utf16_units(text_[at]);
  return position;
}

}  // namespace logwright::lsp
