#pragma once

#include <cstdint>
#include <string>

namespace logwright::lsp {

// If the member around a byte has a syntax error, and one unfinished statement is the cause, puts spaces in
// that statement's place. Every offset keeps its meaning.
std::string without_unfinished_code(std::string text, uint32_t cursor);

}  // namespace logwright::lsp
