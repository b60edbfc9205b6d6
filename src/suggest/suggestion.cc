#include "suggest/suggestion.h"

#include <algorithm>

#include "base/parallel.h"

namespace logwright::suggest {
namespace {

// After the likeliest position, a narrow search keeps ten suggestions quick.
constexpr std::size_t kNarrowBeam = 4;

}  // namespace

std::vector<Suggestion> suggest_at(const model::Networks& networks, const Site& site,
                                   const std::vector<Position>& positions, std::size_t count,
                                   std::size_t beam) {
  const std::vector<std::size_t> order = allot(positions, count);
  if (order.empty()) return {};
  std::vector<std::vector<Draft>> drafts(std::ranges::max(order) + 1);
  parallel_for(drafts.size(), [&](std::size_t index) {
    drafts[index] = compose(networks, site, *positions[index].slot, std::ranges::count(order, index),
                            index == 0 ? beam : std::min(beam, kNarrowBeam));
  });

  const java::Method& method = site.method();
  std::vector<Suggestion> suggestions;
  std::vector<std::size_t> taken(drafts.size());
  for (const std::size_t index : order) {
    if (taken[index] == drafts[index].size()) continue;
    const java::Slot& slot = *positions[index].slot;
    java::Message& message = drafts[index][taken[index]++].message;
    const java::Logger logger = site.logger(slot);
    java::Rendered rendered = java::render(message, logger, method.file());
    const uint32_t offset = method.offset() + method.tokens().end(slot.token);
    const auto is_same = [&](const Suggestion& other) {
      return other.offset == offset && other.statement == rendered.statement;
    };
    if (std::ranges::any_of(suggestions, is_same)) continue;
    suggestions.push_back({method.file().display_name(method.member()),
                           static_cast<uint32_t>(suggestions.size() + 1), offset, rendered.level,
                           rendered.statement, java::place(rendered, logger, method.file(), offset),
                           positions[index].confidence, std::move(message)});
  }
  return suggestions;
}

}  // namespace logwright::suggest
