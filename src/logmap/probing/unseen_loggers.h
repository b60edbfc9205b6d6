#pragma once

#include <string>
#include <vector>

#include "logmap/probing/call_reader.h"

namespace logwright::logmap::probing {

// A warning for each class that `users` call as one calls a logger, but that is neither a known API nor in
// the program. A name alone proves nothing, so such calls are not statements, and the user has to be told.
std::vector<std::string> warn_of_unseen_loggers(const ProbeContext& context,
                                                const std::vector<jvm::ClassId>& users);

}  // namespace logwright::logmap::probing
