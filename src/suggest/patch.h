#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "java/render.h"

namespace logwright::suggest {

// Some edits of a text, line by line. As in a diff, a line ends with LF, and keeps its ending.
struct Hunk {
  struct Line {
    char mark;  // ' ', '-' or '+'
    std::string text;
  };
  std::size_t old_first = 0;  // from 1
  std::size_t new_first = 0;
  std::vector<Line> lines;
};

std::vector<Hunk> hunks_of(std::string_view text, const std::vector<java::Edit>& edits, std::size_t context);

// A patch in the unified format, as `git apply` and `patch -p1` read it.
std::string unified_diff(std::string_view path, std::string_view text, const std::vector<java::Edit>& edits);

}  // namespace logwright::suggest
