// Turns a normal walk into an anomaly that logs no error: cut short, a retry storm, or a stall.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "synth/plan/examples.h"
#include "synth/random.h"

namespace logwright::synth {

class Injector {
 public:
  // Throws Error if the code has no sequence that suits one of the settings' injections.
  Injector(const Catalogue& catalogue, const Settings& settings, const ExampleSet& normal,
           std::span<Sampler> samplers);

  // Changes a normal sequence, or leaves it and returns false if it does not suit.
  bool inject(Injection kind, uint64_t room, Random& random, Sequence& sequence) const;
  // The normal examples that are sure to suit, given room.
  std::span<const uint32_t> bases(Injection kind) const { return bases_[static_cast<std::size_t>(kind)]; }

  static const labels::Label& label(Injection kind);

 private:
  void find_unfinished(const ExampleSet& normal, std::span<Sampler> samplers);
  bool cut(uint64_t room, Random& random, Sequence& sequence) const;
  bool storm(uint64_t room, Random& random, Sequence& sequence) const;

  const Catalogue& catalogue_;
  const Settings& settings_;
  IdVector<StatementId, bool> unfinished_;  // no normal sequence ends with it
  IdVector<StatementId, bool> retries_;     // it speaks of trying again
  std::array<std::vector<uint32_t>, 3> bases_;
};

}  // namespace logwright::synth
