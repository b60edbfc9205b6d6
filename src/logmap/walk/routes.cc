#include "logmap/walk/routes.h"

#include <absl/container/flat_hash_map.h>

#include <numeric>

namespace logwright::logmap {
namespace {

constexpr std::size_t kCallersWeighed = 16;
// A longer route goes on by the cheapest calls.
constexpr std::size_t kFreeHops = 16;
constexpr std::size_t kMostHops = 120;

// Keeps one of the places that it is offered, each with a chance in proportion to its weight.
class Lottery {
 public:
  Lottery(Dice& dice, Cost best, uint32_t attempt, bool may_add_seeds)
      : dice_(dice), best_(best), is_even_(attempt % 2 == 1), may_add_seeds_(may_add_seeds && attempt >= 3) {}

  void offer(Place place, Cost cost, uint32_t favour = 1) {
    if (cost >= kNever || (seed_part(cost) > seed_part(best_) && !may_add_seeds_)) return;
    const Cost extra = cost - std::min(cost, best_);
    const uint32_t weight = favour * (is_even_             ? 1
                                      : extra >= kStopCost ? 1
                                                           : 64 / (1 + extra / (4 * kEventCost)));
    total_ += weight;
    if (dice_.below(total_) < weight) winner_ = place;
  }
  Place winner() const { return winner_; }

 private:
  Dice& dice_;
  Cost best_;
  bool is_even_;
  bool may_add_seeds_;
  uint32_t total_ = 0;
  Place winner_;
};

}  // namespace

Routes::Routes(const Distances& distances, std::span<const Start> starts, std::vector<bool> may_start)
    : distances_(distances), graphs_(distances.graphs()) {
  from_entries_.is_start.resize(graphs_.size());
  from_outside_.is_start = std::move(may_start);
  for (const Start& start : starts) {
    const uint32_t id = graphs_.of(start.method).value;
    from_entries_.is_start[id] = from_outside_.is_start[id] = true;
  }
  solve(from_entries_);
  solve(from_outside_);
}

void Routes::solve(Approach& approach) const {
  approach.costs.assign(graphs_.size(), kNever);
  approach.cheapest_calls.resize(graphs_.size());
  std::vector<uint32_t> top_down(graphs_.size());
  std::iota(top_down.rbegin(), top_down.rend(), 0);
  solve_fixpoint(top_down, graphs_.callees(), [&](uint32_t index) {
    const GraphId id(index);
    const Cost before = approach.costs[id];
    if (approach.is_start[index]) return std::exchange(approach.costs[id], 0) != 0;
    for (const Place call : graphs_.calls_of(id)) {
      const Cost cost = sum(approach.costs[call.graph], step_cost(call));
      if (cost >= approach.costs[id]) continue;
      approach.costs[id] = cost;
      approach.cheapest_calls[id] = call;
    }
    return approach.costs[id] != before;
  });
}

Cost Routes::last_cost(Place place) const {
  const Node& node = graphs_[place];
  const Cost after = node.next == kNoNode ? 0 : seed_part(distances_.guide(place.graph, {})[node.next]);
  return sum(sum(distances_.cost_to(place), after), distances_.is_seed(node.statement) ? kSeedCost : 0);
}

Cost Routes::cost_of(StatementId statement, Latitude latitude) const {
  Cost best = kNever;
  for (const Place place : graphs_.places_of(statement)) {
    best = std::min(best, sum(approach(latitude).costs[place.graph], last_cost(place)));
  }
  return best;
}

bool Routes::pick(const Request& request, uint32_t attempt, Dice& dice, Route& route) const {
  const Approach& from = approach(request.latitude);
  const jvm::CallGraph& calls = graphs_.pruning().calls;
  const bool may_add_seeds = request.goal != Goal::kNormal;
  const Cost best = request.entry ? kNever - 1 : cost_of(request.target, request.latitude);
  if (!request.entry && !may_add_seeds && best >= kSeedCost) return false;
  Lottery last(dice, best, attempt, may_add_seeds);
  for (const Place place : graphs_.places_of(request.target)) {
    last.offer(place, sum(request.entry ? 0 : from.costs[place.graph], last_cost(place)));
  }
  route.assign(1, last.winner());
  if (!route.back().graph) return false;
  if (request.entry) return climb_to(graphs_.of(request.entry), route);

  // A method that runs many lambdas runs this one only for the class that made it.
  jvm::ClassId maker;
  const auto class_of = [&](GraphId id) {
    const jvm::MethodId method = calls.method(graphs_.function_of(id));
    return method ? calls.program()[method].owner : jvm::ClassId();
  };
  while (!from.is_start[route.back().graph.value]) {
    const GraphId id = route.back().graph;
    if (route.size() > kMostHops) return false;
    if (const jvm::LambdaId lambda = calls.lambda(graphs_.function_of(id)))
      maker = calls.symbols()[lambda].host;
    if (maker == class_of(id)) maker = {};

    Lottery caller(dice, from.costs[id], attempt, may_add_seeds);
    const std::span<const Place> all = graphs_.calls_of(id);
    const std::size_t count = route.size() > kFreeHops ? 0
                              : maker                  ? all.size()
                                                       : std::min(all.size(), kCallersWeighed);
    for (std::size_t index = 0, first = dice.below(all.size()); index < count; ++index) {
      const Place call = all[(first + index) % all.size()];
      if (std::ranges::find(route, call.graph, &Place::graph) != route.end()) continue;
      caller.offer(call, sum(from.costs[call.graph], step_cost(call)),
                   maker && class_of(call.graph) == maker ? 64 : 1);
    }
    route.push_back(caller.winner().graph ? caller.winner() : from.cheapest_calls[id]);
  }
  std::ranges::reverse(route);
  return true;
}

// By the fewest calls.
bool Routes::climb_to(GraphId entry, Route& route) const {
  const Place last = route.back();
  absl::flat_hash_map<GraphId, Place> down{{last.graph, last}};
  std::vector<GraphId> pending{last.graph};
  for (std::size_t next = 0; next < pending.size() && !down.contains(entry); ++next) {
    for (const Place call : graphs_.calls_of(pending[next])) {
      if (distances_.cost_to(call) < kNever && down.emplace(call.graph, call).second)
        pending.push_back(call.graph);
    }
  }
  if (!down.contains(entry)) return false;
  route.assign(1, down[entry]);
  while (route.back().graph != last.graph) route.push_back(down[graphs_[route.back()].callee]);
  return true;
}

}  // namespace logwright::logmap
