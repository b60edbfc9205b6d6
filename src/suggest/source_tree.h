// Finds the source files of a project. Paths are absolute, without links.
#pragma once

#include <string>
#include <vector>

#include "java/source_file.h"

namespace logwright::suggest {

// Throws an Error that names the path as it was given.
std::string real_path(const std::string& path);

// The nearest folder, at or above a path, that has .git or logwright.toml. Failing that, the outermost of a
// run of folders with a Maven or Gradle build; failing that, a folder itself or the top of a file's package.
std::string project_root(const std::string& path, std::string_view package = {});

// The Java files below a folder of a project, sorted. It leaves out what .gitignore files name, hidden
// folders, and folders of tests and generated sources.
std::vector<std::string> java_files(const std::string& folder, const std::string& root);
std::vector<std::string> java_files(const std::string& folder);

// As many of the project's files as a single file needs for context, starting from its own folder.
std::vector<std::string> java_files_around(const std::string& file, const std::string& root);

// Whether java_files would leave a file out.
bool is_left_out(const std::string& file, const std::string& root);

// By its imports or its leading comment.
bool is_test_or_generated(const java::SourceFile& file);

}  // namespace logwright::suggest
