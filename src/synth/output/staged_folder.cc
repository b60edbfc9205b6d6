#include "synth/output/staged_folder.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/error.h"
#include "base/files.h"

namespace logwright::synth {
namespace {

namespace fs = std::filesystem;

void check_done(bool done, const fs::path& path) {
  if (!done) throw Error("{}: cannot write: {}", path.string(), std::strerror(errno));
}

}  // namespace

StagedFolder::StagedFolder(std::string path, std::vector<std::string> names, bool replace)
    : path_(std::move(path)), names_(std::move(names)), replace_(replace) {
  std::error_code unreadable;
  if (fs::exists(path_, unreadable) && !fs::is_directory(path_, unreadable)) {
    throw Error("{}: is a file, where a folder is needed", path_.string());
  }
  refuse_existing();
}

StagedFolder::~StagedFolder() {
  for (const File& file : files_) {
    if (file.descriptor >= 0) close(file.descriptor);
  }
  std::error_code ignored;
  if (!stage_.empty()) fs::remove_all(stage_, ignored);
  if (made_folder_) rmdir(path_.c_str());
}

void StagedFolder::refuse_existing() const {
  for (const std::string& name : names_) {
    std::error_code unreadable;
    const fs::file_status status = fs::symlink_status(path_ / name, unreadable);
    if (fs::is_directory(status)) throw Error("{}: is a folder; choose another -o", (path_ / name).string());
    if (!replace_ && fs::exists(status)) {
      throw Error("{}: exists already; choose another folder, or pass --force to replace the dataset",
                  (path_ / name).string());
    }
  }
}

void StagedFolder::make_stage() {
  std::error_code error;
  made_folder_ = fs::create_directories(path_, error);
  if (error) throw Error("{}: cannot make this folder: {}", path_.string(), error.message());
  std::string name = path_ / ".unfinished-XXXXXX";
  check_done(mkdtemp(name.data()) != nullptr, path_);
  stage_ = name;
}

void StagedFolder::append(const std::string& name, std::string_view bytes) {
  if (stage_.empty()) make_stage();
  auto file = std::ranges::find(files_, name, &File::name);
  if (file == files_.end()) {
    const int descriptor = open(staged(name).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    check_done(descriptor >= 0, path_ / name);
    file = files_.insert(file, {name, descriptor});
  }
  write_all(file->descriptor, bytes, (path_ / name).native());
}

void StagedFolder::commit() {
  for (File& file : files_) check_done(close(std::exchange(file.descriptor, -1)) == 0, path_ / file.name);
  refuse_existing();
  const auto remove_old = [&](const std::string& name) {
    check_done(unlink((path_ / name).c_str()) == 0 || errno == ENOENT, path_ / name);
  };
  remove_old(files_.back().name);
  std::ranges::for_each(names_, remove_old);
  for (const File& file : files_) {
    check_done(rename(staged(file.name).c_str(), (path_ / file.name).c_str()) == 0, path_ / file.name);
  }
  made_folder_ = false;
}

}  // namespace logwright::synth
