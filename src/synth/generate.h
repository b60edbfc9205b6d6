// Runs a plan. Blocks are made and rendered in parallel and handed over in order, a few at a time, so memory
// does not grow with the dataset and the bytes do not depend on the number of threads.
#pragma once

#include <absl/functional/function_ref.h>

#include "synth/output/compression.h"
#include "synth/output/streams.h"
#include "synth/tally.h"

namespace logwright::synth {

// Takes the next bytes of a stream, from one thread at a time. It may throw to stop the run.
using Sink = absl::FunctionRef<void(Stream, std::string_view)>;

// With a rate in the settings, each record is handed over when it is due.
Tally generate(const Plan& plan, Streams streams, Compression compression, Sink sink);

}  // namespace logwright::synth
