// What has been written so far. Its size follows the program, not the dataset.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "synth/block.h"

namespace logwright::synth {

struct Tally {
  struct Seen {
    uint64_t count = 0;
    uint64_t first_line = 0;  // from 1
  };

  explicit Tally(const Plan& plan)
      : statements(plan.map().statements().size()), events(plan.catalogue().events().size()) {}

  void add(const Block& block, const Catalogue& catalogue);
  std::size_t statements_seen() const;
  uint64_t median_length() const;

  uint64_t sessions = 0;
  uint64_t anomalies = 0;
  uint64_t messages = 0;
  IdVector<StatementId, Seen> statements;
  std::vector<uint64_t> events;
  std::vector<uint64_t> lengths;  // how many sessions have each length
  std::map<std::string, uint64_t> anomaly_types;
};

}  // namespace logwright::synth
