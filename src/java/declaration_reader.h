#pragma once

#include <string>

#include "java/source_file.h"

namespace logwright::java {

// Reads the package, imports, types and members (JLS 7 to 9), and steps over what it cannot make out.
SourceFile::Declarations read_declarations(const Tokens& tokens, const std::string& path);

}  // namespace logwright::java
