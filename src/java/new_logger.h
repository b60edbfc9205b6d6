// A logger for code that has none in reach.
#pragma once

#include <string>
#include <vector>

#include "java/logger.h"

namespace logwright::java {

// A new field where one can be private, static and set in time; otherwise a call of the factory in place.
Logger new_logger(const Method& method, const Habits& project);

// How this file is to write a type. Adds to `imports` if that takes an import; where its simple name means
// something else, it stays qualified.
std::string name_in(const SourceFile& file, std::string qualified, std::vector<std::string>& imports);

}  // namespace logwright::java
