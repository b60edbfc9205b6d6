#include "synth/output/tables.h"

#include <fmt/format.h>

#include "base/escape.h"

namespace logwright::synth {
namespace {

void append_row(std::string& out, std::initializer_list<std::string_view> fields) {
  for (const std::string_view field : fields) {
    append_csv_field(out, field);
    out += ',';
  }
  out.back() = '\n';
}

}  // namespace

std::string templates_table(const Plan& plan, const Tally& tally) {
  std::string table = "EventId,EventTemplate,Occurrences\n";
  for (std::size_t index = 0; index < tally.events.size(); ++index) {
    const EventType& event = plan.catalogue().events()[index];
    if (tally.events[index] > 0)
      append_row(table, {event.id, event.text, fmt::to_string(tally.events[index])});
  }
  return table;
}

std::string event_ids_table(const Plan& plan) {
  std::string table = "Number,EventId,EventTemplate\n";
  std::size_t number = 0;
  for (const EventType& event : plan.catalogue().events())
    append_row(table, {fmt::to_string(++number), event.id, event.text});
  return table;
}

std::string statements_table(const Plan& plan, const Tally& tally) {
  std::string table =
      "Statement,Class,Method,Line,Level,EventIds,EventTemplate,Alerting,Occurrences,FirstLineId,WhyAbsent\n";
  const Catalogue& catalogue = plan.catalogue();
  for (const StatementId id : plan.map().statements().ids()) {
    const logmap::Statement& statement = plan.map().statements()[id];
    const Tally::Seen& seen = tally.statements[id];
    std::vector<std::string_view> events;
    for (const Form& form : catalogue.forms(id)) events.emplace_back(catalogue.events()[form.event].id);
    append_row(
        table,
        {statement.id, statement.class_name, statement.method_name, fmt::to_string(statement.line),
         logging::level_name(statement.level()), fmt::to_string(fmt::join(events, " ")),
         catalogue.events()[catalogue.forms(id).front().event].text,
         plan.labels()[id].anomalous ? "true" : "false", fmt::to_string(seen.count),
         seen.count > 0 ? fmt::to_string(seen.first_line) : "", seen.count > 0 ? "" : plan.why_absent(id)});
  }
  return table;
}

}  // namespace logwright::synth
