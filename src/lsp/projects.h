// What is on disk around the open files. It is read once for each project, and again when it is outdated.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "suggest/settings.h"
#include "suggest/workspace.h"

namespace logwright::lsp {

class ProjectContext {
 public:
  // With an empty root, for a text that is in no file, it has no settings and no files. Throws Error for a
  // mistake in logwright.toml.
  explicit ProjectContext(const std::string& root);

  const std::string& root() const { return root_; }
  const suggest::Settings& settings() const { return settings_; }
  const suggest::Workspace& workspace() const { return workspace_; }
  const suggest::Neighbourhood& neighbourhood(const std::string& path);

  void note_saved(const std::string& path) { saved_.insert(path); }
  void forget(const std::string& path) { neighbourhoods_.erase(path); }
  // A file's own saving changes nothing around it.
  bool is_outdated_for(const std::string& path) const;

 private:
  ProjectContext(std::string root, const logging::Configuration& configuration);

  std::string root_;
  std::filesystem::file_time_type configured_at_;
  suggest::Settings settings_;
  java::Language language_;
  suggest::Workspace workspace_;
  std::map<std::string, suggest::Neighbourhood> neighbourhoods_;
  std::set<std::string> saved_;
};

class Projects {
 public:
  // Valid until the next call. `file` has the empty path if it is not on disk.
  ProjectContext& around(const java::SourceFile& file);
  void note_saved(const std::string& path);
  void note_closed(const std::string& path);

 private:
  std::map<std::string, std::string> roots_;  // of the open files
  std::map<std::string, std::unique_ptr<ProjectContext>> contexts_;
};

}  // namespace logwright::lsp
