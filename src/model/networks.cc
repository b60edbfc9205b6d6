#include "model/networks.h"

#include <algorithm>

#include "base/error.h"
#include "model/symbols.h"

namespace logwright::model {
namespace {

std::vector<Layer> read_layers(const TensorFile& file, const std::string& prefix, std::size_t width) {
  std::vector<Layer> layers;
  const auto next = [&] { return fmt::format("{}layers.{}.", prefix, layers.size()); };
  while (file.has(next() + "qkv.weight")) layers.emplace_back(file, next(), width);
  return layers;
}

const TensorFile& of_known_format(const TensorFile& file) {
  if (file.metadata("format") != "logwright-weights")
    throw Error("{}: does not hold Logwright's weights", file.name());
  if (const std::string version = file.metadata("version"); version != "1") {
    throw Error("{}: has weights of format version {}, and this release reads version 1", file.name(),
                version);
  }
  return file;
}

}  // namespace

Layer::Layer(const TensorFile& file, const std::string& prefix, std::size_t width)
    : qkv(file, prefix + "qkv.weight", 3 * width, width),
      merge(file, prefix + "merge.weight", width, width),
      up(file, prefix + "up.weight", 0, width),
      down(file, prefix + "down.weight", width, up.rows()) {
  if (prefix.find("encoder") != std::string::npos) return;
  ask = Weights(file, prefix + "ask.weight", width, width);
  answer = Weights(file, prefix + "answer.weight", width, width);
}

void Layer::feed_forward(Matrix& x) const {
  Matrix hidden = up.apply(normalised(x));
  square_relu(hidden);
  add(x, down.apply(hidden));
}

Encoder::Encoder(const TensorFile& file, const std::string& prefix, std::size_t keys, std::size_t outputs)
    : embedding(file, prefix + "embedding", keys, 0, outputs), layers(read_layers(file, prefix, width())) {
  if (width() % kHeadWidth != 0)
    throw Error("{}: a network's width must be a multiple of {}", file.name(), kHeadWidth);
}

Matrix Encoder::encode(const Rows& rows) const {
  Matrix x(rows.size(), width());
  auto id = rows.keys.begin();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::fill_n(x[row], width(), 0.0F);
    for (const auto end = id + rows.sizes[row]; id != end; ++id) embedding.add_row_to(x[row], *id);
    normalise(x[row], x[row], width());
  }
  for (const Layer& layer : layers) {
    Matrix parts = layer.qkv.apply(normalised(x));
    for (std::size_t row = 0; row < rows.size(); ++row) rotate(parts[row], 2 * width(), row);
    add(x, layer.merge.apply(attend({parts}, {parts, width()}, {parts, 2 * width()}, width())));
    layer.feed_forward(x);
  }
  return normalised(x);
}

Locator::Locator(const TensorFile& file, std::size_t keys)
    : encoder(file, "locator.encoder.", keys, 0), score(encoder.width()) {
  Weights(file, "locator.score.weight", 1, encoder.width()).add_row_to(score.data(), 0);
}

std::vector<float> Locator::logits(const Rows& rows, std::span<const uint32_t> slot_rows) const {
  const Matrix states = encoder.encode(rows);
  std::vector<float> result;
  for (const uint32_t row : slot_rows) result.push_back(dot(states[row], score.data(), score.size()));
  return result;
}

Composer::Composer(const TensorFile& file, std::size_t keys, std::size_t outputs)
    : encoder(file, "composer.encoder.", keys, outputs),
      layers(read_layers(file, "composer.", encoder.width())),
      memory(file, "composer.memory.weight", 3 * encoder.width(), encoder.width()),
      read(file, "composer.read.weight", encoder.width(), encoder.width()),
      shape_embedding(file, "composer.shape_embedding", kShapes, encoder.width()),
      write(file, "composer.write.weight", encoder.width(), encoder.width()),
      point(file, "composer.point.weight", encoder.width(), encoder.width()),
      cues(file, "composer.cues.weight", kPointerCues, encoder.width()),
      shape_up(file, "composer.shape_up.weight", encoder.width(), 2 * encoder.width()),
      shape_down(file, "composer.shape_down.weight", kShapes, encoder.width()),
      word_bias(file.values<float>("composer.word_bias", outputs)) {}

Networks::Networks(const TensorFile& file)
    : vocabularies(Vocabularies::read(of_known_format(file))),
      locator(file, vocabularies.locator.keys().size()),
      composer(file, vocabularies.composer.keys().size(), vocabularies.words.size()) {}

}  // namespace logwright::model
