#include "model/vocabulary.h"

#include "base/error.h"
#include "base/text.h"
#include "model/symbols.h"

namespace logwright::model {

Vocabulary::Vocabulary(std::vector<Key> keys) : keys_(std::move(keys)) {
  ids_.reserve(keys_.size());
  for (uint32_t id = 0; id < keys_.size(); ++id) ids_.try_emplace(keys_[id], id);
}

std::optional<uint32_t> Vocabulary::find(Key key) const {
  const auto found = ids_.find(key);
  return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

Rows Vocabulary::encode(const Rows& rows) const {
  Rows encoded;
  encoded.keys.reserve(rows.keys.size());
  auto key = rows.keys.begin();
  for (const uint8_t size : rows.sizes) {
    encoded.start_row();
    for (const auto end = key + size; key != end; ++key) {
      std::optional<uint32_t> id = find(*key);
      if (!id && is_word(*key)) id = find(bucket(*key));
      if (id) encoded.add(*id);
    }
  }
  return encoded;
}

Vocabularies Vocabularies::read(const TensorFile& file) {
  const auto vocabulary = [&](const std::string& tensor) {
    const std::span<const Key> keys = file.values<Key>(tensor);
    return Vocabulary({keys.begin(), keys.end()});
  };
  const std::string text = file.metadata("words");
  const std::vector<std::string_view> words = split(text, ' ');
  Vocabularies result = {
      vocabulary("locator.keys"), vocabulary("composer.keys"), {words.begin(), words.end()}};
  const std::vector<Key>& keys = result.composer.keys();
  bool agrees = words.size() >= kFixedSymbols && words.size() <= keys.size();
  for (Key id = 0; agrees && id < words.size(); ++id)
    agrees = keys[id] == (id < kFixedSymbols ? id : word_key(words[id]));
  if (!agrees) throw Error("{}: its words do not fit its keys", file.name());
  return result;
}

}  // namespace logwright::model
