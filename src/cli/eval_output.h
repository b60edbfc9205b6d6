#pragma once

#include <string>
#include <vector>

#include "suggest/trial.h"

namespace logwright::cli {

struct EvalResult {
  suggest::TrialOptions options;
  std::vector<suggest::Trial> trials;
};

std::string_view context_name(suggest::Context context);

// Scores for each context: of all samples, of some kinds of them, and of each project.
std::string scores_table(const std::vector<EvalResult>& results);
std::string scores_json(const std::vector<EvalResult>& results);

std::string trials_json(const std::vector<EvalResult>& results);

}  // namespace logwright::cli
