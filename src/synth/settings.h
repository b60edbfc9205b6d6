// Everything that decides a dataset's bytes, apart from the code and the labels.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "logging/layout.h"
#include "logging/level.h"

namespace logwright::synth {

// The anomalies that log no error.
enum class Injection : uint8_t { kCut, kStorm, kStall };
// "cut", "storm" or "stall".
std::string_view injection_name(Injection injection);

// Whether `name` is the package or class `scope`, or lies inside it.
bool is_within(std::string_view name, std::string_view scope);

// The lowest level that each logger writes. The longest scope that holds a logger decides.
struct Thresholds {
  logging::Level root = logging::Level::kTrace;
  std::vector<std::pair<std::string, logging::Level>> scopes;

  logging::Level of(std::string_view logger) const;
  bool lets_all_through() const { return root == logging::Level::kTrace && scopes.empty(); }
};

inline constexpr double kDefaultAnomalyRate = 0.03;

struct Settings {
  // With `messages` the other is ignored. With neither the log has no end.
  std::optional<uint64_t> sequences;
  std::optional<uint64_t> messages;
  uint64_t seed = 0;
  uint64_t shard = 1;
  uint64_t shards = 1;

  std::optional<double> anomaly_rate;  // unset: the default, which yields where it cannot be met
  bool natural = false;                // the walk decides
  std::vector<Injection> injections;
  double injected_share = 0;  // of the anomalies
  double test_share = 0;

  std::vector<std::string> components;
  std::vector<std::string> entries;
  Thresholds thresholds;
  uint32_t min_length = 1;
  uint32_t max_length = UINT32_MAX;
  std::string session;  // the name of the id that joins sequences, "auto", or empty for none

  bool wildcards = false;
  bool tag = false;  // each message ends in its sequence's block id
  logging::Layout layout;
  int64_t start_ms = 0;
  double lines_a_second = 0;  // 0: as fast as possible, on a clock of the log's own
};

}  // namespace logwright::synth
