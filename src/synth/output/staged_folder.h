// Writes a folder's files so that they appear whole or not at all.
//
// They are written in a hidden folder, under names that end in `.partial`, and moved into place at the end.
// The last one to be moved vouches for the rest, and an older one of its name is the first to go.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace logwright::synth {

class StagedFolder {
 public:
  // `names` are all those that may be written. Throws Error if the folder has any of them, unless `replace`.
  // Other files are never touched.
  StagedFolder(std::string path, std::vector<std::string> names, bool replace);
  StagedFolder(const StagedFolder&) = delete;
  StagedFolder& operator=(const StagedFolder&) = delete;
  // Without commit(), leaves things as they were.
  ~StagedFolder();

  // Makes the file if this is the first mention of it.
  void append(const std::string& name, std::string_view bytes);
  // The file that was made last is the one that vouches.
  void commit();

 private:
  struct File {
    std::string name;
    int descriptor = -1;
  };

  void refuse_existing() const;
  void make_stage();
  std::filesystem::path staged(const std::string& name) const { return stage_ / (name + ".partial"); }

  std::filesystem::path path_;
  std::vector<std::string> names_;
  bool replace_;
  bool made_folder_ = false;
  std::filesystem::path stage_;
  std::vector<File> files_;
};

}  // namespace logwright::synth
