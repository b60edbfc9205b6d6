#include <algorithm>

#include "logmap/flow/graph_builder.h"

namespace logwright::logmap {

// Null past the last. Handlers come first, so that the final order follows the source.
NodeIndex* GraphBuilder::edge(NodeIndex from, uint32_t index) {
  Node& node = graph_.nodes[from];
  if (index < node.handlers.count) return &graph_.all_handlers[node.handlers.first + index].node;
  index -= node.handlers.count;
  if (index < 2) return index == 0 ? &node.other : &node.next;
  index -= 2;
  const bool is_case = node.kind != NodeKind::kLog && index < node.cases.count;
  return is_case ? &graph_.all_cases[node.cases.first + node.cases.count - 1 - index].node : nullptr;
}

// A depth-first search. It gives blocks their nodes, and leads the edges back to each head through one kLoop.
void GraphBuilder::sort_nodes(NodeIndex entry) {
  struct Visit {
    bool is_seen = false;
    bool is_open = false;
    NodeIndex loop = kNoNode;
    NodeIndex position = kNoNode;
  };
  std::vector<Visit> visits(graph_.nodes.size());
  std::vector<NodeIndex> order;
  std::vector<std::pair<NodeIndex, uint32_t>> stack{{entry, 0}};
  visits[entry] = {true, true};
  while (!stack.empty()) {
    const NodeIndex from = stack.back().first;
    const uint32_t index = stack.back().second++;
    if (edge(from, index) == nullptr) {
      visits[from].is_open = false;
      order.push_back(from);
      stack.pop_back();
      continue;
    }
    NodeIndex to = *edge(from, index);
    if (to == kNoNode) continue;
    if ((to & kBlockBit) != 0) to = node_of_block(to ^ kBlockBit);
    visits.resize(graph_.nodes.size());
    if (visits[to].is_open) {
      if (visits[to].loop == kNoNode) {
        visits[to].loop = static_cast<NodeIndex>(graph_.nodes.size());
        order.push_back(visits[to].loop);
        visits.push_back({true});
        graph_.nodes.push_back({.kind = NodeKind::kLoop, .line = graph_.nodes[to].line, .next = to});
        effects_.emplace_back();
      }
      to = visits[to].loop;
    } else if (!visits[to].is_seen) {
      visits[to] = {true, true};
      stack.emplace_back(to, 0);
    }
    *edge(from, index) = to;
  }

  std::ranges::reverse(order);
  for (NodeIndex position = 0; position < order.size(); ++position)
    visits[order[position]].position = position;
  const auto renumber = [&](NodeIndex& index) {
    index = index < visits.size() ? visits[index].position : kNoNode;
  };
  for (NodeHandler& handler : graph_.all_handlers) renumber(handler.node);
  std::vector<Node> nodes;
  std::vector<jvm::Summary> effects;
  nodes.reserve(order.size());
  effects.reserve(order.size());
  for (const NodeIndex index : order) {
    Node& node = nodes.emplace_back(graph_.nodes[index]);
    effects.push_back(std::move(effects_[index]));
    renumber(node.next);
    renumber(node.other);
    if (node.kind == NodeKind::kRethrow) renumber(node.ref = block_nodes_[node.ref ^ kBlockBit]);
    for (uint32_t each = 0; each < node.cases.count && node.kind != NodeKind::kLog; ++each) {
      renumber(graph_.all_cases[node.cases.first + each].node);
    }
  }
  graph_.nodes = std::move(nodes);
  effects_ = std::move(effects);
  for (Node& node : graph_.nodes) {
    if (node.kind != NodeKind::kLoop) continue;
    node.ref = static_cast<uint32_t>(graph_.loops.size());
    const jvm::Register counter =
        graph_.register_count < jvm::kNoRegister - 1 ? graph_.register_count++ : kRoundsRegister;
    graph_.loops.push_back({.head = node.next, .counter = counter});
  }
  for (NodeIndex index = 0; index < graph_.nodes.size(); ++index) {
    if (graph_.nodes[index].kind == NodeKind::kLoop) describe_loop(index);
  }
}

// The members are the nodes after the head from which the end can be reached.
void GraphBuilder::describe_loop(NodeIndex end) {
  Loop& loop = graph_.loops[graph_.nodes[end].ref];
  std::vector<bool> inside(graph_.nodes.size());
  inside[end] = inside[loop.head] = true;
  for (bool grew = true; grew;) {
    grew = false;
    for (auto index = static_cast<NodeIndex>(graph_.nodes.size() - 1); index > loop.head; --index) {
      if (inside[index]) continue;
      const auto join = [&](NodeIndex next) {
        if (next != loop.head && inside[next]) inside[index] = grew = true;
      };
      graph_.for_each_successor(graph_.nodes[index], join);
      for (const NodeHandler& handler : graph_.handlers(graph_.nodes[index])) join(handler.node);
    }
  }
  for (NodeIndex index = loop.head; index < graph_.nodes.size(); ++index) {
    if (!inside[index]) continue;
    const Node& node = graph_.nodes[index];
    loop.members.push_back(index);
    if (node.counts && node.other != kNoNode && node.next != kNoNode)
      loop.ends |= !inside[node.next] || !inside[node.other];
    if (node.kind == NodeKind::kLoop && index != end)
      loop.inner_counters.push_back(graph_.loops[node.ref].counter);
    if (node.result != jvm::kNoRegister) loop.changed.push_back(node.result);
    for (const Step& step : graph_.steps(node)) {
      if (step.result != jvm::kNoRegister) loop.changed.push_back(step.result);
    }
  }
}

}  // namespace logwright::logmap
