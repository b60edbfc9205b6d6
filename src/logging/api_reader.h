#pragma once

#include "logging/api.h"
#include "logging/configuration.h"

namespace logwright::logging {

// Reads one `[[api]]` section, of the built-in table or a user's. docs/configuration.md lists its keys.
Api read_api(const Section& section);

}  // namespace logwright::logging
