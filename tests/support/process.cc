#include "support/process.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <sstream>

#include "base/files.h"
#include "support/folders.h"

namespace logwright::testing {

std::vector<nlohmann::json> Result::json_lines() const {
  std::vector<nlohmann::json> values;
  std::istringstream lines(out);
  for (std::string line; std::getline(lines, line);) values.push_back(nlohmann::json::parse(line));
  return values;
}

Result run(const std::vector<std::string>& command, const RunOptions& options) {
  const TempFolder streams;
  const std::string names[] = {streams.write("in", options.input), streams / "out", streams / "err"};
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);

  const pid_t child = fork();
  if (child == 0) {
    for (int stream = 0; stream < 3; ++stream) {
      dup2(open(names[stream].c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600), stream);
    }
    if (options.folder.empty() || chdir(options.folder.c_str()) == 0) execvp(argv[0], argv.data());
    _exit(127);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(names[1]),
          read_file(names[2])};
}

std::string logwright_path() { return BINARY_DIR "/logwright"; }

Result logwright(std::vector<std::string> arguments, const RunOptions& options) {
  arguments.insert(arguments.begin(), logwright_path());
  return run(arguments, options);
}

}  // namespace logwright::testing
