// For each statement a stored walk that shows it, and an order of those walks that shows all of them soon.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "synth/catalogue.h"
#include "synth/plan/sampler.h"

namespace logwright::synth {

struct Example {
  Walk walk;
  logmap::Request request;  // with another seed it gives a like walk
};

struct ExampleSet {
  std::vector<Example> all;
  // Indices into `all` that together show all its statements. Each shows the most that is still unseen.
  std::vector<uint32_t> cover;
};

struct Examples {
  ExampleSet normal;
  ExampleSet anomalous;
  // Why a statement is in no example; empty if it is in one.
  IdVector<StatementId, std::string_view> obstacles;
};

// Runs in parallel, with one sampler for each thread. With sessions, only walks that name the id count.
Examples find_examples(const logmap::Guidance& guidance, const labels::Labels& labels,
                       const Catalogue& catalogue, const Settings& settings, std::span<Sampler> samplers);

}  // namespace logwright::synth
