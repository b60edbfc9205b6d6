#include "cli/code_input.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/error.h"
#include "cli/console.h"
#include "jvm/loader.h"
#include "logging/api.h"
#include "logmap/probe.h"

namespace logwright::cli {
namespace {

constexpr std::size_t kWarningsShown = 10;

std::string name_inputs(const std::vector<std::string>& paths) {
  if (paths.size() <= 3) return fmt::to_string(fmt::join(paths, ", "));
  return fmt::format("{} and {} more", paths.front(), paths.size() - 1);
}

void print_warnings(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings.first(std::min(warnings.size(), kWarningsShown))) warn(warning);
  if (warnings.size() > kWarningsShown) warn(fmt::format("and {} more", warnings.size() - kWarningsShown));
}

}  // namespace

Command add_code_options(Command command, CodeOptions& options) {
  return command.arguments("CODE", options.code, "Jars, wars, class files, folders or class paths")
      .option("--lib", "PATH", options.libraries,
              "Code that informs the analysis but stays out of the output")
      .option("--config", "FILE", options.configuration, "Settings (default: the nearest logwright.toml)");
}

const LoadedCode& load_code(const CodeOptions& options, bool may_be_silent) {
  logging::Configuration configuration = logging::Configuration::load(options.configuration);
  const logging::ApiTable apis(configuration);
  jvm::LoadResult loaded = jvm::load_program(options.code, options.libraries);
  std::size_t classes = 0;
  for (const jvm::ClassId id : loaded.program.classes())
    classes += loaded.program[id].origin == jvm::Origin::kOwn ? 1 : 0;
  if (classes == 0 && loaded.damaged > 0)
    throw Error("{}, and there is no other class", loaded.warnings.front());
  if (classes == 0)
    throw Error("{}: no class files here; give compiled code, such as a jar", name_inputs(options.code));
  print_warnings(loaded.warnings);
  if (loaded.damaged > 0) warn(fmt::format("damaged files skipped: {}", loaded.damaged));

  logmap::Statements statements = logmap::probe(loaded.program, apis);
  if (statements.size() == 0 && !may_be_silent && !statements.warnings().empty()) {
    throw Error("{}: no logging statements; {}", name_inputs(options.code), statements.warnings().front());
  }
  print_warnings(statements.warnings());
  if (statements.size() == 0 && !may_be_silent) {
    throw Error(
        "{}: no logging statements in {} {}; if the code has a logging API of its own, describe it in {}",
        name_inputs(options.code), classes, classes == 1 ? "class" : "classes",
        logging::Configuration::kFileName);
  }
  static auto* const kept = new std::deque<LoadedCode>();
  return kept->emplace_back(
      LoadedCode{std::move(configuration), std::move(loaded.program), std::move(statements)});
}

}  // namespace logwright::cli
