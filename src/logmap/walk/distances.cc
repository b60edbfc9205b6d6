#include "logmap/walk/distances.h"

#include <array>
#include <numeric>

#include "base/hash.h"
#include "base/parallel.h"
#include "jvm/descriptor.h"

namespace logwright::logmap {

Distances::Distances(const FlowGraphs& graphs, const Scenario& scenario)
    : graphs_(graphs),
      types_(graphs.pruning().calls.types()),
      has_threshold_(static_cast<bool>(scenario.threshold)),
      totals_(graphs.size()),
      from_entry_(graphs.node_count()),
      to_leave_(graphs.node_count()),
      to_event_(graphs.node_count()),
      to_seed_(graphs.node_count()),
      rare_guides_(graphs.size()) {
  read_levels(scenario);
  estimate_reach();
  for (const GraphId id : graphs.ids()) {
    const jvm::FunctionId function = graphs.function_of(id);
    totals_[id].writes = graphs.summaries()[function].writes;
    totals_[id].is_kept = graphs.pruning()[function].is_kept;
    totals_[id].checks = graphs.pruning()[function].checks;
    totals_[id].first_throw = static_cast<uint32_t>(throw_costs_.size());
    throw_costs_.resize(throw_costs_.size() + graphs.summaries()[graphs[id].function].throws.size(), kNever);
  }
  std::vector<uint32_t> order(graphs.size());
  std::iota(order.begin(), order.end(), 0);
  solve_fixpoint(order, graphs.callers(), [&](uint32_t id) { return update_totals(GraphId(id)); });
  parallel_for(graphs.size(),
               [&](std::size_t id) { fill(GraphId(id), {}, &to_leave_[graphs[GraphId(id)].first_node]); });
  parallel_for(2, [&](std::size_t of_seeds) {
    solve_fixpoint(order, graphs.callers(), [&](uint32_t index) {
      const GraphId id(index);
      Cost* costs = &(of_seeds != 0 ? to_seed_ : to_event_)[graphs[id].first_node];
      fill(id, {of_seeds != 0 ? Aim::Kind::kSeed : Aim::Kind::kEvent}, costs);
      return std::exchange(of_seeds != 0 ? totals_[id].seed : totals_[id].event, costs[0]) != costs[0];
    });
  });
}

Distances::~Distances() {
  for (RareGuide* guide : rare_guides_) {
    while (guide != nullptr) delete std::exchange(guide, guide->next);
  }
}

// A guard asks about the logger of the statements beside it, or else about that of its class.
void Distances::read_levels(const Scenario& scenario) {
  const Statements& statements = graphs_.pruning().statements;
  const auto lowest = [&](std::string_view logger) {
    return has_threshold_ ? scenario.threshold(logger) : logging::Level::kTrace;
  };
  for (const StatementId id : statements.ids()) {
    const bool is_seed = !scenario.seeds.empty() && scenario.seeds[id];
    emit_costs_.push_back(statements[id].level() < lowest(statements[id].logger) ? 0
                          : is_seed                                              ? kSeedCost
                                                                                 : kEventCost);
  }
  guards_.assign(statements.calls().size(), Guard::kUnknown);
  for (std::size_t index = 0; index < guards_.size(); ++index) {
    const LogCall& call = statements.calls()[index];
    if (call.kind != LogCall::Kind::kGuard || !call.level) continue;
    const std::span<const LogCall> beside = statements.calls_in(call.location.method);
    const auto guarded = std::ranges::find_if(
        beside, [&](const LogCall& other) { return other.statement && other.location > call.location; });
    const std::string logger =
        guarded != beside.end()
            ? statements[guarded->statement].logger
            : jvm::java_class_name(graphs_.pruning().calls.program().class_of(call.location.method).name);
    guards_[index] = *call.level >= lowest(logger) ? Guard::kOn : Guard::kOff;
  }
}

// Cohen's size estimator ("Size-estimation framework with applications to transitive closure", 1997): give
// each statement some random ranks, and the least ranks that a graph reaches tell how many it reaches.
void Distances::estimate_reach() {
  using Ranks = std::array<uint32_t, 16>;
  Ranks none;
  none.fill(UINT32_MAX);
  std::vector<Ranks> least(graphs_.size(), none);
  for (const StatementId id : graphs_.pruning().statements.ids()) {
    if (!is_enabled(id)) continue;
    for (const Place place : graphs_.places_of(id)) {
      Ranks& ranks = least[place.graph.value];
      for (std::size_t at = 0; at < ranks.size(); ++at)
        ranks[at] = std::min<uint32_t>(ranks[at], mix_hash(id.value, at) >> 33);
    }
  }
  std::vector<uint32_t> order(graphs_.size());
  std::iota(order.begin(), order.end(), 0);
  solve_fixpoint(order, graphs_.callers(), [&](uint32_t id) {
    const Ranks before = least[id];
    for (const uint32_t callee : graphs_.callees()[id]) {
      std::ranges::transform(least[id], least[callee], least[id].begin(),
                             [](uint32_t a, uint32_t b) { return std::min(a, b); });
    }
    return before != least[id];
  });
  // The least of n uniform ranks is 1 / (n + 1) of the range on average.
  for (const GraphId id : graphs_.ids()) {
    const Ranks& ranks = least[id.value];
    const uint64_t total = std::accumulate(ranks.begin(), ranks.end(), uint64_t{1});
    totals_[id].statements =
        ranks == none ? 0 : std::max<uint64_t>((uint64_t{ranks.size()} << 31) / total, 2) - 1;
  }
}

Cost Distances::seeds_after(Place place) const {
  const Node& call = graphs_[place];
  if (call.next == kNoNode || totals_[call.callee].returns >= kNever) return 0;
  return seed_part(std::min(guide(place.graph, {})[call.next], totals_[call.callee].stops));
}

Cost Distances::arrival_cost(Place place, const Node& node, Aim aim) const {
  if (aim.kind == Aim::Kind::kNode) return place.node == aim.key ? 0 : kNever;
  if (aim.kind == Aim::Kind::kForward) {
    const bool dispatches = node.kind == NodeKind::kCall &&
                            graphs_.pruning().calls.dispatch(graphs_.function_of(place.graph)) != nullptr;
    return node.kind == NodeKind::kForward || node.forwards || dispatches ? 0 : kNever;
  }
  const bool wants_seed = aim.kind == Aim::Kind::kSeed;
  if (node.statement && is_enabled(node.statement) && is_seed(node.statement) == wants_seed) {
    return node.next == kNoNode ? 0 : seed_part(guide(place.graph, {})[node.next]);
  }
  if (node.kind != NodeKind::kCall) return kNever;
  const Cost inside = wants_seed ? totals_[node.callee].seed : totals_[node.callee].event;
  return inside >= kNever ? kNever : sum(inside + 1, seeds_after(place));
}

Cost Distances::raise_cost(const FlowGraph& graph, const Node& node, const Raise& raise, Aim aim) const {
  const bool again = node.kind == NodeKind::kRethrow;
  Cost cost = again ? 0 : raise.is_doubtful ? kDoubtfulCost : kThrowCost;
  if (raise.source != Raise::kNoIndex)
    cost = sum(throw_costs_[totals_[node.callee].first_throw + raise.source], 1 + wrapped_cost(node));
  const bool leaves = raise.handler == kNoNode;
  if (aim.kind == Aim::Kind::kAnything) return cost;
  if (aim.kind == Aim::Kind::kThrow && (leaves || graph.nodes[raise.handler].rethrows)) {
    return may_be(types_, raise.thrown, jvm::TypeId(aim.key)) ? cost : kNever;
  }
  if (leaves) return aim.kind == Aim::Kind::kLeave && (raise.is_awaited || again) ? cost : kNever;
  // Nothing else may run what a `finally` does only after a failure.
  return raise.is_awaited || again ? cost : aim.kind == Aim::Kind::kNode ? sum(cost, kThrowCost) : kNever;
}

// No edge back to a loop's head can shorten the way from the entry, so one pass is enough.
bool Distances::update_totals(GraphId id) {
  const FlowGraph& graph = graphs_[id];
  Totals& totals = totals_[id];
  Cost* from_entry = &from_entry_[graph.first_node];
  std::fill_n(from_entry, graph.nodes.size(), kNever);
  from_entry[0] = 0;
  bool changed = false;
  const auto lower = [&](Cost& known, Cost cost) {
    changed = changed || cost < known;
    known = std::min(known, cost);
  };
  std::vector<std::pair<const Raise*, Cost>> caught;
  for (NodeIndex index = 0; index < graph.nodes.size(); ++index) {
    if (from_entry[index] >= kNever) continue;
    const Node& node = graph.nodes[index];
    for_each_move({id, index}, {Aim::Kind::kAnything}, [&](const Move& move) {
      Cost cost = sum(from_entry[index], move.cost);
      if (move.kind == Move::Kind::kRaise) {
        const Raise& raise = graph.raises(node)[move.index];
        if (node.kind == NodeKind::kRethrow) {
          // It costs what it cost to bring this very type to the handler.
          Cost arrival = kNever;
          for (const auto& [earlier, total] : caught) {
            if (earlier->handler == node.ref && may_be(types_, earlier->thrown, raise.thrown.type))
              arrival = std::min(arrival, total);
          }
          cost = sum(arrival, from_entry[index] - std::min(from_entry[index], from_entry[node.ref]));
        }
        if (raise.sink != Raise::kNoIndex) lower(throw_costs_[totals.first_throw + raise.sink], cost);
        if (move.to != kNoNode && graph.nodes[move.to].rethrows) caught.emplace_back(&raise, cost);
      } else if (move.to == kNoNode) {
        lower(move.kind == Move::Kind::kStop ? totals.stops : totals.returns, cost);
      }
      if (move.to != kNoNode) from_entry[move.to] = std::min(from_entry[move.to], cost);
    });
  }
  return changed;
}

void Distances::fill(GraphId id, Aim aim, Cost* costs) const {
  const FlowGraph& graph = graphs_[id];
  std::fill_n(costs, graph.nodes.size(), kNever);
  for (bool changed = true; changed;) {
    changed = false;
    for (auto index = static_cast<NodeIndex>(graph.nodes.size()); index-- > 0;) {
      Cost best = costs[index];
      for_each_move({id, index}, aim, [&](const Move& move) {
        best = std::min(best, move.to == kNoNode ? move.cost : sum(move.cost, costs[move.to]));
      });
      changed = changed || (best != costs[index] && !graph.loops.empty());
      costs[index] = best;
    }
  }
}

// Two threads may both add the same guide. They are equal, so either will do.
const Cost* Distances::rare_guide(GraphId id, Aim aim) const {
  std::atomic<RareGuide*>& first = rare_guides_[id.value];
  for (const RareGuide* known = first.load(); known != nullptr; known = known->next) {
    if (known->aim == aim) return known->costs.data();
  }
  auto* made = new RareGuide{aim, std::vector<Cost>(graphs_[id].nodes.size()), first.load()};
  fill(id, aim, made->costs.data());
  while (!first.compare_exchange_weak(made->next, made)) {
  }
  return made->costs.data();
}

}  // namespace logwright::logmap
