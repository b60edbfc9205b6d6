#include "logmap/walk/search.h"

namespace logwright::logmap {
namespace {

constexpr uint32_t kDeepestStack = 256;
// A recursion takes the shortest way out once it is this deep.
constexpr int64_t kFreeRecursion = 3;
// After this many nodes with no event, callees that could add none are passed over by their summaries.
constexpr uint32_t kQuietSteps = 100;

}  // namespace

void Search::push(GraphId id, Aim aim, NodeIndex call, jvm::TypeId to_throw) {
  const FlowGraph& graph = graphs_[id];
  Frame next{.graph = &graph,
             .id = id,
             .base = machine_.add_registers(graph.register_count),
             .parent = state_.frame,
             .call = call,
             .aim = aim,
             .then = aim.seeks() ? Aim() : aim,
             .to_throw = to_throw};
  if (state_.frame != kNone) {
    const Frame& parent = frame();
    next.hop = parent.hop + 1;
    next.depth = parent.depth + 1;
    next.callers = parent.callers | uint64_t{1} << parent.id.value % 64;
    next.call_iteration = static_cast<uint32_t>(machine_.number(parent.base, kRoundsRegister));
    // If a seed would follow its return, the callee had better not return.
    if (aim.seeks() && distances_.totals(id).stops < kSeedCost) {
      const NodeIndex after = parent.graph->nodes[call].next;
      if (after != kNoNode && parent.then_guide[after] >= kSeedCost) next.then = {Aim::Kind::kStop};
    }
  }
  next.guide = distances_.guide(id, aim);
  next.then_guide = aim.seeks() ? distances_.guide(id, next.then) : next.guide;
  state_.frame = static_cast<uint32_t>(frames_.size());
  state_.node = 0;
  frames_.push_back(next);
}

bool Search::enter(const Node& node, Aim aim, jvm::TypeId to_throw) {
  const uint32_t caller = state_.frame;
  if (frames_[caller].depth >= kDeepestStack) return false;
  push(node.callee, aim, state_.node, to_throw);
  Frame& callee = frame();
  const Frame& parent = frames_[caller];
  if (node.statement) callee.wrapped = state_.frame;
  if (node.forwards || calls_.dispatch(parent.graph->function) != nullptr) callee.wrapped = parent.wrapped;

  int64_t recursions = 0;
  if ((callee.callers >> node.callee.value % 64 & 1U) != 0) {
    for (uint32_t at = caller; at != kNone; at = frames_[at].parent)
      recursions += frames_[at].id == node.callee ? 1 : 0;
  }
  if (recursions > 2 * kExactRounds) return false;
  if (recursions >= kFreeRecursion) machine_.write(callee.base, kHurryRegister, {0, 1});
  const std::span<const Operand> arguments = parent.graph->arguments(node);
  for (const Parameter& parameter : callee.graph->parameters) {
    const bool is_given = recursions <= kExactRounds && parameter.index < arguments.size() &&
                          arguments[parameter.index].reg != jvm::kNoRegister;
    machine_.write(callee.base, parameter.reg,
                   is_given ? machine_.read(parent.base, arguments[parameter.index])
                            : machine_.unknown(parameter.range));
  }
  if (recursions > kExactRounds) machine_.clobber(~jvm::SlotMask{0});
  return guide()[0] < kNever;
}

bool Search::call_to_return(const Node& node) {
  const Distances::Totals& totals = distances_.totals(node.callee);
  const bool is_mute =
      totals.event >= kSeedCost && (request_.goal != Goal::kNatural || totals.seed >= kNever);
  const bool may_skip =
      totals.returns < kEventCost && !node.statement && !node.forwards && frame().wrapped == kNone;
  if (!may_skip || !((is_mute && state_.steps - state_.steps_at_event > kQuietSteps) || is_over_budget()))
    return enter(node, {});

  const jvm::Summary& summary = graphs_.summaries()[graphs_.function_of(node.callee)];
  if (summary.writes != 0) machine_.clobber(summary.writes);
  if (node.result != jvm::kNoRegister)
    machine_.write(frame().base, node.result, machine_.unknown(summary.result));
  state_.node = node.next;
  return true;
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
  return enter(node, is_here ? Aim{Aim::Kind::kForward} : wanted);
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
  if (raise.source != Raise::kNoIndex)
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
    state_.frame = current.parent;
  }
}

bool Search::leave(const Node& node) {
  const Frame& callee = frame();
  state_.frame = callee.parent;
  if (callee.parent == kNone) return finish();
  state_.node = 0;
  if (callee.call == kNoNode) return true;
  const Node& call = frame().graph->nodes[callee.call];
  if (call.result != jvm::kNoRegister) {
    const bool is_given = node.a.reg != jvm::kNoRegister;
    machine_.write(frame().base, call.result,
                   is_given ? machine_.read(callee.base, node.a)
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
