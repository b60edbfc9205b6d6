#include "logmap/walk/guidance.h"

#include <algorithm>

#include "base/parallel.h"
#include "logmap/flow/entries.h"
#include "logmap/walk/routes.h"
#include "logmap/walk/walker.h"

namespace logwright::logmap {
namespace {

void try_start(Walker& walker, Start& start) {
  constexpr uint32_t kAttempts = 16;
  Walk walk;
  start.normal = walker.walk({.goal = Goal::kNormal, .entry = start.method, .attempts = kAttempts}, walk);
  start.anomalous =
      walker.walk({.goal = Goal::kAnomalous, .entry = start.method, .attempts = kAttempts}, walk);
}

}  // namespace

Guidance::Guidance(const FlowMap& map, const Scenario& scenario)
    : map_(map), distances_(std::make_unique<Distances>(map.graphs(), scenario)) {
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
    const uint32_t statements = distances_->totals(graphs.of(entry.method)).statements;
    if (statements > 0) starts_.push_back({entry, false, false, statements});
  }

  std::vector<bool> from_outside(graphs.size());
  for (const GraphId id : graphs.ids()) {
    const jvm::MethodId method = map.calls().method(graphs.function_of(id));
    from_outside[id.value] = method && map.is_kept(method) && callable(method);
  }
  routes_ = std::make_unique<Routes>(*distances_, starts_, std::move(from_outside));

  std::vector<std::optional<Walker>> walkers(thread_count());
  parallel_for(starts_.size(), [&](std::size_t index) {
    std::optional<Walker>& walker = walkers[thread_index()];
    try_start(walker ? *walker : walker.emplace(*this), starts_[index]);
  });
}

Guidance::~Guidance() = default;

bool Guidance::is_enabled(StatementId statement) const { return distances_->is_enabled(statement); }

bool Guidance::is_seed(StatementId statement) const { return distances_->is_seed(statement); }

Start Guidance::start_at(jvm::MethodId method) const {
  const auto known = std::ranges::lower_bound(starts_, method, {}, &Entry::method);
  if (known != starts_.end() && known->method == method) return *known;
  Start start{{method}};
  const auto entry = std::ranges::lower_bound(map_.entries(), method, {}, &Entry::method);
  if (entry != map_.entries().end() && entry->method == method) start.kind = entry->kind;
  if (const GraphId id = map_.graphs().of(method)) {
    start.normal = distances_->totals(id).event < kSeedCost;
    start.anomalous = distances_->totals(id).seed < kNever;
    start.statements = distances_->totals(id).statements;
  }
  return start;
}

}  // namespace logwright::logmap
