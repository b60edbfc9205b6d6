#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace logwright {

// A failure that the user can act on. Its text is one line: the place, the cause and the next step.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace logwright
