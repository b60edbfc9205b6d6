// What the commands that read label files share.
#pragma once

#include <string>

#include "labels/label_file.h"

namespace logwright::cli {

// Reads a label file and prints its warnings. Throws Error.
labels::LabelFile load_label_file(const std::string& path);

}  // namespace logwright::cli
