// What one method, taken alone, shows of being a wrapper. wrappers.h weighs this against its callers.
#pragma once

#include <optional>
#include <span>

#include "logmap/probing/call_reader.h"

namespace logwright::logmap::probing {

// A call that makes a message of its method's parameters.
struct Forward {
  jvm::Location location;
  jvm::MethodId via;        // the method called, unless that is a logging API's
  std::uint64_t holes = 0;  // the parameters, as bits by local slot
  std::size_t rank = 0;     // of the API that it ends in
  bool own_words = false;   // the method adds words, and does not pass a format on
  bool several = false;     // more than one parameter is part of the text
  bool named = false;       // a parameter is the whole message, or is called `msg`, `format` or the like
  bool tagged = false;      // the words added look like a tag: `[audit] `, `FATAL: `

  // A method with words of its own needs two of these three signs to be a wrapper.
  int marks(bool acts_as_logger) const { return int{named} + int{tagged} + int{acts_as_logger}; }
};

// Nothing if `text`, the message of the call at `location`, is plainly that method's own.
std::optional<Forward> as_forward(const ProbeContext& context, Tracer& tracer, jvm::Location location,
                                  const Text& text);

// Whether a method is named as a logger's are: `warn`, `fine`, `log`.
bool has_logger_name(const ProbeContext& context, jvm::MethodId method);

struct Behaviour {
  bool only_logs = false;  // it has no other effect
  bool logs_once = false;  // whenever its level is enabled
};

Behaviour behaviour_of(const ProbeContext& context, jvm::MethodId method, std::span<const Forward> forwards);

}  // namespace logwright::logmap::probing
