#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace logwright::logging {

// The common scale onto which every API's levels are mapped, in order of severity.
enum class Level : uint8_t { kTrace, kDebug, kInfo, kWarn, kError, kFatal };
inline constexpr int kLevelCount = 6;

// "TRACE" to "FATAL".
std::string_view level_name(Level level);

// The inverse of level_name, in either case.
std::optional<Level> parse_level(std::string_view name);

}  // namespace logwright::logging
