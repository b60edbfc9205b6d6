#include "suggest/source_tree.h"

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/text.h"
#include "java/names.h"
#include "suggest/path_patterns.h"

namespace logwright::suggest {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kEnoughForContext = 4000;

bool has_any_of(const fs::path& folder, std::initializer_list<const char*> names) {
  std::error_code unreadable;
  return std::ranges::any_of(names, [&](const char* name) { return fs::exists(folder / name, unreadable); });
}

// `folder` is relative to the project's root. Below src/main, folders are packages and any name goes.
bool holds_no_product_code(std::string_view folder) {
  const std::string_view name = after_last(folder, "/");
  if (name.starts_with('.') || name == "node_modules") return true;
  if (contains(folder, "src/main/")) return false;
  const std::string_view parent =
      after_last(folder.substr(0, folder.size() - std::min(folder.size(), name.size() + 1)), "/");
  if (parent == "src" && (name == "it" || name.starts_with("test") || name.ends_with("Test"))) return true;
  return (parent.empty() && java::one_of(name, {"test", "tests"})) || name.starts_with("generated-") ||
         (parent == "build" && name == "generated");
}

class Walk {
 public:
  // Takes in the ignore files from the root down to the folder's parent.
  Walk(const std::string& folder, const std::string& root)
      : root_length_(root.size() + (root == "/" ? 0 : 1)) {
    ignored_.add_file(root + "/.git/info/exclude", root);
    for (std::size_t end = root.size(); end < folder.size(); end = folder.find('/', end + 1)) {
      ignored_.add_file(folder.substr(0, end) + "/.gitignore", folder.substr(0, end));
    }
  }

  bool skips(const std::string& path, bool is_folder) const {
    return (is_folder && holds_no_product_code(std::string_view(path).substr(root_length_))) ||
           ignored_.match(path, is_folder);
  }

  bool ignores(const std::string& file) const { return ignored_.cover(file); }

  void collect(const std::string& folder, const std::string& except, std::vector<std::string>& files) {
    ignored_.add_file(folder + "/.gitignore", folder);
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
      const std::string& path = entry.path().native();
      if (entry.is_symlink(unreadable) || path == except) continue;
      if (entry.is_directory(unreadable)) {
        if (!skips(path, true)) collect(path, except, files);
      } else if (path.ends_with(".java") && entry.is_regular_file(unreadable) && !skips(path, false)) {
        files.push_back(path);
      }
    }
  }

 private:
  std::size_t root_length_;
  PathPatterns ignored_;
};

}  // namespace

std::string real_path(const std::string& path) {
  std::error_code error;
  std::string real = fs::canonical(path, error);
  if (error) throw Error("{}: cannot read: {}", path, error.message());
  return real;
}

std::string project_root(const std::string& path, std::string_view package) {
  const bool is_folder = fs::is_directory(path);
  const fs::path start = is_folder ? fs::path(path) : fs::path(path).parent_path();
  fs::path build;
  for (fs::path folder = start; folder.has_relative_path(); folder = folder.parent_path()) {
    if (has_any_of(folder, {".git", "logwright.toml"})) {
      // A tree that a repository ignores, such as unpacked sources, is no part of it.
      if (folder == start || !Walk(start, folder).ignores(start / "x")) return folder;
      break;
    }
    const bool has_build = has_any_of(
        folder, {"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"});
    if (has_build && (build.empty() || build.parent_path() == folder)) build = folder;
  }
  if (!build.empty()) return build;
  std::string folders = "/" + std::string(package);
  std::ranges::replace(folders, '.', '/');
  const std::string& folder = start.native();
  return folder.size() > folders.size() && folder.ends_with(folders)
             ? folder.substr(0, folder.size() - folders.size())
             : folder;
}

std::vector<std::string> java_files(const std::string& folder, const std::string& root) {
  std::vector<std::string> files;
  Walk(folder, root).collect(folder, "", files);
  std::ranges::sort(files);
  return files;
}

std::vector<std::string> java_files(const std::string& folder) {
  const std::string real = real_path(folder);
  if (!fs::is_directory(real)) throw Error("{}: is not a folder", folder);
  return java_files(real, real);
}

std::vector<std::string> java_files_around(const std::string& file, const std::string& root) {
  std::vector<std::string> files;
  for (fs::path done = file; done != root && done.has_relative_path() && files.size() < kEnoughForContext;
       done = done.parent_path()) {
    Walk(done.parent_path(), root).collect(done.parent_path(), done, files);
  }
  files.push_back(file);
  std::ranges::sort(files);
  return files;
}

bool is_left_out(const std::string& file, const std::string& root) {
  const Walk walk(file, root);
  for (std::size_t end = file.find('/', root.size() + 1); end != std::string::npos;
       end = file.find('/', end + 1)) {
    if (walk.skips(file.substr(0, end), true)) return true;
  }
  return walk.skips(file, false);
}

bool is_test_or_generated(const java::SourceFile& file) {
  return file.is_generated() ||
         std::ranges::any_of(file.imports(), [](const java::SourceFile::Import& import) {
           return import.name.starts_with("org.junit.") || import.name.starts_with("junit.") ||
                  import.name.starts_with("org.testng.");
         });
}

}  // namespace logwright::suggest
