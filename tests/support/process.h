#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace logwright::testing {

struct Result {
  int status = 0;  // 128 + the signal, if one ended the process
  std::string out;
  std::string err;

  // Standard output, read as one JSON value a line.
  std::vector<nlohmann::json> json_lines() const;
};

struct RunOptions {
  std::string input;
  std::string folder;
};

Result run(const std::vector<std::string>& command, const RunOptions& options = {});

// Runs the real binary.
Result logwright(std::vector<std::string> arguments, const RunOptions& options = {});

std::string logwright_path();

}  // namespace logwright::testing
