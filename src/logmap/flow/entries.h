// Where sequences start: `main`, the bodies of threads and tasks, static initialisers, and the methods that
// only a framework or other code outside can call.
#pragma once

#include <absl/functional/function_ref.h>

#include <vector>

#include "logmap/flow/flow_graphs.h"
#include "logmap/flow/flow_map.h"

namespace logwright::logmap {

std::vector<Entry> find_entries(const FlowGraphs& graphs);

// Adds to `entries` the fewest methods, of those that `allowed` accepts, from which all of those that log are
// reached, and sorts them.
void complete_entries(const FlowGraphs& graphs, absl::FunctionRef<bool(jvm::MethodId)> allowed,
                      std::vector<Entry>& entries);

// Whether code outside can call the method, if only by reflection.
bool is_callable_from_outside(const jvm::Program& program, jvm::MethodId method);

}  // namespace logwright::logmap
