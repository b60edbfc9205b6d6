#include "base/digraph.h"

#include <numeric>
#include <utility>

namespace logwright {

void Digraph::add_node(std::span<const uint32_t> targets) {
  targets_.insert(targets_.end(), targets.begin(), targets.end());
  first_.push_back(static_cast<uint32_t>(targets_.size()));
}

Digraph Digraph::reversed() const {
  Digraph result;
  result.first_.assign(first_.size(), 0);
  result.targets_.resize(targets_.size());
  for (const uint32_t target : targets_) ++result.first_[target + 1];
  std::partial_sum(result.first_.begin(), result.first_.end(), result.first_.begin());
  std::vector<uint32_t> next = result.first_;
  for (uint32_t node = 0; node < size(); ++node) {
    for (const uint32_t target : (*this)[node]) result.targets_[next[target]++] = node;
  }
  return result;
}

std::vector<uint32_t> Digraph::postorder(std::span<const uint32_t> roots) const {
  std::vector<uint32_t> order;
  std::vector<bool> seen(size());
  std::vector<std::pair<uint32_t, uint32_t>> stack;  // a node and its next edge
  const auto visit = [&](uint32_t node) {
    if (seen[node]) return;
    seen[node] = true;
    stack.emplace_back(node, first_[node]);
  };
  for (const uint32_t root : roots) {
    visit(root);
    while (!stack.empty()) {
      auto& [node, edge] = stack.back();
      if (edge < first_[node + 1]) {
        visit(targets_[edge++]);
      } else {
        order.push_back(node);
        stack.pop_back();
      }
    }
  }
  return order;
}

std::vector<uint32_t> Digraph::postorder() const {
  std::vector<uint32_t> all(size());
  std::iota(all.begin(), all.end(), 0);
  return postorder(all);
}

void Digraph::mark_from(uint32_t root, std::vector<bool>& marked) const {
  if (marked[root]) return;
  marked[root] = true;
  for (std::vector<uint32_t> pending{root}; !pending.empty();) {
    const uint32_t node = pending.back();
    pending.pop_back();
    for (const uint32_t target : (*this)[node]) {
      if (!marked[target]) pending.push_back(target);
      marked[target] = true;
    }
  }
}

void solve_fixpoint(std::span<const uint32_t> order, const Digraph& dependents,
                    absl::FunctionRef<bool(uint32_t)> update) {
  std::vector<bool> stale(dependents.size(), true);
  for (bool changed = true; changed;) {
    changed = false;
    for (const uint32_t node : order) {
      if (!stale[node]) continue;
      stale[node] = false;
      if (!update(node)) continue;
      changed = true;
      for (const uint32_t dependent : dependents[node]) stale[dependent] = true;
    }
  }
}

}  // namespace logwright
