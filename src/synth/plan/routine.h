// The everyday work of a system: where its sequences start, and which of them are common.
//
// Real logs repeat a few sequences very often and have a long tail. So most normal sequences are drawn from a
// stock of walks with Zipf's weights, and get new values each time. That also spares most of the walking.
#pragma once

#include <span>

#include "synth/plan/sampler.h"
#include "synth/random.h"

namespace logwright::synth {

struct Routine {
  Weighted<jvm::MethodId> starts;
  Weighted<Walk> stock;  // empty where the walk decides the label

  // A fresh walk from one of the starts.
  bool walk(Goal goal, uint64_t room, Random& random, Sampler& sampler, Walk& out) const;
};

// Runs in parallel, with one sampler for each thread.
Routine find_routine(const jvm::Program& program, std::span<const logmap::Start> starts,
                     const Settings& settings, std::span<Sampler> samplers);

}  // namespace logwright::synth
