#pragma once

#include <absl/functional/function_ref.h>

#include <span>
#include <vector>

#include "model/decoder.h"

namespace logwright::model {

struct Decoded {
  std::vector<Symbol> symbols;  // by id, up to and with an ending
  float log_probability = 0;    // as weighed
};

struct Search {
  std::size_t width = 1;        // 1 is greedy decoding
  std::size_t results = width;  // it goes on until this many sequences have ended, the short ones first
  // Added to a hypothesis's log-probability for each symbol, against the bias toward short texts.
  float symbol_bonus = 0;
  // Sequences that are scored beside the beam, and returned with its results.
  std::vector<std::vector<Symbol>> scripts;
};

// A factor from 0 to 1 on the probability that a symbol follows others.
using Weigh = absl::FunctionRef<float(std::span<const Symbol> written, uint32_t next)>;

// Each symbol takes its likeliest shape. The result is in no particular order, and may be empty.
std::vector<Decoded> beam_search(Decoder& decoder, const Search& search, Weigh weigh);

}  // namespace logwright::model
