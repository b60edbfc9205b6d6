#pragma once

#include <string>
#include <string_view>

namespace logwright::synth {

// Applies a printf conversion to the value that `out` holds from `start` on.
void apply_format(std::string_view format, std::size_t start, std::string& out);

// Line breaks and tabs are part of a message. Other control characters could act on a terminal, and are
// escaped.
std::string harmless(std::string_view text);

}  // namespace logwright::synth
