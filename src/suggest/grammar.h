// Which sequences of symbols are messages, and what they say.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <optional>
#include <span>

#include "model/symbols.h"
#include "suggest/composer_input.h"

namespace logwright::suggest {

class Grammar {
 public:
  Grammar(const model::Vocabularies& vocabularies, const ComposerInput& input);

  const model::SymbolTable& symbols() const { return symbols_; }
  // Keeps a message well-formed: it has words, names no value twice, does not stutter, closes its
  // brackets and quotes, and as a warning or an error loses no exception. The level is the caller's to
  // choose.
  bool allows(std::span<const model::Symbol> written, uint32_t next) const;

  // Whether an allowed symbol is a value, or a word with a meaning of its own, of which the code around the
  // slot shows no sign. It comes from another statement or from nowhere, and is what makes a message false.
  bool is_foreign(uint32_t id) const;

  java::Message read(std::span<const model::Symbol> written) const;
  // Nothing if the message has a word or a value that cannot be written at this slot.
  std::optional<std::vector<model::Symbol>> write(const java::Message& message) const;

 private:
  std::string_view word(uint32_t id) const;
  bool is_value(uint32_t id) const { return model::is_value_key(symbols_.key(id)); }
  bool is_closed(std::span<const model::Symbol> written) const;

  const model::Vocabularies& vocabularies_;
  const ComposerInput& input_;
  model::SymbolTable symbols_;
  absl::flat_hash_set<uint64_t> own_stems_;
};

}  // namespace logwright::suggest
