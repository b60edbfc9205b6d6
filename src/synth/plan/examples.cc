#include "synth/plan/examples.h"

#include <algorithm>
#include <queue>

#include "base/parallel.h"
#include "logmap/walk/witness.h"
#include "synth/random.h"

namespace logwright::synth {
namespace {

constexpr int kExampleTries = 24;
// A path label may hold on few of the ways to its statement.
constexpr int kPathLabelTries = 400;

constexpr uint32_t kSessionEvents = 4;

struct Found {
  std::optional<Example> normal;
  std::optional<Example> anomalous;
  std::string_view obstacle;
};

Found find_for(StatementId statement, const logmap::Witness& witness, const labels::Labels& labels,
               const Catalogue& catalogue, Sampler& sampler) {
  if (!witness.found()) return {.obstacle = describe(witness.reach)};
  const bool depends = labels.depends_on_path(statement);
  const bool normal_possible = witness.reach == logmap::Reach::kNormal;

  Found found{.obstacle = "no sequence through it has the length asked for"};
  Example example{.request = witness.request};
  for (int attempt = 0; attempt < (depends ? kPathLabelTries : kExampleTries); ++attempt) {
    if (attempt > 0) {
      example.request = sampler.request(witness.request.goal, mix_hash(witness.request.seed, attempt));
      example.request.target = statement;
      example.request.latitude = witness.request.latitude;
      // The statements that a path label lists before this one may be seeds.
      if (depends && attempt % 2 == 0) example.request.goal = Goal::kNatural;
    }
    if (!sampler.draw(example.request, Goal::kNatural, kAnyRoom, example.walk)) continue;
    if (!catalogue.session_name().empty() && !catalogue.names_session(example.walk)) {
      found.obstacle = "no sequence through it names the session's id";
      continue;
    }
    const std::optional<labels::Cause> cause = labels.judge(example.walk);
    const auto is_own = [&](const Example& each) {
      return each.walk.events[labels.judge(each.walk)->event].statement == statement;
    };
    if (!cause && !found.normal) found.normal = example;
    if (cause && (!found.anomalous || (is_own(example) && !is_own(*found.anomalous))))
      found.anomalous = example;
    const bool has_anomaly = found.anomalous && (!depends || is_own(*found.anomalous));
    if (normal_possible ? found.normal && (has_anomaly || !depends) : has_anomaly) break;
  }
  return found;
}

// A session wants the work on its id, with little of what the thread does before and after.
void shorten(Example& example, Sampler& sampler) {
  Example other = example;
  for (int attempt = 0; attempt < kExampleTries; ++attempt) {
    other.request.seed = mix_hash(other.request.seed, attempt);
    other.request.max_events = kSessionEvents;
    other.request.attempts = 1;
    if (sampler.draw(other.request, Goal::kNormal, example.walk.events.size() - 1, other.walk))
      example = other;
    if (example.walk.events.size() <= kSessionEvents) return;
  }
}

// Greedy set cover, with gains recomputed only at the top of the queue (Minoux 1978).
void order_cover(ExampleSet& set, IdVector<StatementId, bool>& seen) {
  std::vector<StatementId> fresh;
  const auto gain = [&](uint32_t index) {
    fresh.clear();
    for (const Walk::Event& event : set.all[index].walk.events) {
      if (!seen[event.statement] && std::ranges::find(fresh, event.statement) == fresh.end()) {
        fresh.push_back(event.statement);
      }
    }
    return fresh.size();
  };
  // Ties are broken by a hash, so that one class does not fill a stretch of the log.
  std::priority_queue<std::tuple<std::size_t, uint64_t, uint32_t>> queue;
  for (uint32_t index = 0; index < set.all.size(); ++index) {
    queue.emplace(gain(index), mix_hash(set.all[index].request.seed, index), index);
  }
  while (!queue.empty()) {
    const auto [promised, tie, index] = queue.top();
    queue.pop();
    const std::size_t actual = gain(index);
    if (actual == 0) continue;
    if (actual < promised) {
      queue.emplace(actual, tie, index);
      continue;
    }
    set.cover.push_back(index);
    for (const StatementId statement : fresh) seen[statement] = true;
  }
}

}  // namespace

Examples find_examples(const logmap::Guidance& guidance, const labels::Labels& labels,
                       const Catalogue& catalogue, const Settings& settings, std::span<Sampler> samplers) {
  const auto witnesses =
      logmap::find_witnesses(guidance, settings.seed, samplers.front().request(Goal::kNormal, 0).max_events);
  IdVector<StatementId, Found> found(witnesses.size());
  parallel_for(found.size(), [&](std::size_t index) {
    const StatementId id(index);
    found[id] = find_for(id, witnesses[id], labels, catalogue, samplers[thread_index()]);
    if (found[id].normal && catalogue.names_session(id)) shorten(*found[id].normal, samplers[thread_index()]);
  });

  Examples examples;
  for (Found& each : found) {
    if (each.normal) examples.normal.all.push_back(std::move(*each.normal));
    if (each.anomalous) examples.anomalous.all.push_back(std::move(*each.anomalous));
  }
  IdVector<StatementId, bool> seen(found.size());
  order_cover(examples.normal, seen);
  order_cover(examples.anomalous, seen);
  for (const StatementId id : found.ids()) examples.obstacles.add(seen[id] ? "" : found[id].obstacle);
  return examples;
}

}  // namespace logwright::synth
