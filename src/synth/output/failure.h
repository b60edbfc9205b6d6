// The exception that an event has in hand, as Java would print it, with a trace of the walk's own frames.
#pragma once

#include <string>
#include <string_view>

#include "logmap/flow/flow_map.h"
#include "synth/session.h"
#include "synth/values/lexicon.h"

namespace logwright::synth {

class Failure {
 public:
  // If the walk caught nothing, an exception of `declared_type` is taken to come from the event's own line.
  Failure(const logmap::FlowMap& map, const Lexicon& lexicon, const Walk& walk, const Walk::Event& event,
          std::string_view declared_type, const Draw& draw);

  std::string class_name() const { return class_name(thrown_); }
  // Empty if it has none.
  std::string message() const { return message(thrown_); }
  // As Throwable.toString().
  std::string summary() const { return summary(thrown_); }
  // As Throwable.printStackTrace(); Logback words the frames that it leaves out differently.
  std::string trace(logging::LayoutFamily family) const;

 private:
  static std::string class_name(const Walk::Exception& exception);
  std::string message(const Walk::Exception& exception) const;
  std::string summary(const Walk::Exception& exception) const;
  std::vector<std::string> frames(const Walk::Exception& exception) const;

  const logmap::FlowMap& map_;
  const Lexicon& lexicon_;
  const Walk& walk_;
  Walk::Exception thrown_;
  Draw draw_;
};

}  // namespace logwright::synth
