#include "logmap/paths/drawing.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "logmap/paths/conditions.h"
#include "logmap/paths/path_automaton.h"

namespace logwright::logmap {
namespace {

std::optional<Drawing::Box> box_of(const FlowMap& map, const PathAutomaton& automaton, const FlowGraph& graph,
                                   NodeIndex index) {
  const Node& node = graph.nodes[index];
  const std::optional<Letter> letter = automaton.letter(index);
  if (node.kind == NodeKind::kLoop) return Drawing::Box{"loop", "repeat"};
  if (node.statement) {
    const Statement& statement = map.statements()[node.statement];
    return Drawing::Box{"log", std::string(level_name(statement.level())) + " " + statement.text().str(),
                        node.line, node.statement};
  }
  if (letter && !letter->ends()) {
    return Drawing::Box{letter->kind == Letter::Kind::kCall ? "call" : "spawn",
                        short_function_name(map.calls(), jvm::FunctionId(letter->id)), node.line};
  }
  if (node.kind == NodeKind::kThrow && node.raises.count > 0) {
    return Drawing::Box{
        "throw",
        jvm::to_utf8(jvm::simple_name(map.calls().types()[graph.raises(node).back().thrown.type].name)),
        node.line};
  }
  if (letter || node.kind == NodeKind::kRethrow) {
    return Drawing::Box{node.kind == NodeKind::kReturn ? "return"
                        : node.kind == NodeKind::kExit ? "exit"
                                                       : "throw",
                        "", node.line};
  }
  if (automaton.moves(index).size() < 2) return std::nullopt;
  return Drawing::Box{node.kind == NodeKind::kRisk || node.kind == NodeKind::kCall ? "risk" : "branch", "",
                      node.line};
}

}  // namespace

Drawing draw_flow_graph(const Guidance& guidance, jvm::MethodId method) {
  const FlowMap& map = guidance.map();
  const GraphId id = map.graphs().of(method);
  const FlowGraph& graph = map.graphs()[id];
  const PathAutomaton automaton(guidance.distances(), id);
  Conditions conditions(map.graphs());
  Drawing drawing{map.program().display_name(method), {{"start"}}};

  // Nodes are in order, so what reaches one has been seen before it.
  std::vector<bool> reached(graph.nodes.size() + 1);
  std::vector<std::optional<uint32_t>> boxes(graph.nodes.size());
  reached[0] = true;
  for (NodeIndex index = 0; index < graph.nodes.size(); ++index) {
    if (!reached[index]) continue;
    if (graph.nodes[index].kind != NodeKind::kLoop) {
      for (const Move& move : automaton.moves(index)) reached[move.to] = true;
    }
    if (std::optional<Drawing::Box> box = box_of(map, automaton, graph, index)) {
      boxes[index] = drawing.boxes.size();
      drawing.boxes.push_back(std::move(*box));
    }
  }
  const auto box_at = [&](NodeIndex index) {
    while (!boxes[index]) index = automaton.moves(index).front().to;
    return *boxes[index];
  };
  drawing.arrows.push_back({0, box_at(0), "flow"});
  for (NodeIndex index = 0; index < graph.nodes.size(); ++index) {
    if (!boxes[index]) continue;
    if (graph.nodes[index].kind == NodeKind::kLoop) {
      drawing.arrows.push_back({*boxes[index], box_at(graph.nodes[index].next), "repeat"});
      continue;
    }
    for (const Move& move : automaton.moves(index)) {
      if (move.kind == Move::Kind::kStop) continue;
      drawing.arrows.push_back({*boxes[index], box_at(move.to),
                                move.kind == Move::Kind::kRaise ? "exception" : "flow",
                                conditions.of({id, index}, move)});
    }
  }
  return drawing;
}

Drawing draw_call_graph(const FlowMap& map, std::span<const jvm::MethodId> roots) {
  const FlowGraphs& graphs = map.graphs();
  Drawing drawing{"calls"};
  std::vector<jvm::MethodId> methods;
  absl::flat_hash_map<jvm::MethodId, uint32_t> boxes;
  const auto box_for = [&](jvm::MethodId method) {
    const auto [known, added] = boxes.try_emplace(method, methods.size());
    if (added) methods.push_back(method);
    return known->second;
  };
  for (const jvm::MethodId root : roots) box_for(root);
  for (uint32_t from = 0; from < methods.size(); ++from) {
    const FlowGraph& graph = graphs[graphs.of(methods[from])];
    const bool logs =
        std::ranges::any_of(graph.nodes, [](const Node& node) { return static_cast<bool>(node.statement); });
    drawing.boxes.push_back({logs ? "log" : "call", map.program().display_name(methods[from])});
    absl::flat_hash_set<std::pair<jvm::MethodId, NodeKind>> seen;
    for (const Node& node : graph.nodes) {
      if ((!node.callee && node.kind != NodeKind::kSpawn) || node.statement) continue;
      const std::string_view kind = node.kind == NodeKind::kCall ? "call"
                                    : node.callee                ? "initialize"
                                                                 : "spawn";
      for (const jvm::MethodId callee : map.calls().methods_behind(
               node.callee ? graphs.function_of(node.callee) : jvm::FunctionId(node.ref))) {
        if (map.is_kept(callee) && seen.emplace(callee, node.kind).second)
          drawing.arrows.push_back({from, box_for(callee), kind});
      }
    }
  }
  return drawing;
}

}  // namespace logwright::logmap
