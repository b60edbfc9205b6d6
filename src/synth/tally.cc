#include "synth/tally.h"

#include <algorithm>

namespace logwright::synth {

void Tally::add(const Block& block, const Catalogue& catalogue) {
  for (const Line& line : block.lines()) {
    const Form& form = catalogue.forms()[line.form];
    ++messages;
    ++events[form.event];
    Seen& seen = statements[form.statement];
    if (seen.count++ == 0) seen.first_line = messages;
  }
  for (const Session& session : block.sessions()) {
    ++sessions;
    const uint64_t length = session.messages();
    lengths.resize(std::max<std::size_t>(lengths.size(), length + 1));
    ++lengths[length];
    if (!session.cause) continue;
    ++anomalies;
    ++anomaly_types[session.cause->label->type];
  }
}

std::size_t Tally::statements_seen() const {
  return std::ranges::count_if(statements, [](const Seen& seen) { return seen.count > 0; });
}

uint64_t Tally::median_length() const {
  uint64_t shorter = 0;
  for (uint64_t length = 0; length < lengths.size(); ++length) {
    shorter += lengths[length];
    if (2 * shorter >= sessions) return length;
  }
  return 0;
}

}  // namespace logwright::synth
