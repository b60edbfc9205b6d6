#include "suggest/locate.h"

#include <algorithm>
#include <cmath>

#include "base/parallel.h"
#include "suggest/locator_input.h"

namespace logwright::suggest {
namespace {

constexpr float kLeastProbability = 0.01F;
// Most methods of the locator's corpus lack a statement, and most real ones lack none. This makes up for it.
constexpr float kLogOddsOfNone = 3.0F;

}  // namespace

std::vector<Position> locate(const model::Networks& networks, const Site& site, const Splitting& splitting) {
  const LocatorFeatures features(site);
  const std::vector<Chunk> chunks = split_method(site.method().tokens(), splitting);
  std::vector<std::vector<Position>> of_chunks(chunks.size());
  parallel_for(chunks.size(), [&](std::size_t chunk) {
    const LocatorInput input = features.input(chunks[chunk]);
    if (input.slots.empty()) return;
    const std::vector<float> logits =
        networks.locator.logits(networks.vocabularies.locator.encode(input.rows), input.slot_rows);
    for (std::size_t index = 0; index < logits.size(); ++index) {
      of_chunks[chunk].push_back({.slot = &site.method().slots()[input.slots[index]],
                                  .log_odds = logits[index],
                                  .confidence = 1 / (1 + std::exp(kLogOddsOfNone - logits[index]))});
    }
  });

  std::vector<Position> positions;
  for (const std::vector<Position>& some : of_chunks)
    positions.insert(positions.end(), some.begin(), some.end());
  std::ranges::stable_sort(positions, std::greater{}, &Position::log_odds);
  keep_positions(positions, [](const Position&) { return true; });
  return positions;
}

void keep_positions(std::vector<Position>& positions, absl::FunctionRef<bool(const Position&)> is_kept) {
  std::erase_if(positions, [&](const Position& position) { return !is_kept(position); });
  if (positions.empty()) return;
  std::vector<float> shares;
  shares.reserve(positions.size());
  for (const Position& position : positions) shares.push_back(position.log_odds);
  model::softmax(shares.data(), shares.size());
  for (std::size_t index = 0; index < shares.size(); ++index) positions[index].probability = shares[index];
}

std::vector<std::size_t> allot(const std::vector<Position>& positions, std::size_t count) {
  if (positions.empty()) return {};
  const auto is_likely = [](const Position& position) { return position.probability >= kLeastProbability; };
  const std::size_t kept = std::max<std::size_t>(std::ranges::count_if(positions, is_likely), 1);
  std::vector<std::size_t> order;
  for (std::size_t pass = 0; order.size() < count; ++pass) {
    for (std::size_t index = 0; index < kept - pass % kept && order.size() < count; ++index)
      order.push_back(index);
  }
  return order;
}

}  // namespace logwright::suggest
