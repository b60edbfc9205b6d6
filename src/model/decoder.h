// The composer's forward pass over one input, a step at a time for several hypotheses at once.
#pragma once

#include <span>
#include <vector>

#include "model/networks.h"
#include "model/symbols.h"

namespace logwright::model {

class Decoder {
 public:
  // `rows` holds ids, and `marks` the id of the symbol that each row offers.
  Decoder(const Composer& composer, const Rows& rows, std::vector<uint32_t> marks, uint32_t symbol_count);

  struct Hypothesis {
    std::vector<Symbol> symbols;  // by id
    std::vector<uint32_t> path;   // at each earlier step, the row that stood for it
  };

  // For each hypothesis, the probabilities of its next symbol. All must be as long as each other, and
  // continue those of the step before; the first step takes one, without symbols.
  Matrix step(std::span<const Hypothesis> hypotheses);

  struct Choice {
    uint32_t hypothesis;  // of the last step
    uint32_t symbol;
  };
  // For each choice, the probabilities of its shapes.
  Matrix shapes(std::span<const Choice> choices);

 private:
  const float* entering(uint32_t symbol) const { return entering_[symbol].data(); }
  void prepare(std::span<const uint32_t> symbols);
  Matrix attend_to_past(const Matrix& parts, std::span<const Hypothesis> hypotheses, std::size_t layer) const;
  void add_cues(float* pointers, const float* weights, std::span<const Symbol> written) const;
  uint32_t alike(uint32_t symbol) const;

  const Composer& composer_;
  std::size_t width_;
  uint32_t outputs_;
  std::vector<uint32_t> marks_;
  Matrix rows_;
  Matrix memory_;                             // keys, values and pointer keys
  std::vector<std::vector<float>> entering_;  // by symbol: how it enters the decoder; empty until needed
  std::vector<std::vector<Matrix>> past_;     // by layer and step: queries, keys and values
  Matrix states_;                             // of the last step
};

}  // namespace logwright::model
