#include "suggest/chunks.h"

#include <algorithm>

#include "base/text.h"

namespace logwright::suggest {

std::optional<Splitting> Splitting::parse(std::string_view name) {
  if (name == "truncate-discard") return Splitting{kDiscard, kMaxInputTokens, 0};
  if (name == "truncate-split") return Splitting{kTruncate, kMaxInputTokens, 0};
  if (!consume_prefix(name, "average-split-")) return std::nullopt;
  const std::vector<std::string_view> parts = split(name, '-');
  if (parts.size() != 1 && (parts.size() != 3 || parts[1] != "statement")) return std::nullopt;
  const auto size = parse_number<uint32_t>(parts[0]);
  const auto statements = parse_number<uint32_t>(parts.size() == 1 ? "0" : parts[2]);
  if (!size || *size == 0 || *size > kMaxInputTokens || !statements) return std::nullopt;
  return Splitting{kEven, *size, *statements};
}

std::vector<Chunk> split_method(const java::Tokens& tokens, const Splitting& splitting) {
  const uint32_t total = tokens.size();
  if (total <= kMaxInputTokens || splitting.kind == Splitting::kDiscard) {
    const java::TokenRange all = {0, std::min(total, kMaxInputTokens)};
    return {{all, all}};
  }
  const auto starts_statement = [&](uint32_t token) {
    return token == 0 || token == total || tokens.is(token - 1, ';') || tokens.is(token - 1, '}');
  };
  // Moves a boundary outward by whole statements, within the room that the input has to spare.
  const auto widened = [&](uint32_t boundary, int direction) {
    const uint32_t room = (kMaxInputTokens - splitting.max_chunk) / 2;
    uint32_t statements = 0;
    uint32_t token = boundary + direction;
    for (uint32_t step = 0; step < room && token <= total && statements < splitting.context_statements;
         ++step) {
      if (starts_statement(token)) {
        boundary = token;
        ++statements;
      }
      token += direction;
    }
    return boundary;
  };

  std::vector<Chunk> chunks;
  for (uint32_t first = 0; first < total;) {
    const uint32_t remaining = total - first;
    const uint32_t count = (remaining + splitting.max_chunk - 1) / splitting.max_chunk;
    uint32_t last = first + std::min(remaining, splitting.max_chunk);
    if (splitting.kind == Splitting::kEven) {
      const uint32_t even = first + (remaining + count - 1) / count;
      uint32_t whole = even;
      while (whole < last && !starts_statement(whole)) ++whole;
      while (whole > first && !starts_statement(whole)) --whole;
      last = whole > first + (even - first) / 2 ? whole : even;
    }
    chunks.push_back({{first, last}, {widened(first, -1), widened(last, 1)}});
    first = last;
  }
  return chunks;
}

}  // namespace logwright::suggest
