// The variables that get a new value each time round a loop, such as `order` in `for (Order order : queue)`.
// Every other variable keeps its value through a sequence.
#pragma once

#include <cstdint>
#include <vector>

#include "logmap/flow/flow_map.h"

namespace logwright::synth {

// The keys (see subject.h) of one method's variables.
struct LoopItems {
  std::vector<uint64_t> items;   // those declared in an innermost loop
  std::vector<uint64_t> locals;  // all but parameters: they are new too when a caller's loop has moved on
};

IdVector<jvm::MethodId, LoopItems> find_loop_items(const logmap::FlowMap& map);

}  // namespace logwright::synth
