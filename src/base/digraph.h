// A directed graph over the numbers below its size, and fixpoints over it.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <span>
#include <vector>

namespace logwright {

class Digraph {
 public:
  // Adds the next node. Its edges may lead to nodes that come later.
  void add_node(std::span<const uint32_t> targets);

  uint32_t size() const { return static_cast<uint32_t>(first_.size() - 1); }
  std::span<const uint32_t> operator[](uint32_t node) const {
    return {targets_.data() + first_[node], targets_.data() + first_[node + 1]};
  }

  Digraph reversed() const;
  // What `roots` reach, each node after its targets unless they share a cycle.
  std::vector<uint32_t> postorder(std::span<const uint32_t> roots) const;
  std::vector<uint32_t> postorder() const;
  // Marks all that `root` reaches without passing a node that is marked already.
  void mark_from(uint32_t root, std::vector<bool>& marked) const;

 private:
  std::vector<uint32_t> first_{0};
  std::vector<uint32_t> targets_;
};

// Calls `update` on each node of `order`, and again on the dependents of each for which it returns true,
// until none does.
void solve_fixpoint(std::span<const uint32_t> order, const Digraph& dependents,
                    absl::FunctionRef<bool(uint32_t)> update);

}  // namespace logwright
