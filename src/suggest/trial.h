// Tries the product on samples. The statement is deleted from the file's text and the file is read anew, so
// nothing that the product sees can know of it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "suggest/samples.h"
#include "suggest/suggestion.h"

namespace logwright::suggest {

struct TrialOptions {
  Context context = Context::kProject;
  Splitting splitting;
  std::size_t beam = kDefaultBeam;
  std::size_t top = 1;  // 0 tries the position alone
  bool at_true_position = false;
};

// A statement as the paper compares them: tokens joined by spaces.
struct Answer {
  uint32_t position = 0;  // the index, in the method, of the token that it follows
  logging::Level level = logging::Level::kInfo;
  std::string statement;
  std::string message;                 // from the first `(` to the last `)`
  std::vector<std::string> variables;  // its values and its exception
  bool repeats_the_file = false;       // another statement of the file has the same text
};

struct Trial {
  std::string project;
  std::string path;
  std::string method;
  uint32_t offset = 0;  // of the statement in its file
  Answer truth;
  std::vector<Answer> answers;  // by rank; a method without slots gets none
  std::vector<uint32_t> ten_positions;
  bool emptied_block = false;
  bool is_only_log = false;   // of its method
  bool is_long = false;       // enough to be split
  double locate_seconds = 0;  // with parsing the method
  double compose_seconds = 0;
};

Trial run_trial(const model::Networks& networks, const Workspace& workspace,
                const Neighbourhood& neighbourhood, const Sample& sample, const TrialOptions& options);

// Percentages, by name, in the order in which they are shown.
using Scores = std::vector<std::pair<std::string_view, double>>;
Scores score_trials(std::span<const Trial* const> trials);

}  // namespace logwright::suggest
