// What the locator reads: a row for each word-like token of a chunk, and one for each slot.
#pragma once

#include <vector>

#include "model/rows.h"
#include "suggest/chunks.h"
#include "suggest/site.h"

namespace logwright::suggest {

struct LocatorInput {
  model::Rows rows;
  std::vector<uint32_t> slots;      // the method's slots that this chunk decides
  std::vector<uint32_t> slot_rows;  // and the row of each
};

class LocatorFeatures {
 public:
  explicit LocatorFeatures(const Site& site);
  LocatorInput input(const Chunk& chunk) const;

 private:
  void add_slot(model::Rows& rows, uint32_t index) const;

  const Site& site_;
  // By ring and slot: the likeness of the slot's surroundings to those of the likest statement.
  std::array<std::vector<float>, kContexts.size()> likeness_;
  int empty_blocks_ = 0;
  std::vector<bool> is_unread_;  // by local: no code reads it, which often means that only a statement would
};

}  // namespace logwright::suggest
