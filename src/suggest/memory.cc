#include "suggest/memory.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace logwright::suggest {

void Digest::add(const Outline& outline, std::span<const java::LogCall> calls) {
  std::vector<bool> is_logged(outline.segments().size());
  for (const java::LogCall& call : calls) {
    const uint32_t gap = outline.gap_after(call.tokens.first - 1);
    is_logged[gap] = true;
    logs.push_back({&call, outline.fingerprint(gap, &call.message)});
  }
  for (uint32_t gap = 0; gap + 1 < is_logged.size(); ++gap) {
    for (const model::Key signature : outline.signatures(gap)) {
      Tally& tally = tallies[signature];
      ++tally.gaps;
      tally.logged += is_logged[gap] ? 1 : 0;
    }
  }
}

Tally Digest::tally(model::Key signature) const {
  const auto found = tallies.find(signature);
  return found == tallies.end() ? Tally{} : found->second;
}

LogIndex::LogIndex(std::vector<const Remembered*> logs) : logs_(std::move(logs)) {
  const uint32_t mask = std::bit_ceil(logs_.size() * 16 + 1) - 1;
  starts_.assign(mask + 2, 0);
  for (const Remembered* log : logs_) {
    for (const Term term : log->fingerprint) ++starts_[(term.key & mask) + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  postings_.resize(starts_.back());
  std::vector<uint32_t> next = starts_;
  for (uint32_t log = 0; log < logs_.size(); ++log) {
    for (const Term term : logs_[log]->fingerprint)
      postings_[next[term.key & mask]++] = {term.key, log, term.weight};
  }
}

std::vector<Neighbour> LogIndex::nearest(const Fingerprint& query, std::size_t count,
                                         java::TokenRange skipped) const {
  // The prior keeps rarity meaningful in a file with few statements.
  constexpr float kPrior = 8;
  const float total = static_cast<float>(logs_.size() - skipped.size()) + kPrior;
  std::vector<float> scores(logs_.size());
  for (const Term term : query) {
    const uint32_t bucket = term.key & (starts_.size() - 2);
    const std::span postings(postings_.begin() + starts_[bucket], postings_.begin() + starts_[bucket + 1]);
    const auto matches = [&](const Posting& posting) {
      return posting.key == term.key && !skipped.contains(posting.log);
    };
    const auto frequency = static_cast<float>(std::ranges::count_if(postings, matches));
    if (frequency == 0) continue;
    const float weight = term.weight * std::log(total / frequency) / std::log(total);
    for (const Posting& posting : postings)
      scores[posting.log] += matches(posting) ? weight * posting.weight : 0;
  }
  std::vector<Neighbour> best;
  for (uint32_t log = 0; log < scores.size(); ++log) {
    if (skipped.contains(log) || (best.size() == count && scores[log] <= best.back().likeness)) continue;
    best.insert(std::ranges::upper_bound(best, scores[log], std::greater{}, &Neighbour::likeness),
                {logs_[log], scores[log]});
    if (best.size() > count) best.pop_back();
  }
  return best;
}

}  // namespace logwright::suggest
