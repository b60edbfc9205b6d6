// Spells a message for a logger, and places it in the file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "java/logger.h"

namespace logwright::java {

// An edit only inserts: every other byte of the file stays.
struct Edit {
  uint32_t offset = 0;
  std::string text;

  bool operator==(const Edit&) const = default;
};

struct Rendered {
  logging::Level level = logging::Level::kInfo;  // the nearest that the logger has
  std::string statement;                         // the bare call, with its semicolon
  std::string guard;                             // the condition to put around it; may be empty
  std::vector<std::string> imports;              // that the call needs
};

Rendered render(const Message& message, const Logger& logger, const SourceFile& file);

// The edits that add a statement after the token that ends at byte `offset`, with its guard, and the
// logger's field and imports, in the file's indentation and line endings. Sorted by offset.
std::vector<Edit> place(const Rendered& rendered, const Logger& logger, const SourceFile& file,
                        uint32_t offset);

// Puts edits in the order in which they are to be applied, with a field or an import that repeats only once.
void merge_edits(std::vector<Edit>& edits);

// `edits` must be sorted by offset.
std::string apply_edits(std::string_view text, const std::vector<Edit>& edits);

}  // namespace logwright::java
