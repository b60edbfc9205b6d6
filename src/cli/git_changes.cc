#include "cli/git_changes.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <memory>

#include "base/error.h"
#include "base/text.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): POSIX has no header for it

namespace logwright::cli {
namespace {

using Capture = std::unique_ptr<FILE, int (*)(FILE*)>;

std::string captured(const Capture& file) {
  std::string text(std::max<off_t>(lseek(fileno(file.get()), 0, SEEK_END), 0), '\0');
  text.resize(std::max<ssize_t>(pread(fileno(file.get()), text.data(), text.size(), 0), 0));
  return text;
}

}  // namespace

std::string GitChanges::git(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"git", "--literal-pathspecs", "-C", folder_});
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  const Capture out(std::tmpfile(), std::fclose);
  const Capture err(std::tmpfile(), std::fclose);
  if (!out || !err) throw Error("--since: cannot make a temporary file: {}", std::strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(err.get()), STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, "git", &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw Error("--since: cannot run git: {}", std::strerror(error));
  int status = 0;
  waitpid(child, &status, 0);
  if (status == 0) return captured(out);
  const std::string message = captured(err);
  throw Error("--since: in {}, git {} says: {}", folder_, arguments[4],
              message.empty() ? "no common commit; a shallow clone needs more history"
                              : message.substr(0, message.find('\n')));
}

GitChanges::GitChanges(std::string folder, const std::string& revision) : folder_(std::move(folder)) {
  // Before the first commit there is nothing to compare with, and every file is new.
  const bool is_unborn = revision == "HEAD" && git({"rev-list", "-n", "1", "--all"}).empty();
  const auto add_files = [&](std::set<std::string>& files, const std::string& names) {
    for (const std::string_view name : split(names, '\0')) files.insert(folder_ + "/" + std::string(name));
  };
  add_files(untracked_, git({"ls-files", "-z", "--others", "--exclude-standard"}));
  if (is_unborn) {
    add_files(untracked_, git({"ls-files", "-z"}));
    return;
  }
  base_ = git({"merge-base", "--end-of-options", revision, "HEAD"});
  base_.resize(base_.find('\n'));
  add_files(edited_, git({"diff", "-z", "--name-only", "--relative", base_, "--"}));
}

std::vector<LineRange> GitChanges::lines(const std::string& file) const {
  if (untracked_.contains(file)) return {{1, UINT32_MAX}};
  const std::string diff =
      git({"diff", "--unified=0", "--inter-hunk-context=0", "--no-color", "--no-ext-diff", "--no-textconv",
           "--text", "--ignore-cr-at-eol", base_, "--", file});
  std::vector<LineRange> ranges;
  // A hunk starts with `@@ -OLD +FIRST,COUNT @@`. A count of 1 is left out; 0 means lines were deleted after
  // FIRST.
  for (std::string_view line : split(diff, '\n')) {
    if (!line.starts_with("@@ ")) continue;
    line.remove_prefix(line.find('+') + 1);
    const std::vector<std::string_view> numbers = split(line.substr(0, line.find(' ')), ',');
    const uint32_t first = parse_number<uint32_t>(numbers[0]).value_or(0);
    const uint32_t count = numbers.size() == 1 ? 1 : parse_number<uint32_t>(numbers[1]).value_or(0);
    ranges.push_back(count == 0 ? LineRange{first, first + 1} : LineRange{first, first + count - 1});
  }
  return ranges;
}

}  // namespace logwright::cli
