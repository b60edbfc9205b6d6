#pragma once

#include <cstdint>
#include <string_view>

namespace logwright {

// Hashes that are the same in every run, on every machine and in every release, so they may be stored.
uint64_t stable_hash(std::string_view bytes, uint64_t seed = 0);

// SplitMix64's finaliser over both values.
constexpr uint64_t mix_hash(uint64_t first, uint64_t second) {
  uint64_t value = first * 0x9e3779b97f4a7c15ULL + second + 0x632be59bd9b4e019ULL;
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9ULL;
  value = (value ^ (value >> 27)) * 0x94d049bb133111ebULL;
  return value ^ (value >> 31);
}

}  // namespace logwright
