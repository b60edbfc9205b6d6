// Random numbers that are the same on every machine and standard library.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/hash.h"

namespace logwright::synth {

class Random {
 public:
  explicit Random(uint64_t seed) : seed_(seed) {}

  uint64_t next() { return mix_hash(seed_, ++count_); }
  // From 0 up to, but without, `bound`.
  uint64_t below(uint64_t bound) { return static_cast<uint64_t>((Wide{next()} * bound) >> 64); }
  uint64_t between(uint64_t low, uint64_t high) { return low + below(high - low + 1); }
  // As likely in one power of two as in any other, as sizes and durations are.
  uint64_t skewed(uint64_t low, uint64_t high) {
    const uint64_t bits = between(std::bit_width(low), std::bit_width(high));
    if (bits == 0) return 0;
    const uint64_t floor = uint64_t{1} << (bits - 1);
    return between(std::max(low, floor), std::min(high, floor + (floor - 1)));
  }
  template <typename Range>
  const auto& pick(const Range& items) {
    return items[below(items.size())];
  }

 private:
  __extension__ using Wide = unsigned __int128;

  uint64_t seed_;
  uint64_t count_ = 0;
};

// Items to draw from, each as often as its weight says.
template <typename T>
class Weighted {
 public:
  void add(T item, uint64_t weight) {
    if (weight == 0) return;
    ends_.push_back((ends_.empty() ? 0 : ends_.back()) + weight);
    items_.push_back(std::move(item));
  }
  bool empty() const { return items_.empty(); }
  const T& pick(Random& random) const {
    return items_[std::ranges::upper_bound(ends_, random.below(ends_.back())) - ends_.begin()];
  }

 private:
  std::vector<uint64_t> ends_;
  std::vector<T> items_;
};

}  // namespace logwright::synth
