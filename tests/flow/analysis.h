#pragma once

#include <set>
#include <string>
#include <vector>

#include "logmap/walk/guidance.h"
#include "logmap/walk/walk.h"

namespace logwright::testing {

// The flow map of some classes, with warnings and errors as its seeds.
struct Analysis {
  explicit Analysis(const std::string& classes);

  logmap::Scenario scenario() const;
  jvm::MethodId method(const std::string& name) const { return map.find_methods(name).front(); }
  // By its template.
  logmap::StatementId statement(const std::string& text) const;
  // The templates of a walk's events, between bars.
  std::string spell(const logmap::Walk& walk) const;
  // Of the first `count` seeds.
  std::set<std::string> sequences(const logmap::Guidance& guidance, logmap::Request request, int count) const;

  jvm::Program program;
  logmap::Statements statements;
  logmap::FlowMap map;
};

// The classes of tests/flow/java.
const std::string& flow_fixtures();

}  // namespace logwright::testing
