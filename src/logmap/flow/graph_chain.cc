#include <algorithm>

#include "logmap/flow/graph_builder.h"

namespace logwright::logmap {

NodeIndex GraphBuilder::add_node(Node node, const jvm::Op* op, jvm::Summary effect) {
  flush_gathered();
  const auto index = static_cast<NodeIndex>(graph_.nodes.size());
  link_open_edges(index);
  const auto end = static_cast<uint32_t>(graph_.all_steps.size());
  node.steps = {first_step_, end - first_step_};
  first_step_ = end;
  node.handlers = handlers_;
  if (op != nullptr) {
    node.op = body_->index_of(*op);
    node.line = op->line;
  }
  const bool stops = node.kind == NodeKind::kCall ? !effect.returns : node.kind >= NodeKind::kSwitch;
  if (!stops && node.next == kNoNode) open_.push_back({index});
  graph_.nodes.push_back(node);
  effects_.push_back(std::move(effect));
  return index;
}

void GraphBuilder::link_open_edges(NodeIndex target) {
  for (const auto [from, is_other] : open_)
    (is_other ? graph_.nodes[from].other : graph_.nodes[from].next) = target;
  open_.clear();
}

// `next` is a Slice::first_kept().
void GraphBuilder::end_run(uint32_t next) {
  flush_gathered();
  if (first_step_ < graph_.all_steps.size()) add_node({});
  if (next == Slice::kPlainReturn) {
    add_node({.kind = NodeKind::kReturn, .a = {jvm::kNoRegister}});
  } else if (next == Slice::kNowhere) {
    add_node({.kind = NodeKind::kExit});
  } else {
    link_open_edges(next | kBlockBit);
  }
}

void GraphBuilder::gather(const jvm::Summary& effect, const jvm::Op* op) {
  gathered_.writes |= effect.writes;
  gathered_.uses_outside |= effect.uses_outside;
  // A declared exception makes the better line for a stack trace.
  const bool grew = add_thrown(calls_.types(), gathered_.throws, effect.throws);
  if (grew && (gathered_op_ == nullptr || effect.throws.front().type)) gathered_op_ = op;
}

void GraphBuilder::gather_until_kept(uint32_t block) {
  if (slice_.first_kept(block) == block) return;
  passed_.assign(1, block);
  passed_by_[block] = ++passes_;
  for (std::size_t next = 0; next < passed_.size(); ++next) {
    const uint32_t at = passed_[next];
    for (const jvm::Op& op : slice_.ops(at)) {
      const bool acts =
          op.kind == jvm::OpKind::kCall || op.kind == jvm::OpKind::kRisk || op.kind == jvm::OpKind::kPut;
      if (acts) gather(pruning_.summaries.of_op(graph_.function, at, op), &op);
    }
    for (const jvm::BodyEdge& edge : slice_.edges(at)) {
      if (slice_.first_kept(edge.block) != edge.block &&
          std::exchange(passed_by_[edge.block], passes_) != passes_) {
        passed_.push_back(edge.block);
      }
    }
  }
}

void GraphBuilder::flush_writes() {
  const jvm::SlotMask writes = std::exchange(gathered_.writes, 0);
  if (writes != 0)
    graph_.all_steps.push_back({.kind = StepKind::kClobber, .a = {.offset = static_cast<int64_t>(writes)}});
}

// No handler of this function covers what was gathered, or it would have been kept.
void GraphBuilder::flush_gathered() {
  flush_writes();
  if (gathered_.throws.empty()) return;
  jvm::Summary effect = std::exchange(gathered_, {});
  const Part handlers = std::exchange(handlers_, {});
  add_node({.kind = NodeKind::kRisk}, std::exchange(gathered_op_, nullptr), std::move(effect));
  handlers_ = handlers;
}

void GraphBuilder::add_summarised(const jvm::Summary& effect, const jvm::Op* op) {
  if (handlers_.count == 0 && effect.returns && !effect.exits) return gather(effect, op);
  gathered_.writes |= effect.writes;
  // Neighbours in one `try` share a node.
  const bool extends = open_.size() == 1 && open_[0].from + 1 == graph_.nodes.size() &&
                       gathered_.throws.empty() && graph_.nodes.back().kind == NodeKind::kRisk &&
                       !graph_.nodes.back().tests && graph_.nodes.back().handlers.count > 0 &&
                       first_step_ == graph_.all_steps.size();
  if (extends) {
    const std::size_t before = effects_.back().throws.size();
    join_summary(calls_.types(), effects_.back(), effect);
    if (op != nullptr && effects_.back().throws.size() > before && effect.throws.front().type) {
      graph_.nodes.back().op = body_->index_of(*op);
      graph_.nodes.back().line = op->line;
    }
  } else if (!effect.throws.empty() || effect.uses_outside || !effect.returns) {
    add_node({.kind = NodeKind::kRisk}, op, effect);
  }
  if (effect.returns && !effect.exits) return;
  const NodeIndex choice = effect.returns ? add_node({.kind = NodeKind::kChoice}, op) : kNoNode;
  if (effect.exits || effect.throws.empty()) add_node({.kind = NodeKind::kExit}, op);
  gathered_ = {};
  open_.clear();
  if (choice != kNoNode) open_.push_back({choice, true});
}

// A block with nothing kept gets nodes only if the code from it to the next kept block may throw or write.
NodeIndex GraphBuilder::node_of_block(uint32_t block) {
  if (block_nodes_[block] != kNoNode) return block_nodes_[block];
  handlers_ = {};
  gather_until_kept(block);
  const uint32_t next = slice_.first_kept(block);
  const bool is_empty = gathered_.throws.empty() && gathered_.writes == 0;
  if (is_empty && next < body_->block_count()) return block_nodes_[block] = block_nodes_[next];
  block_nodes_[block] = static_cast<NodeIndex>(graph_.nodes.size());
  end_run(next);
  return block_nodes_[block];
}

}  // namespace logwright::logmap
