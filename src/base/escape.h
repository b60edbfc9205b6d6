// Keeps foreign text (from jars, sources and logs) as text in each output format.
#pragma once

#include <string>
#include <string_view>

namespace logwright {

// The length of the well-formed UTF-8 sequence that starts `text` (RFC 3629), or 0 if there is none.
std::size_t utf8_length(std::string_view text);

// `text` on one line, with control characters, direction overrides and invalid UTF-8 spelled as escapes.
std::string terminal_text(std::string_view text);

// Appends a quoted JSON string. Invalid UTF-8 becomes U+FFFD.
void append_json_string(std::string& out, std::string_view text);

// Appends one RFC 4180 field. Text that a spreadsheet would run as a formula gets a leading apostrophe.
void append_csv_field(std::string& out, std::string_view text);

}  // namespace logwright
