// FastLog's first stage: where a statement is missing.
#pragma once

#include <absl/functional/function_ref.h>

#include <vector>

#include "model/networks.h"
#include "suggest/chunks.h"
#include "suggest/site.h"

namespace logwright::suggest {

struct Position {
  const java::Slot* slot = nullptr;
  float log_odds = 0;     // that this slot lacks a statement, against none lacking one
  float probability = 0;  // that it is this slot, given that one lacks a statement
  float confidence = 0;   // that it lacks one, in code where most methods lack none
};

// The likeliest first.
std::vector<Position> locate(const model::Networks& networks, const Site& site,
                             const Splitting& splitting = {});

// Narrows the choice to some positions, and shares the probability among those.
void keep_positions(std::vector<Position>& positions, absl::FunctionRef<bool(const Position&)> is_kept);

// Shares `count` suggestions among positions (the paper's section 7.2), and returns for each suggestion,
// in order of rank, the index of its position.
std::vector<std::size_t> allot(const std::vector<Position>& positions, std::size_t count);

}  // namespace logwright::suggest
