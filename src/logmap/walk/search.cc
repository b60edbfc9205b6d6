#include "logmap/walk/search.h"

#include "logmap/walk/walker.h"

namespace logwright::logmap {
namespace {

constexpr uint32_t kMostBacktracks = 24;
// An anomalous walk takes a second seed that the distances do not force only after this many.
constexpr uint32_t kBacktracksBeforeSeed = 6;
// Past the first a walk takes the shortest way out, and past the second it is given up.
constexpr uint32_t kStepBudget = 1500;
constexpr uint32_t kStepsPerEvent = 50;
constexpr uint32_t kMostSteps = 8 * kStepBudget;

constexpr uint32_t kPlainWeight = 64;
// While a sequence is short, a side with something to log is this much likelier.
constexpr uint32_t kEagerness = 6;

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
  // Most walks meet no failure that they can avoid, some meet a few, and some court them.
  const uint32_t temper = dice_.below(100);
  failure_weight_ = temper < 75 ? 0 : temper < 90 ? kPlainWeight / 32 : kPlainWeight / 2;
  if (request_.target) {
    if (!routes_.pick(request_, attempt, dice_, route_)) return false;
    entry = route_.front().graph;
    aim = {Aim::Kind::kNode, route_.front().node};
    if (request_.goal == Goal::kAnomalous) {
      failure_weight_ = attempt < 3 || distances_.is_seed(request_.target) ? 0 : kPlainWeight / 2;
    }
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
  state_ = {.frame = kNone};
  push(entry, aim, kNoNode);
  for (const Parameter& parameter : frame().graph->parameters)
    machine_.write(frame().base, parameter.reg, machine_.unknown(parameter.range));
  if (guide()[0] >= (request_.goal == Goal::kNormal ? kSeedCost : kNever)) return false;
  for (jvm::ClassId owner = program[out_->entry].owner; from_main_ && owner; owner = program[owner].super) {
    const jvm::MethodId initializer = program.declared_method(owner, "<clinit>", "()V");
    if (initializer && graphs_.of(initializer)) initialize(graphs_.of(initializer), kNoNode);
  }
  return true;
}

bool Search::run() {
  while (!state_.finished) {
    blamed_ = kNone;
    if (!visit() && !backtrack()) return false;
  }
  return true;
}

bool Search::is_over_budget() const {
  return out_->events.size() >= request_.max_events ||
         state_.steps > kStepBudget + kStepsPerEvent * out_->events.size();
}

bool Search::run_steps(const Frame& frame, const Node& node) {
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
bool Search::visit() {
  const Frame& current = frame();
  const Node& node = current.graph->nodes[state_.node];
  if (++state_.steps >
      kMostSteps + kStepsPerEvent * std::min<std::size_t>(out_->events.size(), request_.max_events)) {
    choices_.clear();
    return false;
  }
  if (!run_steps(current, node)) {
    // Code rarely means to dereference null, so only a walk that courts failure, or has no other way, does.
    const bool goes_on = failure_weight_ >= kPlainWeight / 2 || backtracks_ >= kMostBacktracks / 2;
    return goes_on && fail({calls_.types().null_pointer, true}, node);
  }
  const bool is_calm = failure_weight_ == 0 && !aim().seeks();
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
      return leave(node);
    case NodeKind::kRethrow:
      return unwind(machine_.read(current.base, node.a));
    case NodeKind::kExit:
      return finish();
    case NodeKind::kRisk:
      if (!is_calm || node.tests || node.next == kNoNode || guide()[node.next] != guide()[state_.node])
        return choose(0);
      break;
    case NodeKind::kCall: {
      const bool is_plain = is_calm && node.next != kNoNode &&
                            sum(distances_.return_cost(node), guide()[node.next]) == guide()[state_.node];
      return is_plain ? call_to_return(node) : choose(0);
    }
    default:
      return choose(0);
  }
  state_.node = node.next;
  return true;
}

// Zero keeps a move in reserve, for when the others have failed.
uint32_t Search::weight_of(const Move& move, Cost total, Cost best) const {
  const Cost extra = total - std::min(total, best);
  if (move.kind == Move::Kind::kStop) return extra == 0 ? kPlainWeight : 0;
  if (seed_part(total) > seed_part(best)) return request_.goal == Goal::kNatural ? failure_weight_ : 0;
  if (extra >= kStopCost / 2) {
    if (aim().kind == Aim::Kind::kSeed) return kPlainWeight / 2;
    return state_.cause == kNone || request_.goal == Goal::kNatural ? failure_weight_ : 0;
  }
  if (move.to == kNoNode) return kPlainWeight;
  const bool is_eager = out_->events.size() < wanted_events_ &&
                        distances_.guide(frame().id, {Aim::Kind::kEvent})[move.to] < kStopCost / 2;
  return is_eager ? kPlainWeight * kEagerness : kPlainWeight;
}

bool Search::choose(uint64_t tried) {
  const Frame& current = frame();
  const Cost* costs = guide();
  const Cost best = costs[state_.node];
  Cost limit = request_.goal == Goal::kNormal ? kSeedCost : kNever;
  if (request_.goal == Goal::kAnomalous && backtracks_ < kBacktracksBeforeSeed)
    limit = std::min(limit, seed_part(best) + kSeedCost);

  decisions_.look_at(*current.graph, current.graph->nodes[state_.node], current.base);
  options_.clear();
  uint32_t number = 0;
  bool is_blocked = false;
  bool is_put_off = false;
  distances_.for_each_move({current.id, state_.node}, aim(), [&](const Move& move) {
    const Cost total = move.to == kNoNode ? move.cost : sum(move.cost, costs[move.to]);
    if ((tried >> (number++ % 64) & 1U) != 0 || total >= kNever) return;
    if (total >= limit) {
      is_put_off = request_.goal == Goal::kAnomalous;
    } else if (decisions_.allows(move)) {
      options_.push_back({move, (number - 1) % 64, 0, total});
    } else {
      is_blocked = true;
    }
  });
  if (options_.empty()) {
    if (is_blocked) blamed_ = decisions_.blame();
    if (!is_put_off || (!choices_.empty() && blamed_ != kNone)) return false;
    backtracks_ = kBacktracksBeforeSeed;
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
    const auto size = [](const auto& table) { return static_cast<uint32_t>(table.size()); };
    machine_.set_blame(size(choices_));
    choices_.push_back({state_, machine_.checkpoint(), size(frames_), size(out_->events), size(out_->spawns),
                        size(failures_), size(unwound_), size(initialized_),
                        tried | uint64_t{1} << chosen->number});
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
      if (node.kind == NodeKind::kCall) return call_to_return(node);
      state_.node = move.to;
      return true;
  }
}

bool Search::backtrack() {
  while (!choices_.empty() && ++backtracks_ <= kMostBacktracks) {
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
    blamed_ = kNone;
    if (choose(choice.tried)) return true;
  }
  return false;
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
  out_->events.push_back(
      {statement, holder, iteration, exception_in_hand(holder), node != nullptr ? message_of(*node) : kNone});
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
  if (rounds > kExactRounds || state_.steps > kStepBudget) {
    for (const jvm::Register reg : loop.changed) machine_.write(base, reg, machine_.unknown({}));
    machine_.write(base, kHurryRegister, {0, 1});
  }
  state_.node = loop.head;
  return true;
}

}  // namespace logwright::logmap
