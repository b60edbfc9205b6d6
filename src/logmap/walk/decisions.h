// Which ways on from a node agree with what a Machine has assumed, and what taking one adds to that.
#pragma once

#include <absl/container/flat_hash_map.h>

#include "logmap/walk/distances.h"
#include "logmap/walk/machine.h"

namespace logwright::logmap {

class Decisions {
 public:
  Decisions(const jvm::CallGraph& calls, Machine& machine) : calls_(calls), machine_(machine) {}

  // Reads the node's operands; `base` is the activation's first register. The others then speak of this node.
  void look_at(const FlowGraph& graph, const Node& node, uint32_t base);
  bool allows(const Move& move);
  void assume(const Move& move);
  // The choice that last narrowed what the node tests, or Machine::kNone.
  uint32_t blame() const;

 private:
  bool allows_default();

  const jvm::CallGraph& calls_;
  Machine& machine_;
  const Node* node_ = nullptr;
  std::span<const Case> cases_;
  Condition condition_;
  Machine::Outcomes outcomes_ = Machine::kEither;
  std::optional<uint32_t> known_case_;  // of a dispatch; past the cases if it is the default
  absl::flat_hash_map<std::pair<jvm::TypeId, jvm::MethodRefId>, jvm::FunctionId> targets_;
};

}  // namespace logwright::logmap
