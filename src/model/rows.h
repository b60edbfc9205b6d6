// What the networks read: a sequence of rows, each a bag of features whose embeddings are summed. A
// feature is named by a key, a 32-bit hash, so that weights keep their meaning when the vocabulary grows.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/hash.h"

namespace logwright::model {

using Key = uint32_t;

// Keys below kFirstFeature are fixed symbols. Keys with the top bit set are words.
inline constexpr Key kFirstFeature = 1024;
inline constexpr Key kWordBit = 1U << 31;

// FNV-1a, blind to the case of letters.
constexpr uint64_t folded_hash(std::string_view text) {
  uint64_t hash = 0xcbf29ce484222325ULL;
  for (const char c : text)
    hash = (hash ^ static_cast<uint8_t>(c >= 'A' && c <= 'Z' ? c + 32 : c)) * 0x100000001b3ULL;
  return hash;
}

constexpr Key word_key(std::string_view word) {
  return static_cast<Key>(mix_hash(folded_hash(word), 0)) | kWordBit;
}
constexpr bool is_word(Key key) { return (key & kWordBit) != 0; }

constexpr uint64_t key_part(std::string_view text) { return folded_hash(text); }
template <typename Number>
  requires std::is_integral_v<Number> || std::is_enum_v<Number>
constexpr uint64_t key_part(Number number) {
  return static_cast<uint64_t>(number);
}

// The key of a feature with some values: `feature("depth", 3)`.
template <typename... Values>
constexpr Key feature(std::string_view name, const Values&... values) {
  uint64_t hash = mix_hash(folded_hash(name), 1);
  ((hash = mix_hash(hash, key_part(values))), ...);
  return (static_cast<Key>(hash) & ~kWordBit) | kFirstFeature;
}

// Holds keys at first, and ids of a vocabulary once it is encoded.
struct Rows {
  static constexpr std::size_t kMaxFeatures = 255;

  std::vector<Key> keys;
  std::vector<uint8_t> sizes;

  std::size_t size() const { return sizes.size(); }
  void start_row() { sizes.push_back(0); }
  void add(Key key) {
    if (sizes.back() == kMaxFeatures) return;
    keys.push_back(key);
    ++sizes.back();
  }
  template <typename... Values>
  void add(std::string_view name, const Values&... values) {
    add(feature(name, values...));
  }
};

}  // namespace logwright::model
