#include "logmap/walk/search.h"

namespace logwright::logmap {
namespace {

constexpr uint32_t kMostBacktracks = 24;
// Only after this many does a walk accept a failure or a seed that the distances do not force.
constexpr uint32_t kPatience = 6;
// A move that costs this much more than the best one is a failure.
constexpr Cost kFailureCost = kStopCost / 2;
// While a sequence is short, a side with something to log is this much likelier.
constexpr uint32_t kEagerness = 6;

}  // namespace

bool Search::is_desperate() const { return backtracks_ >= kPatience; }

// The cost from which moves are not taken.
Cost Search::cost_limit(Cost best) const {
  Cost limit = request_.goal == Goal::kNormal ? kSeedCost : kNever;
  if (is_desperate()) return limit;
  if (request_.goal == Goal::kAnomalous) limit = std::min(limit, seed_part(best) + kSeedCost);
  const bool is_calm =
      failure_weight_ == 0 && (is_thrifty_ || request_.goal != Goal::kNatural) && !aim().seeks();
  return is_calm ? std::min(limit, best + kFailureCost) : limit;
}

// Zero keeps a move in reserve, for when the others have failed. Weights learned from a real log belong here.
uint32_t Search::weight_of(const Move& move, Cost total, Cost best) const {
  const Cost extra = total - std::min(total, best);
  if (move.kind == Move::Kind::kStop) return extra == 0 ? kPlainWeight : 0;
  if (request_.goal == Goal::kNatural && failure_weight_ >= kPlainWeight / 2) return kPlainWeight;
  if (extra >= kFailureCost) {
    // A natural walk does not fail just to avoid a seed.
    const bool avoids_failure = total % kSeedCost + kFailureCost <= best % kSeedCost;
    if (request_.goal == Goal::kNatural) return avoids_failure ? kPlainWeight * kEagerness : failure_weight_;
    if (seed_part(total) > seed_part(best)) return 0;
    if (aim().kind == Aim::Kind::kSeed) return kPlainWeight / 2;
    return state_.cause == kNone ? failure_weight_ : 0;
  }
  // In a large program, detours on the way to what is sought are long.
  if (is_thrifty_ && aim().seeks() && extra < kEventCost)
    return kPlainWeight * kEagerness / (1 + extra * extra / 2) + 1;
  // What logs on the way to a target is often a failure that rules the target out.
  const bool is_wary = request_.target && !state_.found && backtracks_ > 0;
  if (out_->events.size() >= wanted_events_ || is_wary) return kPlainWeight;
  const Cost* to_event = frame().event_guide;
  if (move.to == kNoNode) return move.kind == Move::Kind::kArrive ? kPlainWeight * kEagerness : kPlainWeight;
  if (to_event[move.to] >= kFailureCost) return kPlainWeight;
  return kPlainWeight * kEagerness * (to_event[move.to] >= to_event[state_.node] ? 1 : is_thrifty_ ? 4 : 2);
}

void Search::remember_choice(uint64_t tried) {
  const auto size = [](const auto& table) { return static_cast<uint32_t>(table.size()); };
  choices_.push_back({state_, machine_.checkpoint(), size(frames_), size(out_->events), size(out_->spawns),
                      size(failures_), size(unwound_), size(initialized_), tried});
}

// What choose() does, for the commonest node. `other` is the first of its moves.
bool Search::branch(const Node& node) {
  const Cost* costs = guide();
  const Cost best = costs[state_.node];
  const auto [to_next, to_other] = distances_.side_costs(node);
  const Cost next = sum(to_next, costs[node.next]);
  const Cost other = sum(to_other, costs[node.other]);
  const Cost limit = cost_limit(best);
  Condition condition;
  Machine::Outcomes outcomes = Machine::kEither;
  if (node.kind == NodeKind::kBranch) {
    condition = {machine_.read(frame().base, node.a), node.compare, machine_.read(frame().base, node.b)};
    outcomes = machine_.outcomes(condition);
  }
  const bool may_go_on = (outcomes & Machine::kMayFail) != 0 && next < limit;
  bool jumps = (outcomes & Machine::kMayHold) != 0 && other < limit;
  if (!may_go_on && !jumps) return choose(0);
  if (may_go_on && jumps) {
    const uint32_t of_other = weight_of({Move::Kind::kOther, 0, 0, node.other}, other, best);
    const uint32_t weights = of_other + weight_of({Move::Kind::kNext, 0, 0, node.next}, next, best);
    jumps = weights == 0 || is_hurried() ? other <= next : dice_.below(weights) < of_other;
    machine_.set_blame(static_cast<uint32_t>(choices_.size()));
    remember_choice(jumps ? 1 : 2);
  }
  if (node.kind == NodeKind::kBranch && outcomes == Machine::kEither) {
    if (!jumps) condition.compare = negation(condition.compare);
    machine_.assume(condition);
  }
  machine_.set_blame(Machine::kNone);
  state_.node = jumps ? node.other : node.next;
  return true;
}

bool Search::choose(uint64_t tried) {
  const Frame& current = frame();
  const Node& node = current.graph->nodes[state_.node];
  if (tried == kSoughtInside) return call_to_return(node, false);
  const Cost* costs = guide();
  const Cost best = costs[state_.node];
  const Cost limit = cost_limit(best);

  decisions_.look_at(*current.graph, node, current.base);
  options_.clear();
  uint32_t number = 0;
  bool is_blocked = false;
  bool is_put_off = false;
  distances_.for_each_move({current.id, state_.node}, aim(), [&](const Move& move) {
    const Cost total = move.to == kNoNode ? move.cost : sum(move.cost, costs[move.to]);
    const uint64_t bit = uint64_t{1} << number++ % 63;
    if ((tried & bit) != 0 || total >= (request_.goal == Goal::kNormal ? kSeedCost : kNever)) return;
    const bool is_doubtful =
        move.kind == Move::Kind::kRaise && current.graph->raises(node)[move.index].is_doubtful;
    if (is_doubtful && request_.latitude < Latitude::kOutsideCaller) return;
    if (total >= limit) {
      is_put_off = true;
    } else if (decisions_.allows(move)) {
      options_.push_back({move, bit, 0, total});
    } else {
      is_blocked = true;
    }
  });
  if (options_.empty()) {
    if (is_blocked) blamed_ = decisions_.blame();
    if (!is_put_off || !choices_.empty()) return false;
    backtracks_ = kPatience;
    return choose(tried);
  }

  const Option* chosen = &options_.front();
  if (options_.size() > 1) {
    uint32_t weights = 0;
    for (Option& option : options_) weights += option.weight = weight_of(option.move, option.total, best);
    if (weights == 0 || is_hurried()) {
      chosen = &*std::ranges::min_element(options_, {}, &Option::total);
    } else {
      for (uint32_t roll = dice_.below(weights); roll >= chosen->weight; ++chosen) roll -= chosen->weight;
    }
  }
  if (options_.size() > 1 || (is_put_off && aim().seeks())) {
    machine_.set_blame(static_cast<uint32_t>(choices_.size()));
    remember_choice(tried | chosen->bit);
  }
  decisions_.assume(chosen->move);
  machine_.set_blame(Machine::kNone);
  return take(Move(chosen->move));
}

bool Search::take(const Move& move) {
  const Node& node = frame().graph->nodes[state_.node];
  switch (move.kind) {
    case Move::Kind::kRaise:
      return raise(node, frame().graph->raises(node)[move.index]);
    case Move::Kind::kArrive:
      return call_to_find(node);
    case Move::Kind::kStop:
      return enter(node, {Aim::Kind::kStop});
    default:
      if (node.kind == NodeKind::kCall) return call_to_return(node, true);
      state_.node = move.to;
      return true;
  }
}

bool Search::backtrack() {
  // A long walk meets more dead ends.
  while (!choices_.empty() && ++backtracks_ <= kMostBacktracks + out_->events.size()) {
    if (blamed_ < choices_.size()) choices_.resize(blamed_ + 1);
    const Choice choice = choices_.back();
    choices_.pop_back();
    state_ = choice.state;
    machine_.restore(choice.checkpoint);
    frames_.resize(choice.frames);
    out_->events.resize(choice.events);
    out_->spawns.resize(choice.spawns);
    failures_.resize(choice.failures);
    unwound_.resize(choice.unwound);
    initialized_.resize(choice.initialized);
    focus(state_.frame);
    blamed_ = kNone;
    if (choose(choice.tried)) return true;
  }
  return false;
}

}  // namespace logwright::logmap
