#include "analysis.h"

#include "jvm/loader.h"
#include "logging/configuration.h"
#include "logmap/probe.h"
#include "logmap/walk/walker.h"
#include "support/folders.h"
#include "support/java.h"

namespace logwright::testing {

Analysis::Analysis(const std::string& classes)
    : program(jvm::load_program({classes}).program),
      statements(logmap::probe(program, logging::ApiTable(logging::Configuration()))),
      map(program, statements) {}

logmap::Scenario Analysis::scenario() const {
  logmap::Scenario result;
  for (const logmap::Statement& each : statements.all())
    result.seeds.push_back(each.level() >= logging::Level::kWarn);
  return result;
}

logmap::StatementId Analysis::statement(const std::string& text) const {
  for (const logmap::StatementId id : statements.ids()) {
    if (statements[id].text().str() == text) return id;
  }
  throw std::runtime_error("no statement says " + text);
}

std::string Analysis::spell(const logmap::Walk& walk) const {
  std::string text;
  for (const logmap::Walk::Event& event : walk.events) {
    const std::vector<logmap::Message>& messages = statements[event.statement].messages;
    text += (text.empty() ? "" : "|") +
            messages[event.message == logmap::Walk::kNone ? 0 : event.message].text.str();
  }
  return text;
}

std::set<std::string> Analysis::sequences(const logmap::Guidance& guidance, logmap::Request request,
                                          int count) const {
  logmap::Walker walker(guidance);
  logmap::Walk walk;
  std::set<uint64_t> seen;
  std::set<std::string> found;
  for (const uint64_t last = request.seed + count; request.seed < last; ++request.seed) {
    if (!walker.walk(request, walk)) continue;
    uint64_t hash = 0;
    for (const logmap::Walk::Event* event = walk.events.data();
         event != walk.events.data() + walk.events.size(); ++event) {
      hash = (hash + event->statement.value + 1) * 1000003 + event->message;
    }
    if (seen.insert(hash).second) found.insert(spell(walk));
  }
  return found;
}

const std::string& flow_fixtures() {
  static const std::string classes = compile_java(files_below(source_path("tests/flow/java"), ".java"));
  return classes;
}

}  // namespace logwright::testing
