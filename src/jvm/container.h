// The files that a path holds, whether it is a folder, an archive or a single class file.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "jvm/zip.h"

namespace logwright::jvm {

// A class file or a resource bundle.
struct Entry {
  std::string_view name;  // relative to its container
  ZipEntry zipped;        // a file on disk counts as stored

  bool is_class() const { return name.ends_with(".class"); }
};

struct Container {
  std::string path;  // `outer.war!/WEB-INF/lib/inner.jar` for a nested archive
  std::vector<Entry> entries;
  std::string_view archive;             // empty for files on disk
  std::shared_ptr<const void> storage;  // owns `archive` and the entries' names

  // Writes `entry.zipped.size` bytes. Throws FormatError or Error.
  void read(const Entry& entry, char* out) const;
  // The entry's place, for messages.
  std::string locate(const Entry& entry) const;
};

struct Containers {
  std::vector<Container> opened;     // each archive before those nested in it
  std::vector<std::string> damaged;  // a warning for each inner archive that could not be read
};

// Of a multi-release jar's copies of a file, only the newest is listed. Throws Error if `path`
// itself cannot be read.
Containers open_containers(const std::string& path);

// Splits a class path and expands `lib/*`. A path that exists is returned as it is.
std::vector<std::string> expand_class_path(const std::string& argument);

}  // namespace logwright::jvm
