// Which sequences make up a session. The code does not say in what order separate threads handle one block or
// request, but its messages do: "Receiving" comes before "Served", and that before "Deleting". A recipe is a
// few normal examples in that order. Sessions share few recipes, some far commoner than others, as real ones
// do.
#pragma once

#include <vector>

#include "synth/plan/examples.h"
#include "synth/random.h"

namespace logwright::synth {

enum class Stage : uint8_t { kBeginning, kMiddle, kEnd };

// By the first of the walk's messages that names the session's id.
Stage stage_of(const Walk& walk, const Catalogue& catalogue);

struct Step {
  uint32_t example = 0;
  Stage stage{};
};
using Recipe = std::vector<Step>;

// Empty without sessions or without normal examples.
Weighted<Recipe> make_recipes(const ExampleSet& normal, const Catalogue& catalogue);

}  // namespace logwright::synth
