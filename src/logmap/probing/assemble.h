// Turns the logging calls that the probe has read into statements.
#pragma once

#include <vector>

#include "logmap/probing/call_reader.h"

namespace logwright::logmap::probing {

// A call that writes a message.
struct Finding {
  jvm::Location location;
  LogCall::Kind kind = LogCall::Kind::kStatement;
  Reading reading;
  std::uint32_t line = 0;
  std::uint64_t shape = 0;   // of its instructions, the same in each copy that a compiler makes
  bool may_be_copy = false;  // its method has a `finally`
};

Finding make_finding(const jvm::Program& program, const Frame& frame, std::uint32_t at, Reading reading);

// Merges copies, gives each statement its id, and adds the findings to `calls`.
Statements assemble(const jvm::Program& program, std::vector<Finding> findings, std::vector<LogCall> calls,
                    std::vector<Wrapper> wrappers, std::vector<std::string> warnings);

}  // namespace logwright::logmap::probing
