#include "jvm/calls/call_graph.h"

#include <algorithm>

#include "base/parallel.h"
#include "jvm/calls/propagation.h"

namespace logwright::jvm {

CallGraph::CallGraph(const Program& program, absl::FunctionRef<std::vector<Mark>(MethodId)> marks_of)
    : symbols_(program), bodies_(program.methods().size() + symbols_.lambdas().size()) {
  std::vector<Lowering> lowerings(thread_count(), Lowering(symbols_));
  parallel_for(bodies_.size(), [&](std::size_t index) {
    const FunctionId id(index);
    Lowering& lowering = lowerings[thread_index()];
    bodies_[id] =
        method(id) ? lowering.lower(method(id), marks_of(method(id))) : lowering.lower_bridge(lambda(id));
  });
  Propagation(*this).run();
  callees_ = edges([](FunctionId, const Call&) { return true; });
  callers_ = callees_.reversed();
  bottom_up_ = callees_.postorder();
}

std::string_view CallGraph::descriptor(FunctionId id) const {
  if (method(id)) return program()[method(id)].descriptor;
  return symbols_[lambda(id) ? symbols_[lambda(id)].method : dispatch(id)->method].member.descriptor;
}

std::vector<MethodId> CallGraph::methods_behind(FunctionId id) const {
  std::vector<MethodId> methods;
  std::vector<uint32_t> seen{id.value};
  for (std::size_t next = 0; next < seen.size(); ++next) {
    if (const MethodId found = method(FunctionId(seen[next]))) {
      methods.push_back(found);
      continue;
    }
    for (const uint32_t callee : callees_[seen[next]]) {
      if (std::ranges::find(seen, callee) == seen.end()) seen.push_back(callee);
    }
  }
  return methods;
}

// Propagation leaves behind dispatches that no call uses any more. Those get no edges.
Digraph CallGraph::edges(absl::FunctionRef<bool(FunctionId caller, const Call&)> wanted) const {
  Digraph graph;
  std::vector<bool> used(size());
  std::vector<uint32_t> targets;
  for (const FunctionId id : functions()) {
    targets.clear();
    for (const Call& call : body(id).calls) {
      if (!call.callee || call.timing == Timing::kUndecided) continue;
      used[call.callee.value] = true;
      if (wanted(id, call)) targets.push_back(call.callee.value);
    }
    if (dispatch(id) != nullptr && used[id.value]) {
      for (const Dispatch::Target& target : dispatch(id)->targets) {
        if (target.function) targets.push_back(target.function.value);
      }
    }
    std::ranges::sort(targets);
    targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
    graph.add_node(targets);
  }
  return graph;
}

}  // namespace logwright::jvm
