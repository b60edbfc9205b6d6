#pragma once

#include "jvm/program.h"
#include "logging/api.h"
#include "logmap/statement.h"

namespace logwright::logmap {

// AutoLog's first phase: finds the logging calls and wrappers of a program, and restores the
// template of each statement. Runs in parallel; the result does not depend on the thread count.
Statements probe(const jvm::Program& program, const logging::ApiTable& apis);

// The templates of the strings that a method such as `toString` returns; empty if it has no fixed text.
std::vector<logging::Template> returned_templates(const jvm::Program& program, jvm::MethodId method);

}  // namespace logwright::logmap
