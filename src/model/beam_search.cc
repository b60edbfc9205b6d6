#include "model/beam_search.h"

#include <algorithm>
#include <cmath>

namespace logwright::model {
namespace {

constexpr std::size_t kMaxSymbols = 44;
// A hypothesis this far behind the best finished one, in log-probability, is given up.
constexpr float kHopeless = 5;

struct Extension {
  Decoder::Choice choice;
  float log_probability;
  const std::vector<Symbol>* script = nullptr;
};

bool is_ending(uint32_t symbol) { return symbol == kEnd || symbol == kEndWithCause; }

// Keeps in `best` the `width` likeliest extensions so far.
void add_extensions(std::vector<Extension>& best, std::size_t width, uint32_t row,
                    const Matrix& probabilities, const Decoder::Hypothesis& hypothesis, float log_probability,
                    Weigh weigh) {
  const auto least = [&] {
    return best.size() < width ? 1e-7F : std::exp(best.back().log_probability - log_probability);
  };
  float threshold = least();
  const float* next = probabilities[row];
  for (uint32_t symbol = 0; symbol < probabilities.columns(); ++symbol) {
    if (next[symbol] <= threshold) continue;
    const float weighed = next[symbol] * weigh(hypothesis.symbols, symbol);
    if (weighed <= threshold) continue;
    const Extension extension = {{row, symbol}, log_probability + std::log(weighed)};
    best.insert(std::ranges::upper_bound(best, extension.log_probability, std::greater{},
                                         &Extension::log_probability),
                extension);
    best.resize(std::min(best.size(), width));
    threshold = least();
  }
}

}  // namespace

std::vector<Decoded> beam_search(Decoder& decoder, const Search& search, Weigh weigh) {
  std::vector<Decoded> finished;
  float best_finished = -INFINITY;
  std::size_t found = 0;
  std::vector<Decoder::Hypothesis> live(1);
  std::vector<Extension> origins = {{{}, 0}};  // how each live hypothesis came about
  for (std::size_t step = 0; step < kMaxSymbols && !live.empty(); ++step) {
    const Matrix probabilities = decoder.step(live);
    std::vector<Extension> extensions;
    for (uint32_t row = 0; row < live.size() && found < search.results; ++row) {
      if (origins[row].script != nullptr) continue;
      add_extensions(extensions, search.width, row, probabilities, live[row], origins[row].log_probability,
                     weigh);
    }
    const auto follow = [&](uint32_t row, const std::vector<Symbol>& script) {
      const uint32_t symbol = script[step].code;
      const float weighed = probabilities[row][symbol] * weigh(live[row].symbols, symbol);
      extensions.push_back({{row, symbol}, origins[row].log_probability + std::log(weighed), &script});
    };
    for (std::size_t index = 0; step == 0 && index < search.scripts.size(); ++index)
      follow(0, search.scripts[index]);
    for (uint32_t row = 0; row < live.size(); ++row) {
      if (origins[row].script != nullptr) follow(row, *origins[row].script);
    }
    if (extensions.empty()) break;

    std::vector<Decoder::Choice> choices;
    choices.reserve(extensions.size());
    for (const Extension& extension : extensions) choices.push_back(extension.choice);
    const Matrix shapes = decoder.shapes(choices);
    const float bonus = search.symbol_bonus * static_cast<float>(step + 1);
    std::vector<Decoder::Hypothesis> next;
    origins.clear();
    for (std::size_t index = 0; index < extensions.size(); ++index) {
      Extension& extension = extensions[index];
      const auto likeliest =
          static_cast<uint8_t>(std::max_element(shapes[index], shapes[index] + kShapes) - shapes[index]);
      const uint8_t shape = extension.script != nullptr ? (*extension.script)[step].shape : likeliest;
      extension.log_probability += std::log(shapes[index][shape]);
      Decoder::Hypothesis hypothesis = live[extension.choice.hypothesis];
      hypothesis.symbols.push_back({extension.choice.symbol, shape});
      hypothesis.path.push_back(extension.choice.hypothesis);
      if (is_ending(extension.choice.symbol)) {
        finished.push_back({std::move(hypothesis.symbols), extension.log_probability});
        best_finished = std::max(best_finished, extension.log_probability + bonus);
        found += extension.script == nullptr ? 1 : 0;
      } else if (extension.log_probability + bonus > best_finished - kHopeless) {
        next.push_back(std::move(hypothesis));
        origins.push_back(extension);
      }
    }
    live = std::move(next);
  }
  return finished;
}

}  // namespace logwright::model
