// What the composer writes: a level, words and values, then an ending. Each has a shape.
//
// As keys, symbols are the fixed ones below, kFirstValue + i for the slot's value i, or words. As ids they
// are: the output vocabulary, which starts with the fixed ones; then kMaxValues values; then the words of
// this input that the vocabulary lacks, which can only be copied.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/vocabulary.h"

namespace logwright::model {

enum FixedSymbol : Key {
  kNoSymbol,     // of a row that cannot be copied
  kUnknownWord,  // in training only
  kOtherValue,   // a value that is not in the slot's list; in training only
  kEnd,
  kEndWithCause,
  kFirstLevel,
  kThrow = kFirstLevel + 6,  // in place of a level, in the exception messages used for pre-training
  kStart,
  kFixedSymbols,
  kFirstValue = 64,
};
inline constexpr uint32_t kMaxValues = 40;

enum class Letters : uint8_t { kLower, kCapitalized, kUpper };
inline constexpr uint32_t kShapes = 6;

struct Symbol {
  uint32_t code = kNoSymbol;  // a key or an id
  uint8_t shape = 0;          // twice its Letters, plus 1 if a space comes before it

  bool has_space() const { return shape % 2 == 1; }
  Letters letters() const { return static_cast<Letters>(shape / 2); }
  bool operator==(const Symbol&) const = default;
};

constexpr bool is_value_key(Key key) { return key >= kFirstValue && key < kFirstValue + kMaxValues; }

// The ids of the symbols for one input.
class SymbolTable {
 public:
  // `outputs` is the size of the output vocabulary, which is the start of `vocabulary`. `copies` has the
  // key that each row offers for copying.
  SymbolTable(const Vocabulary& vocabulary, uint32_t outputs, std::span<const Key> copies);

  uint32_t size() const { return outputs_ + kMaxValues + extra_.size(); }
  uint32_t id(Key key) const;
  Key key(uint32_t id) const;

 private:
  const Vocabulary& vocabulary_;
  uint32_t outputs_;
  std::vector<Key> extra_;
};

}  // namespace logwright::model
