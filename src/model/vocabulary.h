#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <string>
#include <vector>

#include "model/rows.h"
#include "model/tensor_file.h"

namespace logwright::model {

// Numbers the keys that a network knows. An unknown feature is dropped. An unknown word falls into one of
// a few buckets, so that two uses of it still look alike.
class Vocabulary {
 public:
  static constexpr uint32_t kBuckets = 256;

  Vocabulary() = default;
  explicit Vocabulary(std::vector<Key> keys);

  const std::vector<Key>& keys() const { return keys_; }
  std::optional<uint32_t> find(Key key) const;
  // Replaces keys by ids.
  Rows encode(const Rows& rows) const;

  static Key bucket(uint32_t index) { return feature("unknown word", index % kBuckets); }

 private:
  std::vector<Key> keys_;
  absl::flat_hash_map<Key, uint32_t> ids_;
};

struct Vocabularies {
  Vocabulary locator;
  Vocabulary composer;
  // The composer's output vocabulary, which is the start of its keys. A fixed symbol has an empty word.
  std::vector<std::string> words;

  // Of weights, or of a corpus.
  static Vocabularies read(const TensorFile& file);
};

}  // namespace logwright::model
