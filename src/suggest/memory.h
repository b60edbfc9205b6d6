// Where some code logs: its statements, found by the likeness of their surroundings, and how often each
// kind of gap is logged.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <span>
#include <vector>

#include "suggest/outline.h"

namespace logwright::suggest {

struct Remembered {
  const java::LogCall* call = nullptr;
  Fingerprint fingerprint;
};

struct Tally {
  int logged = 0;
  int gaps = 0;
};

struct Digest {
  std::vector<Remembered> logs;
  absl::flat_hash_map<model::Key, Tally> tallies;  // by signature

  // Adds a member. The calls must outlive the digest.
  void add(const Outline& outline, std::span<const java::LogCall> calls);
  Tally tally(model::Key signature) const;
};

struct Neighbour {
  const Remembered* log = nullptr;
  float likeness = 0;  // 0 to 1
};

// An inverted index over fingerprints, which weighs a term by its rarity.
class LogIndex {
 public:
  LogIndex() = default;
  explicit LogIndex(std::vector<const Remembered*> logs);

  std::size_t size() const { return logs_.size(); }
  // The likest first. The logs in `skipped`, by their index, are as if they were not there.
  std::vector<Neighbour> nearest(const Fingerprint& query, std::size_t count,
                                 java::TokenRange skipped = {}) const;

 private:
  struct Posting {
    model::Key key;
    uint32_t log;
    float weight;
  };
  std::vector<const Remembered*> logs_;
  std::vector<uint32_t> starts_ = {0, 0};  // of each bucket's postings; a key's bucket is its low bits
  std::vector<Posting> postings_;
};

}  // namespace logwright::suggest
