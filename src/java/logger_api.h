// Which calls a logger takes.
#pragma once

#include <string_view>

#include "java/logger.h"

namespace logwright::java {

// The API of a logger whose type `file` writes this way: a known one, or a project's subtype of one.
const logging::Api* known_api(const Method& method, const SourceFile& file, std::string_view type);

Logger logger_of(const logging::Api& api);

// These two leave the receiver empty. `habits` are the file's.
Logger describe_variable(const Method& method, const Variable& variable, const Habits& habits);
// For a receiver that is no variable in sight: `getLog()`, `Logger`, `Loggers.SERVER`, an inherited field.
Logger describe_expression(const Method& method, std::string_view receiver, const Habits& habits);

}  // namespace logwright::java
