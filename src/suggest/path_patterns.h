#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace logwright::suggest {

// Patterns with the meaning that they have in a .gitignore file (gitignore(5)).
class PathPatterns {
 public:
  // `folder` is the absolute path that the pattern is relative to. A later pattern overrides an earlier one.
  void add(std::string_view pattern, const std::string& folder);
  // Adds each line of a file, if there is one.
  void add_file(const std::string& path, const std::string& folder);

  // Of an absolute path itself, whatever the patterns say of the folders above it.
  bool match(std::string_view path, bool is_folder) const;
  // Whether they match a file or a folder above it.
  bool cover(std::string_view file) const;

 private:
  struct Pattern {
    std::string folder;  // ends in a slash
    std::vector<std::string> parts;
    bool is_negated = false;
    bool is_for_folders = false;
  };
  std::vector<Pattern> patterns_;
};

}  // namespace logwright::suggest
