// Spells the edges of a flow graph for people, with the names that the source has.
#pragma once

#include <string>

#include "logmap/probing/tracer.h"
#include "logmap/walk/distances.h"

namespace logwright::logmap {

// `a.B.run` for a method; for a bridge or a dispatch, the method of the interface or class that is called.
std::string function_name(const jvm::CallGraph& calls, jvm::FunctionId function);
// The same without the package.
std::string short_function_name(const jvm::CallGraph& calls, jvm::FunctionId function);

class Conditions {
 public:
  explicit Conditions(const FlowGraphs& graphs)
      : graphs_(graphs), calls_(graphs.pruning().calls), tracer_(calls_.program()) {}

  // What must hold for `move` to be taken, such as `block == null` or `IOException from read()`. Empty if
  // nothing need, or if the test is the compiler's.
  std::string of(Place place, const Move& move);

 private:
  std::string of_branch(const probing::Ref& test, bool jumps);
  std::string of_switch(const probing::Ref& test, const FlowGraph& graph, const Node& node, const Move& move);
  std::string of_raise(const FlowGraph& graph, const Node& node, const Raise& raise) const;
  std::string operand_text(const probing::Ref& operand);

  const FlowGraphs& graphs_;
  const jvm::CallGraph& calls_;
  probing::Tracer tracer_;
};

}  // namespace logwright::logmap
