#include "logmap/walk/witness.h"

#include <array>

#include "base/hash.h"
#include "base/parallel.h"
#include "logmap/walk/routes.h"
#include "logmap/walk/walker.h"

namespace logwright::logmap {
namespace {

// Each try is a request with a seed of its own, so repeating the one that succeeds is cheap.
constexpr uint32_t kTries = 4;

// Why the distances alone rule a statement out.
Reach reason_against(const Guidance& guidance, StatementId id) {
  const FlowMap& map = guidance.map();
  const std::span<const Place> places = map.graphs().places_of(id);
  const bool is_reached =
      std::ranges::any_of(places, [&](Place place) { return guidance.distances().cost_to(place) < kNever; });
  if (!is_reached && !map.evidence(id).caught.empty()) return Reach::kNeverThrown;
  if (!is_reached)
    return guidance.distances().has_threshold() && !places.empty() ? Reach::kDisabled : Reach::kUnreachable;

  std::vector<bool> above(map.graphs().size());
  for (const Place place : places) map.graphs().callers().mark_from(place.graph.value, above);
  const auto leads_here = [&](const Entry& entry) { return above[map.graphs().of(entry.method).value]; };
  if (std::ranges::any_of(guidance.starts(), leads_here)) return Reach::kUnreachable;
  return std::ranges::any_of(map.entries(), leads_here) ? Reach::kNoStart : Reach::kUncalled;
}

Witness search_witness(const Guidance& guidance, Walker& walker, Walk& walk, Request request) {
  const StatementId id = request.target;
  if (!guidance.is_enabled(id)) return {Reach::kDisabled};
  if (guidance.routes().cost_of(id, Latitude::kOutsideCaller) >= kNever)
    return {reason_against(guidance, id)};
  for (const Latitude latitude :
       {Latitude::kNone, Latitude::kHigherLevel, Latitude::kOutsideCaller, Latitude::kOtherThreads}) {
    if (latitude == Latitude::kHigherLevel && guidance.distances().has_threshold()) continue;
    request.latitude = latitude;
    for (const Goal goal : {Goal::kNormal, Goal::kAnomalous}) {
      if (guidance.routes().cost_of(id, latitude) >= (goal == Goal::kNormal ? kSeedCost : kNever)) continue;
      request.goal = goal;
      for (uint32_t tries = 0; tries < kTries; ++tries) {
        request.seed = mix_hash(request.seed, id.value);
        if (walker.walk(request, walk))
          return {goal == Goal::kNormal ? Reach::kNormal : Reach::kAnomalous, request};
      }
    }
  }
  return {Reach::kInfeasible};
}

}  // namespace

std::string_view describe(Reach reach) {
  constexpr std::array<std::string_view, 8> kPhrases{
      "a normal sequence holds it",
      "only anomalous sequences hold it",
      "its level is off",
      "no chosen entry leads to it",
      "it is in a private method that nothing calls",
      "it is in a catch for something that its try cannot throw",
      "every way to it passes a call that never returns, or a constant condition",
      "the conditions on every way to it that was tried contradict each other",
  };
  return kPhrases[static_cast<std::size_t>(reach)];
}

std::string_view describe(Latitude latitude) {
  constexpr std::array<std::string_view, 4> kClauses{
      "nothing is assumed",
      "the lower levels are off",
      "other code calls or overrides a method on the way",
      "another thread or reflection changes a field",
  };
  return kClauses[static_cast<std::size_t>(latitude)];
}

Witness find_witness(const Guidance& guidance, StatementId statement) {
  Walker walker(guidance);
  Walk walk;
  return search_witness(guidance, walker, walk, {.target = statement});
}

IdVector<StatementId, Witness> find_witnesses(const Guidance& guidance, uint64_t seed, uint32_t max_events) {
  IdVector<StatementId, Witness> witnesses(guidance.map().statements().size());
  std::vector<Walker> walkers;
  for (std::size_t thread = 0; thread < thread_count(); ++thread) walkers.emplace_back(guidance);
  std::vector<Walk> walks(thread_count());
  parallel_for(witnesses.size(), [&](std::size_t index) {
    const StatementId id(index);
    witnesses[id] = search_witness(guidance, walkers[thread_index()], walks[thread_index()],
                                   {.target = id, .seed = seed, .max_events = max_events});
  });
  return witnesses;
}

}  // namespace logwright::logmap
