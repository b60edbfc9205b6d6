// JBoss Logging's message loggers: interfaces whose annotations hold the level and the text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "jvm/program.h"
#include "logging/dialect.h"
#include "logging/level.h"

namespace logwright::logmap::probing {

// The methods of an interface that have `@LogMessage`.
std::vector<jvm::MethodId> find_annotated_log_methods(const jvm::Program& program, jvm::ClassId type);

struct AnnotatedMessage {
  logging::Level level = logging::Level::kInfo;
  std::string format;  // with the project code and the id
  logging::Dialect dialect = logging::Dialect::kPrintf;
  std::vector<int> arguments;  // indices of parameters; -1 for one that is converted first
  int cause = -1;
};

// Nothing unless the method has a `@Message`, its own or that of an overload.
std::optional<AnnotatedMessage> read_annotated_message(const jvm::Program& program, jvm::MethodId method);

}  // namespace logwright::logmap::probing
