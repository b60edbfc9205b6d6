// The basic blocks of a method. Blocks also end where a `try` range starts or ends, so one list
// of handlers holds for all the instructions of a block.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include <absl/container/inlined_vector.h>

#include "jvm/code.h"

namespace logwright::jvm {

struct Block {
  using List = absl::InlinedVector<std::uint32_t, 2>;
  static constexpr std::uint32_t kUnreachable = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t begin = 0;  // instructions [begin, end)
  std::uint32_t end = 0;
  List successors;    // blocks, each once; after a conditional the fall-through comes first
  List predecessors;  // reachable blocks that have this one among their successors
  List handlers;      // exception edges: indices into Code::handlers, in the order they are tried
  List throwers;      // reachable blocks with an exception edge to this one
  std::uint32_t order = kUnreachable;  // the position in reverse postorder
  std::uint32_t stack_depth = 0;       // on entry

  bool reachable() const { return order != kUnreachable; }
  std::uint32_t last() const { return end - 1; }
};

class ControlFlow {
 public:
  explicit ControlFlow(const Code& code);

  // In the order of the code; block 0 is the entry. Empty if the code is.
  const std::vector<Block>& blocks() const { return blocks_; }
  const Block& operator[](std::uint32_t block) const { return blocks_[block]; }
  std::uint32_t block_of(std::uint32_t instruction) const { return block_of_[instruction]; }
  // The reachable blocks, over normal and exception edges.
  const std::vector<std::uint32_t>& reverse_postorder() const { return order_; }
  // Every cycle has such an edge, and `to` is then the head of a loop.
  bool is_back_edge(std::uint32_t from, std::uint32_t to) const {
    return blocks_[to].order <= blocks_[from].order;
  }

 private:
  void split(const Code& code);
  void connect(const Code& code);
  void sort(const Code& code);

  std::vector<Block> blocks_;
  std::vector<std::uint32_t> block_of_;
  std::vector<std::uint32_t> order_;
};

}  // namespace logwright::jvm
