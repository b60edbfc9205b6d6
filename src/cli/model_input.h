#pragma once

#include <optional>
#include <string>
#include <thread>

#include "base/files.h"
#include "cli/command.h"
#include "model/networks.h"
#include "suggest/suggestion.h"

namespace logwright::cli {

struct ModelOptions {
  std::string path;
  uint64_t beam = suggest::kDefaultBeam;
};

// Adds --model and --beam.
void add_model_options(Command& command, ModelOptions& options);

// The shipped weights, or the user's.
class LoadedModel {
 public:
  explicit LoadedModel(const ModelOptions& options);
  const model::Networks& networks() const { return networks_; }

 private:
  std::jthread preparing_{model::prepare_products};
  std::optional<MappedFile> file_;
  model::Networks networks_;
};

}  // namespace logwright::cli
