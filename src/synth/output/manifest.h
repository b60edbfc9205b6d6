// manifest.json: what a dataset was made from, what it holds, and all that is needed to make it again.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "synth/options.h"
#include "synth/tally.h"

namespace logwright::synth {

inline constexpr int kManifestFormat = 1;
inline constexpr std::string_view kManifestName = "manifest.json";
inline constexpr std::string_view kLabelsName = "labels.toml";

struct Fingerprint {
  std::string name;
  uint64_t bytes = 0;
  uint64_t hash = 0;  // XXH3, 64 bits

  friend bool operator==(const Fingerprint&, const Fingerprint&) = default;
};

struct Manifest {
  std::string version;  // of Logwright
  Options options;
  bool labels_are_a_copy = true;  // false if the dataset's label file is the user's own
  std::vector<Fingerprint> inputs;
  std::vector<Fingerprint> files;
};

// The jars and folders that a program was read from, by their last names. A folder's is that of its classes.
std::vector<Fingerprint> fingerprint_inputs(const jvm::Program& program);

std::string manifest_text(const Manifest& manifest, const Plan& plan, const Tally& tally);

// Throws Error.
Manifest parse_manifest(const std::string& name, std::string_view text);

}  // namespace logwright::synth
