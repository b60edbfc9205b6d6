// For each statement, a walk that emits it, or the reason why there is none.
#pragma once

#include <cstdint>
#include <string_view>

#include "logmap/walk/guidance.h"
#include "logmap/walk/walk.h"

namespace logwright::logmap {

enum class Reach : uint8_t {
  kNormal,       // a walk with no seed emits it
  kAnomalous,    // only walks with a seed do
  kDisabled,     // its level, or that of a guard around it, is off
  kNoStart,      // no allowed entry leads to it
  kUncalled,     // it is in a private method that nothing calls
  kNeverThrown,  // it is in a `catch` for something that its `try` cannot throw
  kUnreachable,  // every way to it passes a call that never returns, or a constant condition
  kInfeasible,   // every way that was tried has conditions that contradict each other
};
// A phrase for people.
std::string_view describe(Reach reach);
// The assumption, as a clause.
std::string_view describe(Latitude latitude);

struct Witness {
  Reach reach = Reach::kInfeasible;
  Request request;  // if found(), Walker::walk succeeds on exactly this

  bool found() const { return reach == Reach::kNormal || reach == Reach::kAnomalous; }
};

Witness find_witness(const Guidance& guidance, StatementId statement);

// Runs in parallel; the result does not depend on the thread count.
IdVector<StatementId, Witness> find_witnesses(const Guidance& guidance, uint64_t seed = 0,
                                              uint32_t max_events = Request().max_events);

}  // namespace logwright::logmap
