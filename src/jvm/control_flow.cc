#include "jvm/control_flow.h"

#include <algorithm>

namespace logwright::jvm {
namespace {

void add_edge(Block::List& list, std::uint32_t block) {
  if (std::ranges::find(list, block) == list.end()) {
    list.push_back(block);
  }
}

}  // namespace

ControlFlow::ControlFlow(const Code& code) {
  if (code.size() > 0) {
    split(code);
    connect(code);
    sort(code);
  }
}

void ControlFlow::split(const Code& code) {
  std::vector<std::uint32_t> leaders{0};
  for (std::uint32_t at = 0; at < code.size(); ++at) {
    if (is_conditional(code[at].op) || !falls_through(code[at].op)) {
      leaders.push_back(at + 1);
      code.append_successors(at, leaders);
    }
  }
  for (const Handler& handler : code.handlers) {
    leaders.insert(leaders.end(), {handler.begin, handler.end, handler.target});
  }
  leaders.push_back(code.size());
  std::ranges::sort(leaders);
  leaders.erase(std::unique(leaders.begin(), leaders.end()), leaders.end());

  blocks_.resize(leaders.size() - 1);
  block_of_.reserve(code.size());
  for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
    blocks_[index].begin = leaders[index];
    blocks_[index].end = leaders[index + 1];
    block_of_.resize(blocks_[index].end, index);
  }
}

void ControlFlow::connect(const Code& code) {
  std::vector<std::uint32_t> targets;
  for (Block& block : blocks_) {
    targets.clear();
    code.append_successors(block.last(), targets);
    for (const std::uint32_t target : targets) {
      if (target < code.size()) {  // unreachable code may run off the end
        add_edge(block.successors, block_of_[target]);
      }
    }
    for (std::uint32_t index = 0; index < code.handlers.size(); ++index) {
      if (code.handlers[index].covers(block.begin)) {
        block.handlers.push_back(index);
      }
    }
  }
}

// A depth-first search with its own stack, since a method may have thousands of blocks.
void ControlFlow::sort(const Code& code) {
  struct Visit {
    std::uint32_t block;
    std::size_t next_edge;
  };
  std::vector<Visit> stack{{0, 0}};
  std::vector<bool> seen(blocks_.size());
  seen[0] = true;
  while (!stack.empty()) {
    const std::uint32_t from = stack.back().block;
    const Block& block = blocks_[from];
    const std::size_t edge = stack.back().next_edge++;
    if (edge == block.handlers.size() + block.successors.size()) {
      order_.push_back(from);
      stack.pop_back();
      continue;
    }
    // Handlers and jump targets go first, so that the final order follows the source.
    const bool exceptional = edge < block.handlers.size();
    const std::uint32_t to =
        exceptional ? block_of_[code.handlers[block.handlers[edge]].target]
                    : block.successors[block.successors.size() - 1 - (edge - block.handlers.size())];
    add_edge(exceptional ? blocks_[to].throwers : blocks_[to].predecessors, from);
    if (!seen[to]) {
      seen[to] = true;
      std::uint32_t depth = block.stack_depth;
      for (std::uint32_t at = block.begin; at < block.end; ++at) {
        depth = depth + code[at].pushes - code[at].pops;
      }
      blocks_[to].stack_depth = exceptional ? 1 : depth;
      stack.push_back({to, 0});
    }
  }
  std::ranges::reverse(order_);
  for (std::uint32_t position = 0; position < order_.size(); ++position) {
    Block& block = blocks_[order_[position]];
    block.order = position;
    std::ranges::sort(block.predecessors);
    std::ranges::sort(block.throwers);
  }
}

}  // namespace logwright::jvm
