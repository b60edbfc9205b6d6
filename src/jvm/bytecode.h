// The raw instruction stream of a Code attribute (JVMS 4.7.3, 6.5). For code.cc only.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "jvm/code.h"

namespace logwright::jvm {

// Fills in the instructions and switches of `code`, with targets still as byte offsets, and returns
// the byte offset of each instruction. Throws FormatError.
std::vector<std::uint32_t> read_bytecode(std::string_view bytecode, const ConstantPool& pool, Code& code);

}  // namespace logwright::jvm
