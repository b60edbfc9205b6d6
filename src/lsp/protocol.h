// The parts of the Language Server Protocol (3.17) that need no JSON: frames, URIs and positions.
#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "java/lines.h"

namespace logwright::lsp {

// The content of the next message; nothing at the end of the input. Throws Error if the header has no length.
std::optional<std::string> read_frame(std::FILE* input);
void write_frame(int descriptor, std::string_view content);

// Empty unless it is the URI of a local file.
std::string path_of_uri(std::string_view uri);

// Both count from 0, and a character is a UTF-16 code unit.
struct Position {
  uint32_t line = 0;
  uint32_t character = 0;
};

// Converts between positions and the bytes of a UTF-8 text, which must outlive it.
class Positions {
 public:
  explicit Positions(std::string_view text) : text_(text), lines_(text) {}

  // A position past the end of a line, or of the text, means that end.
  uint32_t offset(Position position) const;
  Position position(uint32_t offset) const;

 private:
  std::string_view text_;
  java::Lines lines_;
};

}  // namespace logwright::lsp
