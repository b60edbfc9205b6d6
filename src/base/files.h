#pragma once

#include <string>
#include <string_view>

namespace logwright {

// Each of these throws an Error that names the file and the cause.

// The whole file; "-" is standard input.
std::string read_file(const std::string& path);

// Writes a file so that a reader, or a crash, finds either the old bytes or the new. A file that exists
// keeps its permissions and owner, and symbolic and hard links to it keep leading to it.
void write_file(const std::string& path, std::string_view bytes);

// Writes all of `bytes` to an open file. `name` stands for it in an error.
void write_all(int descriptor, std::string_view bytes, std::string_view name);

// A file mapped read-only.
class MappedFile {
 public:
  explicit MappedFile(const std::string& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return bytes_; }

 private:
  std::string_view bytes_;
};

}  // namespace logwright
