// The variables that get a new value each time round a loop, such as `order` in `for (Order order : queue)`.
// Every other variable keeps its value through a sequence.
#pragma once

#include <cstdint>
#include <vector>

#include "logmap/flow/flow_map.h"

namespace logwright::synth {

// For each method, the keys (see subject.h) of the locals that are declared in an innermost loop.
IdVector<jvm::MethodId, std::vector<uint64_t>> find_loop_items(const logmap::FlowMap& map);

}  // namespace logwright::synth
