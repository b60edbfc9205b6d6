#include "model/decoder.h"

#include <algorithm>
#include <cmath>

namespace logwright::model {
namespace {

constexpr float kNever = -1e4F;
constexpr float kShapeWeight = 4;

}  // namespace

Decoder::Decoder(const Composer& composer, const Rows& rows, std::vector<uint32_t> marks,
                 uint32_t symbol_count)
    : composer_(composer),
      width_(composer.encoder.width()),
      outputs_(composer.word_bias.size()),
      marks_(std::move(marks)),
      rows_(composer.encoder.encode(rows)),
      memory_(composer.memory.apply(rows_)),
      entering_(symbol_count),
      past_(composer.layers.size()) {
  prepare(std::array{uint32_t{kStart}});
}

uint32_t Decoder::alike(uint32_t symbol) const {
  return symbol >= outputs_ && symbol < outputs_ + kMaxValues ? uint32_t{kOtherValue} : symbol;
}

// A symbol enters as its embedding plus the mean of the rows that offer it.
void Decoder::prepare(std::span<const uint32_t> symbols) {
  std::vector<uint32_t> fresh;
  for (const uint32_t symbol : symbols) {
    if (!entering_[symbol].empty()) continue;
    entering_[symbol].resize(width_);
    fresh.push_back(symbol);
  }
  if (fresh.empty()) return;
  Matrix means(fresh.size(), width_);
  for (std::size_t index = 0; index < fresh.size(); ++index) {
    std::fill_n(means[index], width_, 0.0F);
    const auto offers = static_cast<float>(std::ranges::count(marks_, fresh[index]));
    for (std::size_t row = 0; row < marks_.size(); ++row) {
      if (marks_[row] == fresh[index]) add_scaled(means[index], rows_[row], 1 / offers, width_);
    }
  }
  const Matrix read = composer_.read.apply(means);
  for (std::size_t index = 0; index < fresh.size(); ++index) {
    float* values = entering_[fresh[index]].data();
    const uint32_t known = alike(fresh[index]);
    composer_.encoder.embedding.add_row_to(values, known < outputs_ ? known : uint32_t{kUnknownWord});
    normalise(values, values, width_);
    add_scaled(values, read[index], 1, width_);
  }
}

Matrix Decoder::attend_to_past(const Matrix& parts, std::span<const Hypothesis> hypotheses,
                               std::size_t layer) const {
  Matrix result(hypotheses.size(), width_);
  std::fill_n(result[0], result.rows() * width_, 0.0F);
  std::vector<const float*> seen;
  std::vector<float> weights;
  for (std::size_t row = 0; row < hypotheses.size(); ++row) {
    seen = {parts[row]};
    for (std::size_t step = 0; step < hypotheses[row].path.size(); ++step)
      seen.push_back(past_[layer][step][hypotheses[row].path[step]]);
    weights.resize(seen.size());
    for (std::size_t head = 0; head < width_; head += kHeadWidth) {
      for (std::size_t at = 0; at < seen.size(); ++at) {
        weights[at] = dot(parts[row] + head, seen[at] + width_ + head, kHeadWidth) /
                      std::sqrt(static_cast<float>(kHeadWidth));
      }
      softmax(weights.data(), weights.size());
      for (std::size_t at = 0; at < seen.size(); ++at)
        add_scaled(result[row] + head, seen[at] + 2 * width_ + head, weights[at], kHeadWidth);
    }
  }
  return result;
}

void Decoder::add_cues(float* pointers, const float* weights, std::span<const Symbol> written) const {
  const uint32_t last = written.empty() ? uint32_t{kStart} : written.back().code;
  const uint32_t before_last = written.size() < 2 ? uint32_t{kStart} : written[written.size() - 2].code;
  for (std::size_t row = 0; row < marks_.size(); ++row) {
    if (row > 0 && alike(marks_[row - 1]) == alike(last)) {
      pointers[row] +=
          weights[0] + (row > 1 && alike(marks_[row - 2]) == alike(before_last) ? weights[1] : 0);
    }
    if (std::ranges::find(written, marks_[row], &Symbol::code) != written.end()) {
      pointers[row] += weights[2] + (marks_[row] == last ? weights[3] : 0);
    }
    if (marks_[row] == kNoSymbol) pointers[row] = kNever;
  }
}

Matrix Decoder::step(std::span<const Hypothesis> hypotheses) {
  const std::size_t position = hypotheses[0].symbols.size();
  Matrix x(hypotheses.size(), width_);
  for (std::size_t row = 0; row < x.rows(); ++row) {
    const Symbol last = position == 0 ? Symbol{kStart} : hypotheses[row].symbols.back();
    std::copy_n(entering(last.code), width_, x[row]);
    composer_.shape_embedding.add_row_to(x[row], last.shape, kShapeWeight);
  }
  for (std::size_t index = 0; index < composer_.layers.size(); ++index) {
    const Layer& layer = composer_.layers[index];
    past_[index].resize(position);
    Matrix& parts = past_[index].emplace_back(layer.qkv.apply(normalised(x)));
    for (std::size_t row = 0; row < x.rows(); ++row) rotate(parts[row], 2 * width_, position);
    add(x, layer.merge.apply(attend_to_past(parts, hypotheses, index)));
    add(x,
        layer.answer.apply(attend({layer.ask.apply(normalised(x))}, {memory_}, {memory_, width_}, width_)));
    layer.feed_forward(x);
  }
  states_ = normalised(x);

  const Matrix words = composer_.encoder.embedding.apply(composer_.write.apply(states_));
  const Matrix pointers = products({composer_.point.apply(states_)}, {memory_, 2 * width_}, width_,
                                   1 / std::sqrt(static_cast<float>(width_)));
  const Matrix cues = composer_.cues.apply(states_);
  Matrix probabilities(x.rows(), entering_.size());
  std::vector<float> joint(outputs_ + marks_.size());
  for (std::size_t row = 0; row < x.rows(); ++row) {
    std::copy_n(words[row], outputs_, joint.begin());
    add_scaled(joint.data(), composer_.word_bias.data(), 1, outputs_);
    std::copy_n(pointers[row], marks_.size(), joint.begin() + outputs_);
    add_cues(&joint[outputs_], cues[row], hypotheses[row].symbols);
    softmax(joint.data(), joint.size());
    std::fill(std::copy_n(joint.begin(), outputs_, probabilities[row]), probabilities[row] + entering_.size(),
              0.0F);
    for (std::size_t source = 0; source < marks_.size(); ++source)
      probabilities[row][marks_[source]] += joint[outputs_ + source];
  }
  return probabilities;
}

Matrix Decoder::shapes(std::span<const Choice> choices) {
  std::vector<uint32_t> symbols;
  for (const Choice& choice : choices) symbols.push_back(choice.symbol);
  prepare(symbols);
  Matrix input(choices.size(), 2 * width_);
  for (std::size_t row = 0; row < choices.size(); ++row) {
    std::copy_n(states_[choices[row].hypothesis], width_, input[row]);
    normalise(entering(choices[row].symbol), input[row] + width_, width_);
  }
  Matrix hidden = composer_.shape_up.apply(input);
  square_relu(hidden);
  Matrix result = composer_.shape_down.apply(hidden);
  for (std::size_t row = 0; row < result.rows(); ++row) softmax(result[row], kShapes);
  return result;
}

}  // namespace logwright::model
