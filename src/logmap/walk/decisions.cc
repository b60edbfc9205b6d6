#include "logmap/walk/decisions.h"

#include <algorithm>

namespace logwright::logmap {

using jvm::Compare;

void Decisions::look_at(const FlowGraph& graph, const Node& node, uint32_t base) {
  node_ = &node;
  condition_ = {};
  outcomes_ = Machine::kEither;
  if (node.kind == NodeKind::kBranch || node.tests) {
    condition_ = {machine_.read(base, node.a), node.compare, machine_.read(base, node.b)};
    outcomes_ = machine_.outcomes(condition_);
  } else if (node.kind == NodeKind::kSwitch || node.kind == NodeKind::kDispatch) {
    condition_.a = machine_.read(base, node.a);
    cases_ = graph.cases(node);
    known_case_.reset();
    const jvm::TypeId type = machine_.exact_type(condition_.a);
    if (node.kind == NodeKind::kSwitch || !type) return;
    const jvm::MethodRefId method = calls_.dispatch(graph.function)->method;
    const auto [target, added] = targets_.try_emplace({type, method});
    if (added) target->second = calls_.symbols().dispatch(type, method);
    const auto found = std::ranges::find(cases_, target->second.value, &Case::key);
    if (found != cases_.end() || node.next != kNoNode) known_case_ = found - cases_.begin();
  }
}

bool Decisions::allows(const Move& move) {
  if (move.kind == Move::Kind::kArrive || move.kind == Move::Kind::kStop) return true;
  if (node_->kind == NodeKind::kSwitch) {
    if (move.kind != Move::Kind::kCase) return allows_default();
    return (machine_.outcomes({condition_.a, Compare::kEqual, {0, cases_[move.index].key}}) &
            Machine::kMayHold) != 0;
  }
  if (node_->kind == NodeKind::kDispatch) {
    const std::size_t index = move.kind == Move::Kind::kCase ? move.index : cases_.size();
    if (known_case_) return *known_case_ == index;
    return index == cases_.size() || machine_.exact_type(condition_.a) ||
           machine_.may_be_instance(condition_.a, cases_[index].receiver, cases_[index].is_exact);
  }
  return (outcomes_ & (move.kind == Move::Kind::kNext ? Machine::kMayFail : Machine::kMayHold)) != 0;
}

bool Decisions::allows_default() {
  constexpr int64_t kWidest = 256;
  const int64_t low = machine_.lowest(condition_.a);
  const int64_t high = machine_.highest(condition_.a);
  if (high - low > kWidest) return true;
  for (int64_t number = low; number <= high; ++number) {
    const bool may_be =
        (machine_.outcomes({condition_.a, Compare::kEqual, {0, number}}) & Machine::kMayHold) != 0;
    if (may_be && std::ranges::find(cases_, number, &Case::key) == cases_.end()) return true;
  }
  return false;
}

void Decisions::assume(const Move& move) {
  if (move.kind == Move::Kind::kArrive || move.kind == Move::Kind::kStop) return;
  const bool is_case = move.kind == Move::Kind::kCase;
  if (node_->kind == NodeKind::kSwitch) {
    for (const Case& each : is_case ? cases_.subspan(move.index, 1) : cases_) {
      const Condition condition{condition_.a, is_case ? Compare::kEqual : Compare::kNotEqual, {0, each.key}};
      if (machine_.outcomes(condition) == Machine::kEither) machine_.assume(condition);
    }
  } else if (node_->kind == NodeKind::kDispatch) {
    if (is_case && !machine_.exact_type(condition_.a)) {
      machine_.assume_instance(condition_.a, cases_[move.index].receiver, cases_[move.index].is_exact);
    }
  } else if ((node_->kind == NodeKind::kBranch || node_->tests) && outcomes_ == Machine::kEither) {
    const auto [a, compare, b] = condition_;
    machine_.assume({a, move.kind == Move::Kind::kNext ? negation(compare) : compare, b});
  }
}

uint32_t Decisions::blame() const {
  const uint32_t first = machine_.blame(condition_.a);
  return first != Machine::kNone ? first : machine_.blame(condition_.b);
}

}  // namespace logwright::logmap
