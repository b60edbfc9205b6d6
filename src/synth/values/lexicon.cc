#include "synth/values/lexicon.h"

#include <fmt/format.h>

#include "base/text.h"

namespace logwright::synth {

std::string_view value_table();

Lexicon::Lexicon(uint64_t seed) {
  constexpr std::array<std::string_view, 6> kKindNames{"part", "type", "number", "real", "text", "exception"};
  const auto part = [&](std::string_view name) { return patterns_[phrases_.front().at(name)]; };
  for (const std::string_view line : split(value_table(), '\n')) {
    if (line.empty() || line.starts_with('#')) continue;
    std::vector<std::string_view> columns = split(line, '\t');
    columns.resize(4);
    Pattern pattern = parse_pattern(columns[3], part);
    const uint64_t pool = parse_number<uint64_t>(columns[2]).value();
    if (pool == 1) pattern = Pattern::of(Pattern::Kind::kSetting, {pattern});
    if (pool > 1) {
      std::vector<std::string> members(pool);
      for (uint64_t index = 0; index < pool; ++index) {
        pattern.write({.dataset = seed, .sequence = index, .variable = stable_hash(columns[1])},
                      members[index]);
      }
      pattern = Pattern::one_of(std::move(members));
    }
    auto& phrases = phrases_.at(std::ranges::find(kKindNames, columns[0]) - kKindNames.begin());
    for (const std::string_view phrase : split(columns[1], ',')) phrases.emplace(phrase, patterns_.size());
    patterns_.push_back(std::move(pattern));
  }
}

const Pattern* Lexicon::exactly(Kind kind, std::string_view phrase) const {
  const auto& phrases = phrases_[static_cast<std::size_t>(kind)];
  const auto found = phrases.find(phrase);
  return found == phrases.end() ? nullptr : &patterns_[found->second];
}

const Pattern* Lexicon::ending(Kind kind, std::span<const std::string> words) const {
  for (std::size_t length = std::min<std::size_t>(words.size(), 3); length > 0; --length) {
    if (const Pattern* rule = exactly(kind, fmt::to_string(fmt::join(words.last(length), " ")))) return rule;
  }
  return nullptr;
}

const Pattern& Lexicon::exception_message(std::string_view name) const {
  for (; !name.empty(); name.remove_prefix(1)) {
    const Pattern* rule = is_upper(name.front()) ? exactly(Kind::kException, name) : nullptr;
    if (rule != nullptr) return *rule;
  }
  return fallback(Kind::kException);
}

}  // namespace logwright::synth
