// What the composer reads for one slot: the likest statements of the file and the project, the code around
// a mask, and the values that may be logged there.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <vector>

#include "model/rows.h"
#include "suggest/site.h"

namespace logwright::suggest {

struct ComposerInput {
  model::Rows rows;
  std::vector<model::Key> copies;  // the symbol that each row offers
  absl::flat_hash_map<model::Key, std::string> words;
  std::vector<std::string> own_words;  // of the code around the slot, as against those of other statements
  std::vector<java::Argument> values;
  std::vector<bool> is_own_value;  // for each: the method has or uses it
  std::string cause;               // the exception that a statement here would attach; may be empty
  bool would_lose_cause = false;   // the slot is in a `catch` block that does not pass its exception on
  std::vector<java::Message> neighbours;
};

ComposerInput composer_input(const Site& site, const java::Slot& slot);

}  // namespace logwright::suggest
