// The small language in which values.tsv says what a value looks like; that file explains it. A value is a
// function of its Draw alone, so one variable keeps its value through a sequence with nothing stored.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "synth/random.h"

namespace logwright::synth {

struct Draw {
  uint64_t dataset = 0;   // the user's seed
  uint64_t sequence = 0;  // the id of the sequence or session
  uint64_t variable = 0;  // the same for all that name one thing
  uint32_t round = 0;     // of the nearest loop
  int64_t time_ms = 0;
};

struct Pattern {
  enum class Kind : uint8_t {
    kText,
    kName,
    kUniform,  // from `low` to `high`
    kSkewed,   // likewise
    kDigits,   // `low` of them
    kHex,      // likewise
    kId,       // counted from `low`, or if that is 0 from the variable's own start; `high` apart, if given
    kUniqueHex,
    kRound,
    kNow,
    kAll,      // each of `parts` in turn
    kChoice,   // one of them
    kTexts,    // one of `texts`
    kSetting,  // `parts[0]`, with one value for each variable throughout the dataset
    // `parts[0]` in the format `text`, as a field of an object. In the variable `high` it has the value of
    // the variable `low`.
    kField,
  };

  Kind kind = Kind::kText;
  uint64_t low = 0;
  uint64_t high = 0;
  std::string text;
  std::vector<Pattern> parts;
  std::shared_ptr<const std::vector<std::string>> texts;

  static Pattern literal(std::string_view text) { return {.text = std::string(text)}; }
  static Pattern of(Kind kind, std::vector<Pattern> parts) {
    return {.kind = kind, .parts = std::move(parts)};
  }

  static Pattern one_of(std::vector<std::string> texts) {
    return {.kind = Kind::kTexts,
            .texts = std::make_shared<const std::vector<std::string>>(std::move(texts))};
  }

  // Whether no two sequences get the same value.
  bool is_unique() const;
  bool is_blank() const { return kind == Kind::kText && text.empty(); }
  // For a pattern that gives a number, about the largest.
  uint64_t largest() const;
  void fill_name(std::string_view name);
  // Joins fixed texts and flattens what is nested, so that writing takes fewer steps.
  void simplify();
  void write(const Draw& draw, std::string& out) const;

 private:
  void write(const Draw& draw, Random& random, std::string& out) const;
};

// `part` gives the pattern that `{@name}` stands for.
Pattern parse_pattern(std::string_view text, absl::FunctionRef<Pattern(std::string_view name)> part);

}  // namespace logwright::synth
