// Results go to standard output; progress, warnings and summaries go to standard error.
#pragma once

#include <string_view>

namespace logwright::cli {

// Writes bytes to standard output as they are, unbuffered: gather them first. Throws Error if it fails.
void print(std::string_view bytes);

// Each of these writes one line to standard error, with foreign text made harmless.
void note(std::string_view line);
void warn(std::string_view line);
void report_error(std::string_view line);

bool output_is_terminal();

// Whether standard output may be coloured (see no-color.org).
bool use_colour();

}  // namespace logwright::cli
