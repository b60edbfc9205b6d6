#include "synth/settings.h"

#include <array>

#include "base/text.h"

namespace logwright::synth {

std::string_view injection_name(Injection injection) {
  constexpr std::array<std::string_view, 3> kNames{"cut", "storm", "stall"};
  return kNames[static_cast<std::size_t>(injection)];
}

bool is_within(std::string_view name, std::string_view scope) {
  return consume_prefix(name, scope) && (name.empty() || name.front() == '.' || name.front() == '$');
}

logging::Level Thresholds::of(std::string_view logger) const {
  logging::Level level = root;
  std::size_t longest = 0;
  for (const auto& [scope, its_level] : scopes) {
    if (scope.size() >= longest && is_within(logger, scope)) {
      longest = scope.size();
      level = its_level;
    }
  }
  return level;
}

}  // namespace logwright::synth
