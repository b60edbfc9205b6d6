// When the events of a block happen, and on which threads.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>
#include <span>

#include "logmap/flow/flow_map.h"
#include "synth/catalogue.h"
#include "synth/random.h"
#include "synth/session.h"

namespace logwright::synth {

// The mean time between the starts of two sessions.
inline constexpr uint64_t kPaceMs = 200;

// A method that is no entry of the map counts as called from outside.
logmap::EntryKind entry_kind(const logmap::FlowMap& map, jvm::MethodId method);

// Times each event, gives each session a random start so that it ends within its block, and sorts by that.
void schedule(const Catalogue& catalogue, std::span<Session> sessions, Random& random);

// Names a thread for each sequence. No thread runs two at once.
class ThreadNamer {
 public:
  explicit ThreadNamer(const logmap::FlowMap& map) : map_(map) {}

  void assign(std::span<Session> sessions, Random& random);

 private:
  // The threads whose names differ only in their number.
  struct Family {
    std::string name;
    uint32_t first_id = 0;
    std::vector<int64_t> busy_until;
  };

  Family& family_of(jvm::MethodId entry);

  const logmap::FlowMap& map_;
  std::map<std::string, Family> families_;
  absl::flat_hash_map<jvm::MethodId, Family*> by_entry_;
};

}  // namespace logwright::synth
