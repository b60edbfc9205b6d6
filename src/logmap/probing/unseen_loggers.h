#pragma once

#include <string>
#include <vector>

#include "logmap/probing/call_index.h"
#include "logmap/probing/call_reader.h"

namespace logwright::logmap::probing {

// A warning for each class that the program calls as one calls a logger, but that is neither a known API nor
// loaded. A name alone proves nothing, so such calls are not statements, and the user has to be told.
std::vector<std::string> warn_of_unseen_loggers(const ProbeContext& context, const CallIndex& index);

}  // namespace logwright::logmap::probing
