#include "cli/model_input.h"

#include "base/error.h"

namespace logwright::cli {
namespace {

constexpr uint64_t kWidestBeam = 200;

}  // namespace

void add_model_options(Command& command, ModelOptions& options) {
  command.option("--model", "FILE", options.path, "Weights to use in place of the shipped ones")
      .option("--beam", "N", options.beam, "Width of the search for a message; 1 is greedy");
}

LoadedModel::LoadedModel(const ModelOptions& options)
    : networks_(options.path.empty() ? model::TensorFile(model::shipped_weights(), "the shipped weights")
                                     : model::TensorFile(file_.emplace(options.path).bytes(), options.path)) {
  if (options.beam == 0 || options.beam > kWidestBeam) throw Error("--beam: give 1 to {}", kWidestBeam);
}

}  // namespace logwright::cli
