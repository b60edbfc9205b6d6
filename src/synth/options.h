// What a user asks of `synth`, as the command line spells it and the manifest records it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "synth/output/compression.h"
#include "synth/settings.h"

namespace logwright::synth {

inline constexpr uint64_t kDefaultSequences = 1000;

struct Options {
  std::optional<uint64_t> sequences;
  std::optional<uint64_t> messages;
  std::optional<std::string> anomaly_rate;
  std::vector<std::string> components;
  std::vector<std::string> entries;
  std::vector<std::string> levels;
  std::optional<uint64_t> min_length;
  std::optional<uint64_t> max_length;
  uint64_t seed = 0;
  std::string shard;
  std::string values = "real";
  std::string session;
  std::vector<std::string> inject;
  double inject_share = 0.37;
  std::string layout = "default";
  std::string start;
  std::optional<double> rate;
  bool tag = false;
  double test_share = 0.2;
  std::string format = "text";
  std::string compress = "none";

  friend bool operator==(const Options&, const Options&) = default;

  // Calls `visit(name, member)` for each.
  template <typename Self, typename Visit>
  static void each(Self& self, Visit visit) {
    visit("sequences", self.sequences);
    visit("messages", self.messages);
    visit("anomaly-rate", self.anomaly_rate);
    visit("component", self.components);
    visit("entry", self.entries);
    visit("level", self.levels);
    visit("min-length", self.min_length);
    visit("max-length", self.max_length);
    visit("seed", self.seed);
    visit("shard", self.shard);
    visit("values", self.values);
    visit("session", self.session);
    visit("inject", self.inject);
    visit("inject-share", self.inject_share);
    visit("layout", self.layout);
    visit("start", self.start);
    visit("tag", self.tag);
    visit("test-share", self.test_share);
    visit("format", self.format);
    visit("compress", self.compress);
  }

  Compression compression() const {
    return compress == "gzip"   ? Compression::kGzip
           : compress == "zstd" ? Compression::kZstd
                                : Compression::kNone;
  }
};

// Throws Error for an option that makes no sense.
Settings settle(const Options& options);

// "now" as --start would spell it, so that a manifest can record it.
std::string present_time();

}  // namespace logwright::synth
