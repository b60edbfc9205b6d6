#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace logwright::testing {

// A folder that lasts as long as this object.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ + "/" + std::string(name); }
  // Makes the file and its folders, and returns its path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::string path_;
};

// A path below the repository's root.
std::string source_path(std::string_view relative);

// The files below `folder` whose names end in `suffix`, sorted.
std::vector<std::string> files_below(const std::string& folder, std::string_view suffix);

}  // namespace logwright::testing
