#pragma once

#include <cstdint>

#include "jvm/class_file.h"

namespace logwright::jvm {

// The line of the class's own source file that a line of its bytecode stands for. Kotlin numbers inlined code
// past the end of the file, and maps it to the call in a SourceDebugExtension attribute (JSR 45).
std::uint32_t source_line(const Class& type, std::uint32_t line);

}  // namespace logwright::jvm
