// Turns paths into a Program. A path is a class file, an archive (jar, war, ear, jmod, with the
// archives nested in it), a folder of any of these, or a class path such as `a.jar:lib/*`.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "jvm/program.h"

namespace logwright::jvm {

struct LoadResult {
  Program program;
  std::vector<std::string> warnings;  // each names the file or entry and the cause
  std::size_t damaged = 0;            // classes and nested archives that were skipped
  std::size_t shadowed = 0;           // classes hidden by a different one of the same name
};

// Throws Error, naming the path, if one is missing, unreadable or not JVM code.
LoadResult load_program(const std::vector<std::string>& own, const std::vector<std::string>& libraries = {});

}  // namespace logwright::jvm
