#include "base/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/error.h"

namespace logwright {
namespace {

[[noreturn]] void fail(std::string_view name, std::string_view action) {
  throw Error("{}: cannot {}: {}", name, action, std::strerror(errno));
}

class Descriptor {
 public:
  Descriptor(int number, std::string_view name, std::string_view action) : number_(number) {
    if (number < 0) fail(name, action);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }
  operator int() const { return number_; }

 private:
  int number_;
};

std::size_t size_of_file(int descriptor, std::string_view name) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0) fail(name, "read");
  if (S_ISDIR(status.st_mode)) throw Error("{}: is a folder, where a file is needed", name);
  return status.st_size;
}

// A rename would part a file from its other hard links, so such a file is overwritten. The new bytes lie
// complete in `copy` meanwhile, and stay there if this fails.
void overwrite(const std::string& target, std::string_view bytes, const std::string& copy) {
  const std::string name = fmt::format("{} (its new contents are in {})", target, copy);
  const Descriptor file(open(target.c_str(), O_WRONLY | O_CLOEXEC), name, "write");
  write_all(file, bytes, name);
  if (ftruncate(file, static_cast<off_t>(bytes.size())) != 0 || fsync(file) != 0) fail(name, "write");
  unlink(copy.c_str());
}

}  // namespace

std::string read_file(const std::string& path) {
  const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC), path,
                        "read");
  std::string bytes(std::max<std::size_t>(size_of_file(file, path) + 1, 4096), '\0');
  std::size_t size = 0;
  while (const ssize_t count = read(file, bytes.data() + size, bytes.size() - size)) {
    if (count < 0 && errno != EINTR) fail(path, "read");
    size += std::max<ssize_t>(count, 0);
    if (size == bytes.size()) bytes.resize(size * 2);
  }
  bytes.resize(size);
  return bytes;
}

void write_all(int descriptor, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail(name, "write");
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

void write_file(const std::string& path, std::string_view bytes) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    write_all(Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC), path, "write"), bytes, path);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) fail(path, "write");

  const std::string target = exists ? std::filesystem::canonical(path).string() : path;
  const std::string copy = fmt::format("{}.{}.tmp", target, getpid());
  const Descriptor file(open(copy.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666),
                        path, "write");
  const bool keeps_identity = !exists || (old.st_nlink == 1 && fchown(file, old.st_uid, old.st_gid) == 0);
  try {
    write_all(file, bytes, path);
    if ((exists && fchmod(file, old.st_mode & 07777) != 0) || fsync(file) != 0) fail(path, "write");
    if (keeps_identity && rename(copy.c_str(), target.c_str()) != 0) fail(path, "write");
  } catch (const Error&) {
    unlink(copy.c_str());
    throw;
  }
  if (!keeps_identity) overwrite(target, bytes, copy);
}

MappedFile::MappedFile(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC), path, "read");
  const std::size_t size = size_of_file(file, path);
  if (size == 0) return;
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (start == MAP_FAILED) fail(path, "read");
  bytes_ = {static_cast<const char*>(start), size};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

}  // namespace logwright
