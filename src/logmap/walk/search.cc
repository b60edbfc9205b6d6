#include "logmap/walk/search.h"

#include "logmap/walk/walker.h"

namespace logwright::logmap {
namespace {

// Past this many nodes an attempt is given up.
constexpr uint32_t kMostSteps = 6000;
constexpr uint32_t kStepsPerCheck = 128;
// From an entry that reaches no more statements than this, every call is walked, unless that takes long.
constexpr uint32_t kSmallReach = 150;

}  // namespace

Walker::Walker(const Guidance& guidance) : search_(std::make_unique<Search>(guidance)) {}
Walker::Walker(Walker&&) noexcept = default;
Walker::~Walker() = default;

bool Walker::walk(const Request& request, Walk& out) { return search_->walk(request, out); }

Search::Search(const Guidance& guidance)
    : distances_(guidance.distances()),
      routes_(guidance.routes()),
      graphs_(distances_.graphs()),
      calls_(graphs_.pruning().calls),
      machine_(calls_.types()),
      decisions_(calls_, machine_) {}

bool Search::walk(const Request& request, Walk& out) {
  request_ = request;
  out_ = &out;
  dice_ = Dice(request.seed);
  if (request.target ? !distances_.is_enabled(request.target) : !request.entry) return false;
  if (request.entry && !graphs_.of(request.entry)) return false;
  for (uint32_t attempt = 0; attempt < request.attempts; ++attempt) {
    if (!start(attempt) || !run()) continue;
    write_result();
    return true;
  }
  return false;
}

bool Search::start(uint32_t attempt) {
  GraphId entry = request_.entry ? graphs_.of(request_.entry) : GraphId();
  Aim aim;

  if (request_.target) {
    if (!routes_.pick(request_, attempt, dice_, route_)) return false;
    entry = route_.front().graph;
    aim = {Aim::Kind::kNode, route_.front().node};

  } else if (request_.goal != Goal::kNatural || attempt >= request_.attempts / 2) {
    const bool has_event = distances_.totals(entry).event < kNever && attempt % 2 == 0;
    const bool wants_seed = request_.goal == Goal::kNatural
                                ? !has_event && distances_.totals(entry).seed < kNever
                                : request_.goal == Goal::kAnomalous;
    aim = {wants_seed ? Aim::Kind::kSeed : Aim::Kind::kEvent};
  }
  // Lengths spread evenly over the powers of two up to the budget.
  wanted_events_ = (request_.max_events >> dice_.below(4)) * (8 + dice_.below(8)) / 16;

  const jvm::Program& program = calls_.program();
  out_->entry = calls_.method(graphs_.function_of(entry));
  from_main_ = is_main(program[out_->entry]);
  is_thrifty_ = distances_.totals(entry).statements > kSmallReach;
  // Most walks meet no failure that they can avoid, some meet a few, and some court them.
  const uint32_t temper = dice_.below(is_thrifty_ && request_.goal != Goal::kNatural ? 400 : 100);
  failure_weight_ = temper < 10 ? kPlainWeight / 2 : temper < 25 ? kPlainWeight / 32 : 0;
  if (request_.target && request_.goal == Goal::kAnomalous) {
    failure_weight_ = attempt < 3 || distances_.is_seed(request_.target) ? 0 : kPlainWeight / 2;
  }
  const bool raises_level = request_.target && request_.latitude >= Latitude::kHigherLevel &&
                            !distances_.has_threshold() &&
                            (request_.latitude == Latitude::kHigherLevel || attempt % 2 == 1);
  lowest_level_ = raises_level
                      ? std::min(graphs_.pruning().statements[request_.target].level(), logging::Level::kInfo)
                      : logging::Level::kTrace;
  machine_.reset(request_.latitude >= Latitude::kOtherThreads ? Machine::Fields::kUnstable
                 : from_main_                                 ? Machine::Fields::kAsAtStart
                                                              : Machine::Fields::kUnknown);
  out_->events.clear();
  out_->spawns.clear();
  frames_.clear();
  failures_.clear();
  unwound_.clear();
  initialized_.clear();
  choices_.clear();
  backtracks_ = 0;
  blamed_ = kNone;
  state_ = {.frame = kNone};
  push(entry, aim, kNoNode);
  machine_.pass({}, 0, *frame().graph, frame().base);
  if (guide()[0] >= (request_.goal == Goal::kNormal ? kSeedCost : kNever)) return false;
  for (jvm::ClassId owner = program[out_->entry].owner; from_main_ && owner; owner = program[owner].super) {
    const jvm::MethodId initializer = program.declared_method(owner, "<clinit>", "()V");
    if (initializer && graphs_.of(initializer)) initialize(graphs_.of(initializer), kNoNode);
  }
  return true;
}

bool Search::run() {
  while (!state_.finished) {
    const Frame& current = frame();
    const Node& node = current.graph->nodes[state_.node];
    if (++state_.steps % kStepsPerCheck == 0) {
      const std::size_t earned =
          kStepsPerEvent * std::min<std::size_t>(out_->events.size(), request_.max_events);
      if (state_.steps > kMostSteps + earned) return false;
      is_thrifty_ = is_thrifty_ || state_.steps > kStepsPerCheck + earned;
    }
    // The rest of the activation may be silent, and could emit nothing but seeds that the walk does not want.
    const bool is_over =
        may_cut_short_ && guide_[state_.node] < kEventCost && current.event_guide[state_.node] >= kSeedCost;
    if (is_over ? leave_early() : visit(node)) continue;
    if (!backtrack()) return false;
    blamed_ = kNone;
  }
  return true;
}

inline bool Search::run_steps(const Frame& frame, const Node& node) {
  for (const Step& step : frame.graph->steps(node)) {
    if (step.kind == StepKind::kGuard && distances_.guard(step.ref) != Distances::Guard::kUnknown) {
      const bool is_on = distances_.guard(step.ref) == Distances::Guard::kOn &&
                         (lowest_level_ == logging::Level::kTrace ||
                          *graphs_.pruning().statements.calls()[step.ref].level >= lowest_level_);
      machine_.write(frame.base, step.result, {0, is_on ? 1 : 0});
    } else if (!machine_.run(frame.base, step)) {
      blamed_ = machine_.blame(machine_.read(frame.base, step.a));
      return false;
    }
  }
  return true;
}

// Runs one node. False is a dead end.
inline bool Search::visit(const Node& node) {
  const Frame& current = frame();
  if (node.steps.count > 0 && !run_steps(current, node)) {
    // Code rarely means to dereference null, so only a walk that courts failure, or has no other way, does.
    const bool goes_on = failure_weight_ >= kPlainWeight / 2 || is_desperate();
    return goes_on && fail({calls_.types().null_pointer, true}, node);
  }

  switch (node.kind) {
    case NodeKind::kPass:
      break;
    case NodeKind::kLog:
      if (!emit(node.statement, state_.frame, &node)) return false;
      break;
    case NodeKind::kForward:
      if (current.wrapped == kNone) break;
      if (const Frame& first = frames_[current.wrapped];
          !emit(frames_[first.parent].graph->nodes[first.call].statement, first.parent, nullptr)) {
        return false;
      }
      break;
    case NodeKind::kSpawn:
      out_->spawns.push_back(
          {jvm::MethodId(node.ref), state_.frame, static_cast<uint32_t>(out_->events.size())});
      break;
    case NodeKind::kFirstUse:
      if (initialize(node.callee, state_.node)) return true;
      break;
    case NodeKind::kLoop:
      return end_round(node);
    case NodeKind::kReturn:
      return leave(node.a);
    case NodeKind::kRethrow:
      return unwind(machine_.read(current.base, node.a));
    case NodeKind::kExit:
      return finish();
    case NodeKind::kBranch:
    case NodeKind::kChoice:
      return branch(node);
    case NodeKind::kRisk:
    case NodeKind::kCall: {
      // A calm walk goes straight on where that is the best move, and no other leads to what it seeks.
      if (node.next == kNoNode || node.tests ||
          (failure_weight_ != 0 && (!is_thrifty_ || dice_.below(4) == 0)))
        return choose(0);
      const bool is_call = node.kind == NodeKind::kCall;
      const Cost* costs = guide();
      if (sum(is_call ? distances_.return_cost(node) : 0, costs[node.next]) != costs[state_.node])
        return choose(0);
      if (aim().seeks() && !(is_thrifty_ && aim().kind == Aim::Kind::kEvent) &&
          (node.handlers.count > 0 || (is_call && aim().kind != Aim::Kind::kNode)))
        return choose(0);
      if (is_call) return call_to_return(node, true);
      break;
    }
    default:
      return choose(0);
  }
  state_.node = node.next;
  return true;
}

bool Search::emit(StatementId statement, uint32_t holder, const Node* node) {
  if (!distances_.is_enabled(statement)) return true;
  if (lowest_level_ != logging::Level::kTrace &&
      graphs_.pruning().statements[statement].level() < lowest_level_)
    return true;
  const bool is_seed = distances_.is_seed(statement);
  if (is_seed && request_.goal == Goal::kNormal) return false;
  if (is_seed && state_.cause == kNone) state_.cause = static_cast<uint32_t>(out_->events.size());
  if (request_.target) {
    state_.found = state_.found || statement == request_.target;
  } else {
    state_.found = state_.found || is_seed || frames_.front().aim.kind != Aim::Kind::kSeed;
  }
  state_.steps_at_event = state_.steps;
  const auto iteration = static_cast<uint32_t>(machine_.number(frames_[holder].base, kRoundsRegister));
  out_->events.push_back({statement, holder, iteration, exception_in_hand(holder),
                          node != nullptr && node->cases.count > 0 ? message_of(*node) : kNone});
  focus(state_.frame);
  return true;
}

bool Search::end_round(const Node& node) {
  constexpr uint32_t kStopPercent = 35;
  const uint32_t base = frame().base;
  const Loop& loop = frame().graph->loops[node.ref];
  const int64_t rounds = machine_.number(base, loop.counter) + 1;
  const bool is_spent = rounds > kExactRounds + 4;
  if (!loop.ends && state_.found && (aim().kind == Aim::Kind::kLeave || aim().kind == Aim::Kind::kStop)) {
    const Cost onward = guide()[loop.head];
    const bool is_endless = onward >= kStopCost;
    if (is_spent || onward >= kSeedCost || (is_endless && (is_hurried() || dice_.percent(kStopPercent))))
      return finish();
  }
  if (is_spent) return false;

  machine_.write(base, loop.counter, {0, rounds});
  machine_.write(base, kRoundsRegister, {0, machine_.number(base, kRoundsRegister) + 1});
  for (const jvm::Register counter : loop.inner_counters) machine_.write(base, counter, {});
  machine_.clobber(~jvm::SlotMask{0});
  const bool is_idle =
      is_thrifty_ && state_.steps - state_.steps_at_event > kStepsPerEvent && !request_.target;
  if (rounds > kExactRounds || state_.steps > kStepBudget || is_idle) {
    for (const jvm::Register reg : loop.changed) machine_.write(base, reg, machine_.unknown({}));
    machine_.write(base, kHurryRegister, {0, 1});
  }
  state_.node = loop.head;
  return true;
}

}  // namespace logwright::logmap
