// What users silence: the [suggest] section of logwright.toml, and comments in the code.
#pragma once

#include <string>
#include <vector>

#include "java/method.h"
#include "logging/configuration.h"
#include "suggest/path_patterns.h"

namespace logwright::suggest {

struct Settings {
  Settings() = default;
  // The section's file patterns are relative to `root`.
  Settings(const logging::Configuration& configuration, const std::string& root);

  bool silences(const java::SourceFile& file) const;
  bool silences(const java::SourceFile& file, const java::Member& member) const;
  static bool silences(const java::Method& method, const java::Slot& slot);

  double least_confidence = 0.75;
  PathPatterns files;
  std::vector<std::string> methods;  // patterns of `Class.method`
};

}  // namespace logwright::suggest
