#include "logmap/walk/guidance.h"

#include <array>
#include <numeric>

#include "base/hash.h"
#include "logmap/flow/entries.h"
#include "logmap/walk/routes.h"

namespace logwright::logmap {
namespace {

// Cohen's size estimator ("Size-estimation framework with applications to transitive closure", 1997): give
// each statement some random ranks, and the least ranks that a graph reaches tell how many it reaches.
std::vector<uint32_t> estimate_reach(const Distances& distances) {
  using Ranks = std::array<uint32_t, 16>;
  const FlowGraphs& graphs = distances.graphs();
  Ranks none;
  none.fill(UINT32_MAX);
  std::vector<Ranks> least(graphs.size(), none);
  for (const StatementId id : graphs.pruning().statements.ids()) {
    if (!distances.is_enabled(id)) continue;
    for (const Place place : graphs.places_of(id)) {
      Ranks& ranks = least[place.graph.value];
      for (std::size_t at = 0; at < ranks.size(); ++at)
        ranks[at] = std::min<uint32_t>(ranks[at], mix_hash(id.value, at) >> 33);
    }
  }
  std::vector<uint32_t> order(graphs.size());
  std::iota(order.begin(), order.end(), 0);
  solve_fixpoint(order, graphs.callers(), [&](uint32_t id) {
    const Ranks before = least[id];
    for (const uint32_t callee : graphs.callees()[id]) {
      std::ranges::transform(least[id], least[callee], least[id].begin(),
                             [](uint32_t a, uint32_t b) { return std::min(a, b); });
    }
    return before != least[id];
  });
  // The least of n uniform ranks is 1 / (n + 1) of the range on average.
  std::vector<uint32_t> counts;
  for (const Ranks& ranks : least) {
    const uint64_t total = std::accumulate(ranks.begin(), ranks.end(), uint64_t{1});
    counts.push_back(ranks == none ? 0 : std::max<uint64_t>((uint64_t{ranks.size()} << 31) / total, 2) - 1);
  }
  return counts;
}

}  // namespace

Guidance::Guidance(const FlowMap& map, const Scenario& scenario)
    : map_(map),
      distances_(std::make_unique<Distances>(map.graphs(), scenario)),
      reach_(estimate_reach(*distances_)) {
  const FlowGraphs& graphs = map.graphs();
  const auto allowed = [&](jvm::MethodId method) {
    return !scenario.may_start || scenario.may_start(method);
  };
  const auto callable = [&](jvm::MethodId method) {
    return map.program().is_own(method) && is_callable_from_outside(map.program(), method) && allowed(method);
  };
  std::vector<Entry> entries;
  std::ranges::copy_if(map.entries(), std::back_inserter(entries),
                       [&](const Entry& entry) { return allowed(entry.method); });
  if (scenario.may_start) complete_entries(graphs, callable, entries);
  // A private method is a start only if it was asked for with nothing around it.
  if (scenario.may_start && entries.empty()) complete_entries(graphs, allowed, entries);
  for (const Entry& entry : entries) {
    Start start = start_at(entry.method);
    start.kind = entry.kind;
    if (start.statements > 0) starts_.push_back(start);
  }

  std::vector<bool> from_outside(graphs.size());
  for (const GraphId id : graphs.ids()) {
    const jvm::MethodId method = map.calls().method(graphs.function_of(id));
    from_outside[id.value] = method && map.is_kept(method) && callable(method);
  }
  routes_ = std::make_unique<Routes>(*distances_, starts_, std::move(from_outside));
}

Guidance::~Guidance() = default;

bool Guidance::is_enabled(StatementId statement) const { return distances_->is_enabled(statement); }

bool Guidance::is_seed(StatementId statement) const { return distances_->is_seed(statement); }

Start Guidance::start_at(jvm::MethodId method) const {
  Start start{{method}};
  const auto entry = std::ranges::lower_bound(map_.entries(), method, {}, &Entry::method);
  if (entry != map_.entries().end() && entry->method == method) start.kind = entry->kind;
  if (const GraphId id = map_.graphs().of(method)) {
    start.normal = distances_->totals(id).event < kSeedCost;
    start.anomalous = distances_->totals(id).seed < kNever;
    start.statements = reach_[id.value];
  }
  return start;
}

}  // namespace logwright::logmap
