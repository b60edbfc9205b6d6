// How far two label files agree, by Cohen's kappa (1960), as the paper measures its annotators.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "labels/label_file.h"

namespace logwright::labels {

struct Disagreement {
  std::string subject;  // a statement's id, and for a path its conditions
  std::string text;     // the statement's template, if a file gives it
  Label first;
  Label second;
};

struct Agreement {
  std::size_t compared = 0;
  std::size_t agreed = 0;
  std::size_t unshared = 0;     // labelled in one file only
  std::optional<double> kappa;  // undefined if both files give everything one and the same label
  // Also those that agree on an anomaly but not on its type, which do not count against kappa.
  std::vector<Disagreement> disagreements;
};

Agreement compare_statements(const LabelFile& first, const LabelFile& second);

// A file that does not list a path labels it as it labels the path's statement.
Agreement compare_paths(const LabelFile& first, const LabelFile& second);

}  // namespace logwright::labels
