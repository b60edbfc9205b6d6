// What the words of a message say about it.
#pragma once

#include <string>
#include <string_view>

#include "logging/template.h"

namespace logwright::labels {

// Each phrase is the first of its kind in the message, or empty. Only prose counts: `failedVolumes`,
// `errors=<*>` and "without error" report no failure.
struct Wording {
  std::string_view failure;    // "failed", "could not"
  std::string_view dismissal;  // "ignoring": the author saw a failure and thinks nothing of it
  std::string_view notice;     // "deprecated": advice, whatever its level
};
Wording read_wording(const logging::Template& text);

// The kind of trouble that a message or the name of an exception speaks of, such as "network" or
// "storage". Empty if it does not say.
std::string_view anomaly_type(std::string_view text);

}  // namespace logwright::labels
