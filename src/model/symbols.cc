#include "model/symbols.h"

#include <algorithm>

namespace logwright::model {

SymbolTable::SymbolTable(const Vocabulary& vocabulary, uint32_t outputs, std::span<const Key> copies)
    : vocabulary_(vocabulary), outputs_(outputs) {
  for (const Key key : copies) {
    if (is_word(key) && id(key) == kUnknownWord) extra_.push_back(key);
  }
}

uint32_t SymbolTable::id(Key key) const {
  if (is_value_key(key)) return outputs_ + key - kFirstValue;
  if (const auto known = vocabulary_.find(key); known && *known < outputs_) return *known;
  const auto extra = std::ranges::find(extra_, key);
  return extra == extra_.end() ? uint32_t{kUnknownWord}
                               : outputs_ + kMaxValues + static_cast<uint32_t>(extra - extra_.begin());
}

Key SymbolTable::key(uint32_t id) const {
  if (id < outputs_) return vocabulary_.keys()[id];
  return id < outputs_ + kMaxValues ? kFirstValue + id - outputs_ : extra_[id - outputs_ - kMaxValues];
}

}  // namespace logwright::model
