// The flow graphs of a program, and the calls between them.
#pragma once

#include <span>
#include <vector>

#include "logmap/flow/flow_graph.h"
#include "logmap/flow/pruning.h"

namespace logwright::logmap {

// A node of some graph.
struct Place {
  GraphId graph;
  NodeIndex node = kNoNode;
};

class FlowGraphs {
 public:
  FlowGraphs(const jvm::CallGraph& calls, const Statements& statements);

  const jvm::Summaries& summaries() const { return summaries_; }
  const Pruning& pruning() const { return pruning_; }

  IdRange<GraphId> ids() const { return graphs_.ids(); }
  std::size_t size() const { return graphs_.size(); }
  std::size_t node_count() const { return node_count_; }
  const FlowGraph& operator[](GraphId id) const { return graphs_[id]; }
  const Node& operator[](Place place) const { return graphs_[place.graph].nodes[place.node]; }
  jvm::FunctionId function_of(GraphId id) const { return functions_[id]; }
  // None if the function has no graph.
  GraphId of(jvm::FunctionId function) const { return ids_[function]; }
  GraphId of(jvm::MethodId method) const { return ids_[jvm::FunctionId(method.value)]; }

  // Over kCall nodes. Graphs are numbered so that callees come first, cycles aside.
  const Digraph& callees() const { return callees_; }
  const Digraph& callers() const { return callers_; }
  std::span<const Place> calls_of(GraphId callee) const { return calls_[callee]; }
  std::span<const Place> places_of(StatementId statement) const { return places_[statement]; }

 private:
  jvm::Summaries summaries_;
  Pruning pruning_;
  IdVector<jvm::FunctionId, GraphId> ids_;
  IdVector<GraphId, jvm::FunctionId> functions_;
  IdVector<GraphId, FlowGraph> graphs_;
  std::size_t node_count_ = 0;
  Digraph callees_;
  Digraph callers_;
  IdVector<GraphId, std::vector<Place>> calls_;
  IdVector<StatementId, std::vector<Place>> places_;
};

}  // namespace logwright::logmap
