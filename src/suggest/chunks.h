// Splits a long method for the networks (FastLog, section 4.2).
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "java/tokens.h"

namespace logwright::suggest {

inline constexpr uint32_t kMaxInputTokens = 512;

// The strategies of the paper's Table 4. The default is the one that it adopts.
struct Splitting {
  enum Kind : uint8_t { kDiscard, kTruncate, kEven } kind = kEven;
  uint32_t max_chunk = 300;
  uint32_t context_statements = 5;

  // By the paper's names: `truncate-discard`, `truncate-split`, `average-split-M`,
  // `average-split-M-statement-K`.
  static std::optional<Splitting> parse(std::string_view name);
};

struct Chunk {
  java::TokenRange scored;  // the tokens whose slots it decides
  java::TokenRange seen;    // those, and the context on both sides
};

std::vector<Chunk> split_method(const java::Tokens& tokens, const Splitting& splitting = {});

}  // namespace logwright::suggest
