#include "logmap/walk/search.h"

namespace logwright::logmap {
namespace {

constexpr uint32_t kDeepestStack = 256;
// A recursion takes the shortest way out once it is this deep.
constexpr int64_t kFreeRecursion = 3;
// A callee that with no more statements and nodes than this is walked for the sake of its result.
constexpr uint32_t kTinyReach = 1;
constexpr std::size_t kTinyGraph = 6;
// How likely a call is to log if it need not: while the sequence is short, and after that.
constexpr uint32_t kEagerPercent = 80;
constexpr uint32_t kSatedPercent = 10;
// The chance halves when the nearest event is this far.
constexpr Cost kNearEvent = 6;

}  // namespace

void Search::push(GraphId id, Aim aim, NodeIndex call, jvm::TypeId to_throw, uint32_t events_before) {
  const FlowGraph& graph = graphs_[id];
  const Distances::Totals& totals = distances_.totals(id);
  Frame& next = frames_.emplace_back();
  next.graph = &graph;
  next.id = id;
  next.base = machine_.add_registers(graph.register_count);
  next.parent = state_.frame;
  next.call = call;
  next.aim = aim;
  next.then = aim.seeks() ? Aim() : aim;
  next.to_throw = to_throw;
  next.events_before = events_before;
  next.is_detached = !graph.spawns && !totals.checks;
  if (state_.frame != kNone) {
    const Frame& parent = frames_[state_.frame];
    next.hop = parent.hop + 1;
    next.depth = parent.depth + 1;
    next.callers = parent.callers | uint64_t{1} << parent.id.value % 64;
    next.call_iteration = static_cast<uint32_t>(machine_.number(parent.base, kRoundsRegister));
    if (call != kNoNode) {
      const Node& node = parent.graph->nodes[call];
      if (node.statement) next.wrapped = static_cast<uint32_t>(frames_.size() - 1);
      if (node.forwards || parent.graph->nodes.front().kind == NodeKind::kDispatch)
        next.wrapped = parent.wrapped;
      next.is_detached = next.is_detached && node.result == jvm::kNoRegister && next.wrapped == kNone;
      // If a seed would follow its return, the callee had better not return.
      if (aim.seeks() && totals.stops < kSeedCost && node.next != kNoNode &&
          parent.then_guide[node.next] >= kSeedCost) {
        next.then = {Aim::Kind::kStop};
      }
    }
  }
  next.event_guide = distances_.guide(id, {Aim::Kind::kEvent});
  next.guide = distances_.guide(id, aim);
  next.then_guide = aim.seeks() ? distances_.guide(id, next.then) : next.guide;
  state_.node = 0;
  focus(static_cast<uint32_t>(frames_.size() - 1));
}

bool Search::enter(const Node& node, Aim aim, jvm::TypeId to_throw, uint32_t events_before) {
  const uint32_t caller = state_.frame;
  if (frame().depth >= kDeepestStack) return false;
  push(node.callee, aim, state_.node, to_throw, events_before);
  const Frame& callee = frame();
  const Frame& parent = frames_[caller];

  int64_t recursions = 0;
  if ((callee.callers >> node.callee.value % 64 & 1U) != 0) {
    for (uint32_t at = caller; at != kNone; at = frames_[at].parent)
      recursions += frames_[at].id == node.callee ? 1 : 0;
  }
  if (recursions > 2 * kExactRounds) return false;
  if (recursions >= kFreeRecursion) machine_.write(callee.base, kHurryRegister, {0, 1});
  machine_.pass(recursions <= kExactRounds ? parent.graph->arguments(node) : std::span<const Operand>(),
                parent.base, *callee.graph, callee.base);
  if (recursions > kExactRounds) machine_.clobber(~jvm::SlotMask{0});
  return guide()[0] < kNever;
}

// Whether a callee that could log nothing still has a say in what follows.
bool Search::must_enter(const Node& node) {
  const Distances::Totals& totals = distances_.totals(node.callee);
  if (node.result != jvm::kNoRegister)
    return totals.statements <= kTinyReach && graphs_[node.callee].nodes.size() <= kTinyGraph;
  if (!totals.checks) return false;
  return std::ranges::any_of(frame().graph->arguments(node), [&](const Operand& argument) {
    return argument.reg != jvm::kNoRegister && machine_.highest(machine_.read(frame().base, argument)) == 0;
  });
}

// Most of a large program logs nothing most of the time. So a thrifty walk decides at a call that can be
// silent whether it is: it then either passes over the callee by its summary, or seeks an event in it.
bool Search::call_to_return(const Node& node, bool may_seek) {
  const Distances::Totals& totals = distances_.totals(node.callee);
  const bool may_be_silent =
      totals.returns < kEventCost && !node.statement && !node.forwards && frame().wrapped == kNone;
  if (!may_be_silent) return enter(node, {});
  if (!is_over_budget()) {
    const bool courts_seeds = request_.goal == Goal::kNatural && failure_weight_ != 0 && totals.seed < kNever;
    if (!is_thrifty_ || courts_seeds || must_enter(node)) return enter(node, {});
    const uint32_t percent = out_->events.size() < wanted_events_ ? kEagerPercent : kSatedPercent;
    if (may_seek && totals.event < kStopCost &&
        dice_.below(100 * (kNearEvent + totals.event)) < percent * kNearEvent) {
      remember_choice(kSoughtInside);
      return enter(node, {Aim::Kind::kEvent}, {}, static_cast<uint32_t>(out_->events.size()));
    }
  }
  if (totals.writes != 0) machine_.clobber(totals.writes);
  if (node.result != jvm::kNoRegister) {
    machine_.write(frame().base, node.result,
                   machine_.unknown(graphs_.summaries()[graphs_.function_of(node.callee)].result));
  }
  state_.node = node.next;
  return true;
}

bool Search::leave_early() {
  machine_.clobber(distances_.totals(frame().id).writes);
  return leave({jvm::kNoRegister});
}

bool Search::call_to_find(const Node& node) {
  const Aim wanted = aim();
  if (node.kind != NodeKind::kCall) return false;
  if (wanted.kind == Aim::Kind::kNode) {
    const uint32_t hop = frame().hop + 1;
    return enter(node,
                 hop < route_.size() ? Aim{Aim::Kind::kNode, route_[hop].node} : Aim{Aim::Kind::kForward});
  }
  const bool is_here = node.statement && distances_.is_enabled(node.statement) &&
                       distances_.is_seed(node.statement) == (wanted.kind == Aim::Kind::kSeed);
  return enter(node, is_here ? Aim{Aim::Kind::kForward} : wanted, {}, frame().events_before);
}

bool Search::raise(const Node& node, const Raise& raise) {
  const jvm::Types& types = calls_.types();
  jvm::TypeId type = raise.as;
  // On its way out it must also be what a caller is waiting for.
  const jvm::TypeId awaited = aim().kind == Aim::Kind::kThrow ? frame().to_throw : jvm::TypeId();
  const bool leaves = raise.handler == kNoNode || frame().graph->nodes[raise.handler].rethrows;
  if (awaited && leaves &&
      (raise.thrown.type ? !raise.thrown.is_exact && types.is_caught_by(awaited, type) : !raise.is_awaited))
    type = awaited;
  const bool is_replaced =
      request_.latitude >= Latitude::kOutsideCaller && aim().seeks() && node.kind == NodeKind::kCall &&
      graphs_.summaries()[graphs_.function_of(node.callee)].uses_outside && dice_.percent(50);
  if (raise.source != Raise::kNoIndex && !is_replaced)
    return enter(node, {Aim::Kind::kThrow, raise.thrown.type ? type.value : jvm::TypeId::kNone}, type);
  return fail({type, raise.thrown.is_exact}, node);
}

bool Search::fail(jvm::Thrown thrown, const Node& node) {
  const bool wraps = node.kind == NodeKind::kThrow && frame().graph->throw_sites[node.ref].wraps;
  failures_.push_back({thrown.type, state_.frame, &node, wraps ? exception_in_hand(state_.frame) : kNone});
  return unwind(machine_.new_exception(thrown, static_cast<uint32_t>(failures_.size() - 1)));
}

bool Search::unwind(Value exception) {
  const uint32_t tag = machine_.tag_of(exception);
  if (tag == kNone) return false;
  const jvm::TypeId type = failures_[tag].type;
  for (;;) {
    const Frame& current = frame();
    for (const NodeHandler& handler : current.graph->handlers(current.graph->nodes[state_.node])) {
      if (!calls_.types().is_caught_by(type, handler.type)) continue;
      machine_.write(current.base, kCaughtRegister, exception);
      state_.node = handler.node;
      return guide()[handler.node] < (request_.goal == Goal::kNormal ? kSeedCost : kNever);
    }
    unwound_.push_back(state_.frame);
    if (current.parent == kNone) return finish();
    if (current.call == kNoNode ||
        frames_[current.parent].graph->nodes[current.call].kind == NodeKind::kFirstUse)
      return false;
    state_.node = current.call;
    focus(current.parent);
  }
}

bool Search::leave(const Operand& result) {
  const Frame& callee = frame();
  if (callee.parent == kNone) {
    state_.frame = kNone;
    return finish();
  }
  focus(callee.parent);
  state_.node = 0;
  if (callee.call == kNoNode) return true;
  const Node& call = frame().graph->nodes[callee.call];
  if (call.result != jvm::kNoRegister) {
    const bool is_given = result.reg != jvm::kNoRegister;
    machine_.write(frame().base, call.result,
                   is_given ? machine_.read(callee.base, result)
                            : machine_.unknown(graphs_.summaries()[callee.graph->function].result));
  }
  state_.node = call.next;
  return call.next != kNoNode && guide()[call.next] < kNever;
}

// Only a sequence that starts with the process sees classes being initialised.
bool Search::initialize(GraphId id, NodeIndex call) {
  if (!from_main_ || std::ranges::find(initialized_, id) != initialized_.end()) return false;
  initialized_.push_back(id);
  if (distances_.totals(id).returns >= (request_.goal == Goal::kNatural ? kNever : kSeedCost)) return false;
  push(id, {}, call);
  return true;
}

bool Search::finish() {
  state_.finished = state_.found && (request_.goal != Goal::kAnomalous || state_.cause != kNone);
  // With nothing sought, a walk that logged nothing is simply made again.
  if (!state_.finished && !frames_.front().aim.seeks()) choices_.clear();
  return state_.finished;
}

}  // namespace logwright::logmap
