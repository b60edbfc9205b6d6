#include "synth/plan/routine.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/text.h"

namespace logwright::synth {
namespace {

constexpr uint64_t kSurveyWalks = 3;
// A few starts are each tried more often, as one of them may be all that the log has.
constexpr uint64_t kFewestSurveyWalks = 256;
// A start is drawn in proportion to the length of its sequences, up to this length.
constexpr uint64_t kFullLength = 12;
// A process starts and stops once, and serves many times.
constexpr uint64_t kServingWeight = 16;
constexpr uint64_t kStockWalks = 4096;
constexpr uint64_t kZipfOffset = 24;
constexpr int kStartTries = 8;

bool runs_once(std::string_view method) {
  static const std::vector<std::string_view> stems = split(
      "<,main,init,start,setup,setUp,configure,format,upgrade,doUpgrade,shutdown,stop,destroy,serviceInit",
      ',');
  return std::ranges::any_of(stems, [&](std::string_view stem) { return method.starts_with(stem); });
}

uint64_t weight_of(const jvm::Program& program, const Walk& walk) {
  std::vector<bool> once;
  once.reserve(walk.frames.size());
  for (const Walk::Frame& frame : walk.frames) {
    once.push_back(runs_once(program[frame.method].name) ||
                   (frame.parent != Walk::kNone && once[frame.parent]));
  }
  const std::size_t serving =
      std::ranges::count_if(walk.events, [&](const Walk::Event& event) { return !once[event.frame]; });
  return std::min<uint64_t>(walk.events.size(), kFullLength) *
         (3 * serving >= 2 * walk.events.size() ? kServingWeight : 1);
}

}  // namespace

bool Routine::walk(Goal goal, uint64_t room, Random& random, Sampler& sampler, Walk& out) const {
  for (int attempt = 0; attempt < kStartTries && !starts.empty(); ++attempt) {
    logmap::Request request = sampler.request(goal, random.next());
    request.entry = starts.pick(random);
    request.attempts = 1;
    if (sampler.draw(request, goal, room, out)) return true;
  }
  return false;
}

Routine find_routine(const jvm::Program& program, std::span<const logmap::Start> starts,
                     const Settings& settings, std::span<Sampler> samplers) {
  const Goal goal = settings.natural ? Goal::kNatural : Goal::kNormal;
  std::vector<uint64_t> weights(starts.size());
  parallel_for(starts.size(), [&](std::size_t index) {
    const logmap::Start& start = starts[index];
    if (!start.normal && !(settings.natural && start.anomalous)) return;
    Sampler& sampler = samplers[thread_index()];
    Walk walk;
    for (uint64_t attempt = 0; attempt < std::max(kSurveyWalks, kFewestSurveyWalks / starts.size());
         ++attempt) {
      logmap::Request request = sampler.request(goal, mix_hash(mix_hash(settings.seed, attempt), index));
      request.entry = start.method;
      request.attempts = 1;
      if (sampler.draw(request, goal, kAnyRoom, walk)) weights[index] += weight_of(program, walk);
    }
  });
  Routine routine;
  for (std::size_t index = 0; index < starts.size(); ++index)
    routine.starts.add(starts[index].method, weights[index]);
  if (settings.natural) return routine;

  std::vector<Walk> walks(kStockWalks);
  parallel_for(walks.size(), [&](std::size_t rank) {
    Random random(mix_hash(rank, ~settings.seed));
    if (!routine.walk(goal, kAnyRoom, random, samplers[thread_index()], walks[rank]))
      walks[rank].events.clear();
  });
  for (std::size_t rank = 0; rank < walks.size(); ++rank) {
    if (!walks[rank].events.empty())
      routine.stock.add(std::move(walks[rank]), 1000000 / (rank + kZipfOffset));
  }
  return routine;
}

}  // namespace logwright::synth
