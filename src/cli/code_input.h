// What every bytecode command starts with: `CODE… [--lib PATH] [--config FILE]`.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "jvm/program.h"
#include "logging/configuration.h"
#include "logmap/statement.h"

namespace logwright::cli {

struct CodeOptions {
  std::vector<std::string> code;
  std::vector<std::string> libraries;
  std::string configuration;
};

// Declares the three on `command`, and returns it.
Command add_code_options(Command command, CodeOptions& options);

struct LoadedCode {
  logging::Configuration configuration;
  jvm::Program program;
  logmap::Statements statements;
};

// Loads the code, prints the loader's warnings and finds the statements. Throws a one-line Error if a path
// cannot be read or holds no classes, and, unless `may_be_silent`, if the code has no logging statement.
// The result lasts until the process ends, since freeing a large program would only delay the exit.
const LoadedCode& load_code(const CodeOptions& options, bool may_be_silent = false);

}  // namespace logwright::cli
