#pragma once

#include <string>
#include <vector>

#include "support/process.h"

namespace logwright::testing {

// The class path of some projects of the manifest's `fixture` set, such as {"slf4j"}.
std::string class_path(const std::vector<std::string>& projects);

struct JavacOptions {
  std::vector<std::string> projects = {"slf4j"};
  std::vector<std::string> flags = {"-g"};
};

// Compiles source files with the real javac and returns the folder of classes, which is cached by the
// sources' contents: leave it as it is. Throws with javac's messages if they do not compile.
std::string compile_java(const std::vector<std::string>& sources, const JavacOptions& options = {});

// Runs a JVM that is set to start quickly.
Result run_java(const std::string& classes, const std::vector<std::string>& arguments,
                const RunOptions& options = {});

// Packs a folder with the JDK's jar tool.
void make_jar(const std::string& folder, const std::string& jar);

}  // namespace logwright::testing
