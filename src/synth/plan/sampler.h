// Walks, and keeps only what has the wanted label and length. The label comes from what was emitted.
#pragma once

#include <algorithm>

#include "labels/labels.h"
#include "logmap/walk/walker.h"
#include "synth/session.h"
#include "synth/settings.h"

namespace logwright::synth {

using logmap::Goal;

inline bool dies(const Walk& walk) { return walk.frames.front().exit == Walk::Exit::kThrow; }

// One for each thread.
class Sampler {
 public:
  Sampler(const logmap::Guidance& guidance, const labels::Labels& labels, const Settings& settings)
      : walker_(guidance),
        labels_(labels),
        settings_(settings),
        cuts_(std::ranges::count(settings.injections, Injection::kCut) > 0) {}

  // A request with the length budget that the settings ask for.
  logmap::Request request(Goal goal, uint64_t seed) const {
    const uint64_t budget =
        std::max<uint64_t>(logmap::Request().max_events, uint64_t{2} * settings_.min_length);
    return {.goal = goal,
            .seed = seed,
            .max_events = static_cast<uint32_t>(std::min<uint64_t>(budget, settings_.max_length))};
  }

  // `wanted` can differ from the request's goal, since the walker knows nothing of path labels.
  bool draw(logmap::Request request, Goal wanted, uint64_t room, Walk& out) {
    request.max_events = std::min<uint64_t>(request.max_events, room);
    if (!walker_.walk(request, out)) return false;
    const std::size_t length = out.events.size();
    if (length < settings_.min_length || length > std::min<uint64_t>(settings_.max_length, room))
      return false;
    // A walk that dies of an exception without a word looks just like an injected cut, so it cannot be normal
    // too.
    if (wanted == Goal::kNormal && cuts_ && dies(out)) return false;
    return wanted == Goal::kNatural || labels_.judge(out).has_value() == (wanted == Goal::kAnomalous);
  }

  logmap::Walker& walker() { return walker_; }

 private:
  logmap::Walker walker_;
  const labels::Labels& labels_;
  const Settings& settings_;
  bool cuts_;
};

inline constexpr uint64_t kAnyRoom = UINT64_MAX;

}  // namespace logwright::synth
