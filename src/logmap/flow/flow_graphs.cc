#include "logmap/flow/flow_graphs.h"

#include "base/parallel.h"
#include "logmap/flow/graph_builder.h"

namespace logwright::logmap {

FlowGraphs::FlowGraphs(const jvm::CallGraph& calls, const Statements& statements)
    : summaries_(calls),
      pruning_(calls, summaries_, statements),
      ids_(calls.size()),
      places_(statements.size()) {
  for (const uint32_t index : pruning_.inline_callees().postorder()) {
    const jvm::FunctionId function(index);
    if (pruning_[function].has_graph) ids_[function] = functions_.add(function);
  }
  graphs_.resize(functions_.size());
  std::vector<GraphBuilder> builders(thread_count(), GraphBuilder(*this));
  parallel_for(size(), [&](std::size_t index) {
    graphs_[GraphId(index)] = builders[thread_index()].build(functions_[GraphId(index)]);
  });

  calls_.resize(size());
  std::vector<uint32_t> callees;
  for (const GraphId id : ids()) {
    FlowGraph& graph = graphs_[id];
    graph.first_node = static_cast<uint32_t>(node_count_);
    node_count_ += graph.nodes.size();
    callees.clear();
    for (NodeIndex index = 0; index < graph.nodes.size(); ++index) {
      const Node& node = graph.nodes[index];
      graph.spawns |= node.kind == NodeKind::kSpawn || node.kind == NodeKind::kFirstUse;
      if (node.statement) places_[node.statement].push_back({id, index});
      if (node.kind != NodeKind::kCall) continue;
      if (calls_[node.callee].empty() || calls_[node.callee].back().graph != id)
        callees.push_back(node.callee.value);
      calls_[node.callee].push_back({id, index});
    }
    callees_.add_node(callees);
  }
  callers_ = callees_.reversed();
}

}  // namespace logwright::logmap
