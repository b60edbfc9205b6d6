#include "cli/label_input.h"

#include "base/files.h"
#include "cli/console.h"

namespace logwright::cli {

labels::LabelFile load_label_file(const std::string& path) {
  labels::LabelFile file = labels::parse_label_file(path, read_file(path));
  for (const std::string& warning : file.warnings) warn(warning);
  return file;
}

}  // namespace logwright::cli
