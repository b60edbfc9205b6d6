#include "logging/level.h"

#include <algorithm>
#include <array>

namespace logwright::logging {
namespace {

constexpr std::array<std::string_view, kLevelCount> kLevelNames = {"TRACE", "DEBUG", "INFO",
                                                                   "WARN",  "ERROR", "FATAL"};

}  // namespace

std::string_view level_name(Level level) { return kLevelNames[static_cast<int>(level)]; }

std::optional<Level> parse_level(std::string_view name) {
  for (int index = 0; index < kLevelCount; ++index) {
    const auto same = [](char given, char upper) { return given == upper || given == upper - 'A' + 'a'; };
    if (std::ranges::equal(name, kLevelNames[index], same)) return static_cast<Level>(index);
  }
  return std::nullopt;
}

}  // namespace logwright::logging
