#pragma once

#include <cstdint>

#include "base/hash.h"

namespace logwright::logmap {

// The random numbers of one walk: the same on every machine.
class Dice {
 public:
  explicit Dice(uint64_t seed = 0) : seed_(seed) {}

  // Less than `bound`, which is not 0.
  uint32_t below(uint32_t bound) {
    return static_cast<uint32_t>((mix_hash(++rolls_, seed_) >> 32) * bound >> 32);
  }
  bool percent(uint32_t chance) { return below(100) < chance; }

 private:
  uint64_t seed_;
  uint64_t rolls_ = 0;
};

}  // namespace logwright::logmap
