// The ways from entries to one statement.
#pragma once

#include <string>
#include <vector>

#include "logmap/walk/guidance.h"
#include "logmap/walk/witness.h"

namespace logwright::logmap {

// One method on the way.
struct Hop {
  jvm::MethodId method;
  uint16_t line = 0;                    // of the call to the next, or of the statement
  std::vector<std::string> conditions;  // those that every path from the method's start to that line meets
};

// From an entry down.
using Way = std::vector<Hop>;

// At most `limit` distinct chains of calls, shortest first. A walk has taken each, so it is feasible.
std::vector<Way> find_ways(const Guidance& guidance, const Witness& witness, std::size_t limit);

}  // namespace logwright::logmap
