// The rules of values.tsv, looked up by the words of a name.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "synth/values/pattern.h"

namespace logwright::synth {

class Lexicon {
 public:
  enum class Kind : uint8_t { kPart, kType, kNumber, kReal, kText, kException };

  // The seed decides the pools, such as the hosts of the cluster.
  explicit Lexicon(uint64_t seed);

  // The rule of the longest phrase that `words` end with, or null.
  const Pattern* ending(Kind kind, std::span<const std::string> words) const;
  const Pattern* exactly(Kind kind, std::string_view phrase) const;
  const Pattern& fallback(Kind kind) const { return *exactly(kind, "*"); }
  // The message of an exception with this simple name.
  const Pattern& exception_message(std::string_view name) const;

 private:
  std::vector<Pattern> patterns_;
  std::array<absl::flat_hash_map<std::string_view, std::size_t>, 6> phrases_;
};

}  // namespace logwright::synth
