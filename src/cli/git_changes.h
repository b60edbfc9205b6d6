#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace logwright::cli {

struct LineRange {
  uint32_t first = 0;
  uint32_t last = 0;  // inclusive
};

// What differs in a work tree, untracked files included, from where its branch parted from a revision.
// Files are named by absolute paths.
class GitChanges {
 public:
  // Throws Error, with git's own words, if the folder is in no repository or the revision is unknown.
  GitChanges(std::string folder, const std::string& revision);

  bool has_changed(const std::string& file) const {
    return edited_.contains(file) || untracked_.contains(file);
  }
  std::vector<LineRange> lines(const std::string& file) const;

 private:
  std::string git(std::vector<std::string> arguments) const;

  std::string folder_;
  std::string base_;
  std::set<std::string> edited_;
  std::set<std::string> untracked_;
};

}  // namespace logwright::cli
