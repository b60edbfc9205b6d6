#pragma once

#include "jvm/program.h"
#include "logging/api.h"
#include "logmap/statement.h"

namespace logwright::logmap {

// AutoLog's first phase: finds the logging calls and wrappers of a program, and restores the
// template of each statement. Runs in parallel; the result does not depend on the thread count.
Statements probe(const jvm::Program& program, const logging::ApiTable& apis);

}  // namespace logwright::logmap
