// The dataset's tables that have a row for each template or statement.
#pragma once

#include <string>

#include "synth/tally.h"

namespace logwright::synth {

// Loghub's: the templates that occur.
std::string templates_table(const Plan& plan, const Tally& tally);

// DeepLog's integers, for all the program's templates. They depend on the code alone.
std::string event_ids_table(const Plan& plan);

// Each statement, with its label and where it first appears, or why it does not.
std::string statements_table(const Plan& plan, const Tally& tally);

}  // namespace logwright::synth
