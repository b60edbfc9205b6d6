#include "lsp/projects.h"

#include <algorithm>

#include "suggest/source_tree.h"

namespace logwright::lsp {
namespace {

std::filesystem::file_time_type time_of_configuration(const std::string& root) {
  std::error_code missing;
  return std::filesystem::last_write_time(std::filesystem::path(root) / logging::Configuration::kFileName,
                                          missing);
}

}  // namespace

ProjectContext::ProjectContext(const std::string& root)
    : ProjectContext(root, root.empty() ? logging::Configuration() : logging::Configuration::load("", root)) {
}

ProjectContext::ProjectContext(std::string root, const logging::Configuration& configuration)
    : root_(std::move(root)),
      configured_at_(time_of_configuration(root_)),
      settings_(configuration, root_),
      language_(logging::ApiTable(configuration)),
      workspace_(language_, root_.empty() ? std::vector<std::string>{} : suggest::java_files(root_, root_)) {}

const suggest::Neighbourhood& ProjectContext::neighbourhood(const std::string& path) {
  if (!neighbourhoods_.contains(path)) neighbourhoods_.emplace(path, workspace_.around(path));
  return neighbourhoods_.at(path);
}

bool ProjectContext::is_outdated_for(const std::string& path) const {
  return saved_.size() > saved_.count(path) || configured_at_ != time_of_configuration(root_);
}

ProjectContext& Projects::around(const java::SourceFile& file) {
  const auto [entry, is_new] = roots_.try_emplace(file.path());
  if (is_new && !file.path().empty()) entry->second = suggest::project_root(file.path(), file.package());
  std::unique_ptr<ProjectContext>& context = contexts_[entry->second];
  if (context != nullptr && context->is_outdated_for(file.path())) context.reset();
  if (context == nullptr) context = std::make_unique<ProjectContext>(entry->second);
  return *context;
}

void Projects::note_saved(const std::string& path) {
  if (roots_.contains(path) && contexts_[roots_[path]] != nullptr) contexts_[roots_[path]]->note_saved(path);
}

void Projects::note_closed(const std::string& path) {
  const auto closed = roots_.extract(path);
  if (!closed) return;
  const std::string& root = closed.mapped();
  if (contexts_[root] != nullptr) contexts_[root]->forget(path);
  if (std::ranges::none_of(roots_, [&](const auto& entry) { return entry.second == root; }))
    contexts_.erase(root);
}

}  // namespace logwright::lsp
