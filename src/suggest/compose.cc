#include "suggest/compose.h"

#include <algorithm>
#include <cmath>

#include "model/beam_search.h"
#include "suggest/grammar.h"
#include "suggest/pieces.h"

namespace logwright::suggest {
namespace {

// Tuned on the manifest's `tune` projects. A larger bonus adds BLEU, with clauses that are often made up.
constexpr float kSymbolBonus = 0.4F;
constexpr float kTemperature = 2.0F;
constexpr float kLikelihoodWeight = 0.05F;
constexpr float kRepeatPenalty = 2.5F;
constexpr float kForeignFactor = 0.4F;
constexpr std::size_t kResultsPerBeam = 2;
constexpr std::size_t kRetrieved = 2;

// The sorted hashes of a message's pieces, and of each pair of neighbouring ones.
std::vector<uint64_t> grams_of(const java::Message& message) {
  std::vector<uint64_t> grams;
  uint64_t previous = 0;
  for (const Piece& piece : message_pieces(message, {})) {
    const bool is_value = piece.symbol.code == model::kOtherValue;
    const uint64_t gram = is_value ? model::folded_hash(message.values[piece.value]) : piece.symbol.code;
    if (is_value || !piece.text.empty()) grams.push_back(gram);
    if (previous != 0) grams.push_back(mix_hash(previous, gram));
    previous = previous == 0 ? 1 : gram;
  }
  std::ranges::sort(grams);
  return grams;
}

float overlap(const std::vector<uint64_t>& first, const std::vector<uint64_t>& second) {
  std::vector<uint64_t> shared;
  std::ranges::set_intersection(first, second, std::back_inserter(shared));
  return 2.0F * static_cast<float>(shared.size()) / static_cast<float>(first.size() + second.size());
}

// Minimum Bayes risk (Kumar and Byrne 2004): the best draft is the one that the likely drafts agree with.
void rank_by_consensus(std::vector<Draft>& drafts) {
  if (drafts.empty()) return;
  std::vector<float> weights;
  std::vector<std::vector<uint64_t>> grams;
  for (const Draft& draft : drafts) {
    weights.push_back(draft.score / kTemperature);
    grams.push_back(grams_of(draft.message));
  }
  model::softmax(weights.data(), weights.size());
  for (std::size_t index = 0; index < drafts.size(); ++index) {
    float agreement = 0;
    for (std::size_t other = 0; other < drafts.size(); ++other)
      agreement += weights[other] * overlap(grams[index], grams[other]);
    drafts[index].score = agreement + kLikelihoodWeight * drafts[index].score;
  }
  std::ranges::stable_sort(drafts, std::greater{}, &Draft::score);
}

class Composition {
 public:
  Composition(const model::Networks& networks, const Site& site, const java::Slot& slot)
      : site_(site),
        input_(composer_input(site, slot)),
        grammar_(networks.vocabularies, input_),
        decoder_(networks.composer, networks.vocabularies.composer.encode(input_.rows), marks(),
                 grammar_.symbols().size()) {
    const model::Matrix first = decoder_.step(std::vector<model::Decoder::Hypothesis>(1));
    for (int level = 0; level < logging::kLevelCount; ++level)
      levels_.push_back(static_cast<logging::Level>(level));
    std::ranges::stable_sort(levels_, std::greater{},
                             [&](logging::Level level) { return first[0][symbol_of(level)]; });
    // Under a guard, any other level would be a mistake.
    if (const auto guard = site.method().guard_around(slot)) levels_ = {*guard};
  }

  const std::vector<logging::Level>& levels() const { return levels_; }

  // The model's own messages at one level, and those of the likest statements that can be written here.
  std::vector<Draft> drafts(logging::Level level, std::size_t beam) {
    model::Search search{
        .width = beam, .results = 1 + kResultsPerBeam * (beam - 1), .symbol_bonus = kSymbolBonus};
    for (std::size_t index = 0; beam > 1 && index < std::min(kRetrieved, input_.neighbours.size()); ++index) {
      java::Message message = input_.neighbours[index];
      message.level = level;
      if (auto script = grammar_.write(message)) search.scripts.push_back(std::move(*script));
    }
    const auto weigh = [&](std::span<const model::Symbol> written, uint32_t next) {
      const bool is_allowed = written.empty() ? next == symbol_of(level) : grammar_.allows(written, next);
      return !is_allowed ? 0 : grammar_.is_foreign(next) ? kForeignFactor : 1;
    };
    std::vector<Draft> found;
    for (const model::Decoded& decoded : beam_search(decoder_, search, weigh)) {
      java::Message message = grammar_.read(decoded.symbols);
      if (std::ranges::count(found, message, &Draft::message) > 0) continue;
      const float score = decoded.log_probability +
                          kSymbolBonus * static_cast<float>(decoded.symbols.size()) -
                          (repeats_the_file(message) ? kRepeatPenalty : 0);
      found.push_back({std::move(message), score});
    }
    rank_by_consensus(found);
    return found;
  }

 private:
  static uint32_t symbol_of(logging::Level level) {
    return model::kFirstLevel + static_cast<uint32_t>(level);
  }

  std::vector<uint32_t> marks() const {
    std::vector<uint32_t> ids;
    ids.reserve(input_.copies.size());
    for (const model::Key key : input_.copies) ids.push_back(grammar_.symbols().id(key));
    return ids;
  }

  // A reader of the log could not tell two such statements apart.
  bool repeats_the_file(const java::Message& message) const {
    const auto is_same = [&](const java::LogCall& call) { return call.message.texts == message.texts; };
    return std::ranges::any_of(site_.method().logs(), is_same) ||
           std::ranges::any_of(site_.method().other_logs(),
                               [&](const java::LogCall* call) { return is_same(*call); });
  }

  const Site& site_;
  ComposerInput input_;
  Grammar grammar_;
  model::Decoder decoder_;
  std::vector<logging::Level> levels_;  // the likeliest first
};

}  // namespace

float message_likeness(const java::Message& first, const java::Message& second) {
  return overlap(grams_of(first), grams_of(second));
}

std::vector<Draft> compose(const model::Networks& networks, const Site& site, const java::Slot& slot,
                           std::size_t count, std::size_t beam) {
  Composition composition(networks, site, slot);
  std::vector<Draft> drafts = composition.drafts(composition.levels()[0], beam);
  // Every third alternative has the next likeliest level.
  std::vector<Draft> others;
  if (count > 2 && composition.levels().size() > 1)
    others = composition.drafts(composition.levels()[1], count / 3 + 1);
  for (std::size_t index = 0; index < others.size(); ++index) {
    drafts.insert(drafts.begin() + static_cast<std::ptrdiff_t>(std::min(3 * index + 2, drafts.size())),
                  others[index]);
  }
  for (std::size_t width = 2 * count; drafts.size() < count && width <= 4 * count; width *= 2) {
    for (Draft& draft : composition.drafts(composition.levels()[0], width)) {
      if (std::ranges::count(drafts, draft.message, &Draft::message) == 0) drafts.push_back(std::move(draft));
    }
  }
  drafts.resize(std::min(drafts.size(), count));
  return drafts;
}

}  // namespace logwright::suggest
