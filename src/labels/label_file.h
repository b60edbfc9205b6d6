// The label file: TOML that people edit and keep in git (docs/labels.md). Its text is kept as read, with
// the place of each value that names a statement, so that an update can leave every other byte alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "labels/labels.h"

namespace logwright::labels {

inline constexpr int kLabelFormat = 1;

// A string, and the bytes of the file that spell it.
struct Quoted {
  std::string value;
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct StatementEntry {
  uint32_t line = 0;
  Quoted id;
  // These describe the statement to people, and find it again when its id has changed.
  std::optional<Quoted> method;
  std::optional<Quoted> level;
  std::optional<Quoted> text;
  Label label;
};

struct PathEntry {
  uint32_t line = 0;
  Quoted statement;
  std::vector<Quoted> after;
  PathExit exit = PathExit::kAny;
  Label label;
};

struct LabelFile {
  std::string name;
  std::string text;
  std::vector<StatementEntry> statements;
  std::vector<PathEntry> paths;
  std::vector<std::string> warnings;
};

// Throws Error, with the line and the cause.
LabelFile parse_label_file(std::string name, std::string text);

}  // namespace logwright::labels
