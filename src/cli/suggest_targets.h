// From the TARGET arguments of `suggest` to suggestions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/model_input.h"
#include "suggest/suggestion.h"

namespace logwright::cli {

struct SuggestOptions {
  std::vector<std::string> targets;
  ModelOptions model;
  std::string configuration;
  std::string context = "project";
  std::optional<std::string> since;
  std::optional<double> least_confidence;
  uint64_t top = 1;
  bool here = false;
};

struct FileSuggestions {
  std::string path;       // as given; "-" for standard input
  std::string real_path;  // empty for standard input
  std::string root;       // of its project
  std::string text;       // that the suggestions were made for
  std::vector<suggest::Suggestion> suggestions;
};

struct SuggestResult {
  std::vector<FileSuggestions> files;  // only those with suggestions, each once
  std::size_t files_read = 0;
};

SuggestResult suggest_for_targets(const SuggestOptions& options);

}  // namespace logwright::cli
