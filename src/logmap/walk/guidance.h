// Seeds and levels, propagated up the calls into the distances that guide a walk.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "logging/level.h"
#include "logmap/flow/flow_map.h"

namespace logwright::logmap {

class Distances;
class Routes;

// The functions are called only while a Guidance is being built.
struct Scenario {
  // The statements that make a sequence anomalous. Empty: none.
  IdVector<StatementId, bool> seeds;
  // The lowest level that a logger writes. It silences statements and decides guards. Empty: all levels.
  std::function<logging::Level(std::string_view logger)> threshold;
  // The methods at which a sequence may start. Empty: all of the program's own.
  std::function<bool(jvm::MethodId)> may_start;
};

// An entry, and what trial walks from it found. A walk with another seed may still fail.
struct Start : Entry {
  bool normal = false;      // a sequence with no seed starts here
  bool anomalous = false;   // one with a seed does
  uint32_t statements = 0;  // about how many enabled statements it reaches
};

// Any number of threads may use it at once.
class Guidance {
 public:
  // The map must outlive this.
  Guidance(const FlowMap& map, const Scenario& scenario);
  ~Guidance();

  const FlowMap& map() const { return map_; }
  const Distances& distances() const { return *distances_; }
  const Routes& routes() const { return *routes_; }

  bool is_enabled(StatementId statement) const;
  bool is_seed(StatementId statement) const;  // false if it is not enabled

  // The map's entries that `may_start` allows, and each other method that it allows which those do not
  // reach. Only those that reach an enabled statement are listed, ordered by method.
  std::span<const Start> starts() const { return starts_; }
  // The same facts about any kept method. For one that is no start, only the distances vouch for them.
  Start start_at(jvm::MethodId method) const;

 private:
  const FlowMap& map_;
  std::unique_ptr<Distances> distances_;
  std::unique_ptr<Routes> routes_;
  std::vector<Start> starts_;
};

}  // namespace logwright::logmap
