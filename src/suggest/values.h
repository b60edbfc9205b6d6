// Chooses the values that the composer may pick from at a slot.
#pragma once

#include <span>
#include <vector>

#include "suggest/site.h"

namespace logwright::suggest {

struct Value {
  java::Argument argument;
  // In segments, to the nearest use of the whole expression outside logging statements; kFar if none.
  int last_use = 0;
  int next_use = 0;
  int uses = 0;
  bool was_assigned = false;  // by its last use
  int logged_in_method = 0;
  int logged_in_file = 0;
  int logged_by_neighbours = 0;
  float relevance = 0;

  static constexpr int kFar = 1000;
};

struct Values {
  std::vector<Value> values;  // the most relevant first
  std::string cause;
};

Values choose_values(const Site& site, const java::Slot& slot, std::span<const Neighbour> neighbours);

}  // namespace logwright::suggest
