#pragma once

#include <string>
#include <vector>

#include "cli/suggest_targets.h"

namespace logwright::cli {

// These list the surest first, and keep the alternatives for one method together, by rank.
std::string suggestions_text(const std::vector<FileSuggestions>& files, bool colour);
std::string suggestions_json(const std::vector<FileSuggestions>& files);
std::string suggestions_sarif(const std::vector<FileSuggestions>& files);

// A patch with the suggestions of rank 1. The others are listed above it, where tools pass over them.
std::string suggestions_diff(const std::vector<FileSuggestions>& files);

// Writes the suggestions of rank 1 into the files, and returns their number. If any file has changed since
// it was read, it throws Error and writes nothing.
std::size_t apply_suggestions(const std::vector<FileSuggestions>& files);

}  // namespace logwright::cli
