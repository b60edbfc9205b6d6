// Every message that the program can write, prepared once so that writing one is cheap.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "logmap/flow/flow_map.h"
#include "logmap/walk/walk.h"
#include "synth/settings.h"
#include "synth/values/holes.h"
#include "synth/values/loop_items.h"

namespace logwright::synth {

using logmap::StatementId;

// One distinct template. Statements with the same text share it, as no parser could tell them apart.
struct EventType {
  std::string id;  // from the text alone, so it lasts from release to release
  std::string text;
};

// One of a statement's messages.
struct Form {
  StatementId statement;
  logging::Level level{};
  bool enabled = false;
  bool throwable = false;
  std::string throwable_type;
  std::vector<std::string> texts;  // one more than holes
  std::vector<Hole> holes;
  uint32_t pause_ms = 0;  // the wait that it announces: "retrying in 500 ms"
  uint32_t event = 0;     // indexes Catalogue::events
  std::vector<logging::LayoutField> layout;
};

class Catalogue {
 public:
  // Throws Error if no statement names the settings' session id.
  Catalogue(const logmap::FlowMap& map, const Settings& settings);

  std::span<const Form> forms() const { return forms_; }
  std::span<const Form> forms(StatementId statement) const {
    return forms().subspan(first_form_[statement.value],
                           first_form_[statement.value + 1] - first_form_[statement.value]);
  }
  std::span<const EventType> events() const { return events_; }
  const Lexicon& lexicon() const { return lexicon_; }
  const LoopItems& loop_items(jvm::MethodId method) const { return loop_items_[method]; }

  // The id that joins sequences into sessions, such as "block"; empty without sessions.
  const std::string& session_name() const { return session_name_; }
  // The commonest way in which that id is printed.
  const Hole& session_hole() const { return session_hole_; }
  bool names_session(StatementId statement) const;
  bool names_session(const logmap::Walk& walk) const;

 private:
  void number_events(const Settings& settings);
  void mark_session(const std::string& wanted);

  Lexicon lexicon_;
  std::vector<Form> forms_;
  std::vector<uint32_t> first_form_;
  std::vector<EventType> events_;
  IdVector<jvm::MethodId, LoopItems> loop_items_;
  std::string session_name_;
  Hole session_hole_;
};

}  // namespace logwright::synth
