#include "java/build_files.h"

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "base/text.h"
#include "java/names.h"
#include "java/tokens.h"

namespace logwright::java {
namespace {

namespace fs = std::filesystem;

// Parts of the names of artifacts and modules, with `-` for any punctuation. A facade comes before the
// libraries behind it.
constexpr std::pair<std::string_view, std::string_view> kMarks[] = {
    {"quarkus-", "jboss"},
    {"org-slf4j", "slf4j"},
    {"slf4j-api", "slf4j"},
    {"logback-classic", "slf4j"},
    {"spring-boot-starter", "slf4j"},
    {"log4j-api", "log4j2"},
    {"log4j-core", "log4j2"},
    {"requires-org-apache-logging-log4j", "log4j2"},
    {"jboss-logging", "jboss"},
    {"flogger", "flogger"},
    {"commons-logging", "commons-logging"},
    {"reload4j", "log4j1"},
    {"log4j-log4j-1", "log4j1"},
    {"groupId-log4j-", "log4j1"},
};

std::string read_if_there(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable) ? read_file(path) : "";
}

void erase_between(std::string& text, const std::string& open, const std::string& close) {
  for (std::size_t at = 0; (at = text.find(open, at)) != std::string::npos;) {
    text.erase(at, std::min(text.find(close, at), text.size()) - at + close.size());
  }
}

// The dependencies that main code is compiled against.
std::string maven_dependencies(std::string pom) {
  erase_between(pom, "<!--", "-->");
  for (const std::string tag : {"dependencyManagement", "build", "profiles", "exclusions"})
    erase_between(pom, "<" + tag + ">", "</" + tag + ">");
  std::string found;
  for (std::size_t at = 0; (at = pom.find("<dependency>", at)) != std::string::npos; ++at) {
    const std::string dependency = pom.substr(at, pom.find("</dependency>", at) - at);
    if (!contains(dependency, "<scope>test") && !contains(dependency, "<scope>runtime")) found += dependency;
  }
  return found;
}

// The lines of a Gradle script, or the directives of a module, that add to the compiler's class path.
std::string compile_lines(std::string_view script) {
  const Tokens tokens(script);
  std::string found;
  for (uint32_t token = 0; token < tokens.size(); ++token) {
    if (!one_of(tokens[token], {"implementation", "api", "compile", "compileOnly", "requires"})) continue;
    const std::string_view rest = script.substr(tokens.begin(token));
    found += rest.substr(0, rest.find_first_of("\n{;"));
    found += '\n';
  }
  return found;
}

std::string_view api_named_in(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return !is_letter(c) && !is_digit(c); }, '-');
  const auto* mark =
      std::ranges::find_if(kMarks, [&](const auto& entry) { return contains(text, entry.first); });
  return mark == std::end(kMarks) ? "" : mark->second;
}

}  // namespace

std::string_view api_of_build(const std::string& source_path) {
  for (fs::path folder = fs::path(source_path).parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (const std::string module = read_if_there(folder / "module-info.java"); !module.empty()) {
      const std::string_view api = api_named_in(compile_lines(module));
      return !api.empty() ? api : contains(module, "java.logging") ? "jul" : "system-logger";
    }
    const std::string_view api = api_named_in(maven_dependencies(read_if_there(folder / "pom.xml")) +
                                              compile_lines(read_if_there(folder / "build.gradle")) +
                                              compile_lines(read_if_there(folder / "build.gradle.kts")));
    if (!api.empty()) return api;
    if (std::error_code unreadable; fs::exists(folder / ".git", unreadable)) break;
  }
  return "jul";
}

}  // namespace logwright::java
