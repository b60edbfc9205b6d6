// When the events of a block happen, and on which threads.
#pragma once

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
void assign_threads(const logmap::FlowMap& map, std::span<Session> sessions, Random& random);

}  // namespace logwright::synth
