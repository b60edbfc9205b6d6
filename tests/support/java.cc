#include "support/java.h"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "base/error.h"
#include "base/files.h"
#include "base/hash.h"
#include "support/folders.h"

namespace logwright::testing {

std::string class_path(const std::vector<std::string>& projects) {
  std::vector<std::string> jars;
  for (const std::string& project : projects) {
    const std::string folder = source_path("build/maven/fixture/" + project);
    if (!std::filesystem::exists(folder)) throw Error("{} is missing; run 'scripts/fetch fixture'", folder);
    for (std::string& jar : files_below(folder, ".jar")) jars.push_back(std::move(jar));
  }
  return fmt::to_string(fmt::join(jars, ":"));
}

std::string compile_java(const std::vector<std::string>& sources, const JavacOptions& options) {
  std::vector<std::string> command = {
      "javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding", "UTF-8", "-nowarn",
      "-cp",   class_path(options.projects)};
  command.insert(command.end(), options.flags.begin(), options.flags.end());
  uint64_t key = stable_hash(fmt::to_string(fmt::join(command, " ")));
  for (const std::string& source : sources) {
    key = stable_hash(std::filesystem::path(source).filename().string() + read_file(source), key);
  }
  std::string classes = fmt::format(BINARY_DIR "/fixtures/{:016x}", key);
  if (std::filesystem::exists(classes)) return classes;

  const std::string unfinished = fmt::format("{}.{}", classes, getpid());
  std::filesystem::create_directories(unfinished);
  command.insert(command.end(), {"-d", unfinished});
  command.insert(command.end(), sources.begin(), sources.end());
  const Result result = run(command);
  std::error_code another_test_was_first;
  if (result.status == 0) std::filesystem::rename(unfinished, classes, another_test_was_first);
  std::filesystem::remove_all(unfinished);
  if (result.status != 0) throw Error("javac ended with status {}:\n{}", result.status, result.err);
  return classes;
}

Result run_java(const std::string& classes, const std::vector<std::string>& arguments,
                const RunOptions& options) {
  std::vector<std::string> command = {
      "java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-cp", classes};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run(command, options);
}

void make_jar(const std::string& folder, const std::string& jar) {
  const Result result = run({"jar", "-J-XX:TieredStopAtLevel=1", "cf", jar, "-C", folder, "."});
  if (result.status != 0) throw Error("jar ended with status {}:\n{}", result.status, result.err);
}

}  // namespace logwright::testing
