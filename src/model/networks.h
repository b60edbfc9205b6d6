// The two networks, as training/networks.py defines them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/kernels.h"
#include "model/vocabulary.h"

namespace logwright::model {

struct Layer {
  Layer(const TensorFile& file, const std::string& prefix, std::size_t width);
  void feed_forward(Matrix& x) const;

  Weights qkv, merge, ask, answer, up, down;  // `ask` and `answer` only in a decoder
};

struct Encoder {
  // `outputs` is how many of the embedding's rows are also an output vocabulary.
  Encoder(const TensorFile& file, const std::string& prefix, std::size_t keys, std::size_t outputs);
  std::size_t width() const { return embedding.columns(); }
  // `rows` holds ids.
  Matrix encode(const Rows& rows) const;

  Weights embedding;
  std::vector<Layer> layers;
};

struct Locator {
  Locator(const TensorFile& file, std::size_t keys);
  // For some of the rows, the log-odds that the slot there lacks a statement, against none lacking one.
  std::vector<float> logits(const Rows& rows, std::span<const uint32_t> slot_rows) const;

  Encoder encoder;
  std::vector<float> score;
};

inline constexpr std::size_t kPointerCues = 4;

struct Composer {
  Composer(const TensorFile& file, std::size_t keys, std::size_t outputs);

  Encoder encoder;
  std::vector<Layer> layers;
  Weights memory, read, shape_embedding, write, point, cues, shape_up, shape_down;
  std::span<const float> word_bias;
};

// Refers to the file's bytes. Throws Error unless they are whole weights of a known format version.
struct Networks {
  explicit Networks(const TensorFile& file);

  Vocabularies vocabularies;
  Locator locator;
  Composer composer;
};

// The bytes of models/suggest.safetensors.
std::string_view shipped_weights();

}  // namespace logwright::model
