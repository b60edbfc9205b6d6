// Chains of calls from an entry down to a statement, found by going up from the statement.
#pragma once

#include <span>
#include <vector>

#include "logmap/walk/dice.h"
#include "logmap/walk/distances.h"
#include "logmap/walk/walk.h"

namespace logwright::logmap {

// From the entry's graph down. Each place is a call of the next one's graph, and the last has the statement.
using Route = std::vector<Place>;

class Routes {
 public:
  // `may_start` says where code outside could start a sequence too.
  Routes(const Distances& distances, std::span<const Start> starts, std::vector<bool> may_start);

  // Of the cheapest sequence that emits the statement, counting the seeds after it too.
  Cost cost_of(StatementId statement, Latitude latitude = Latitude::kNone) const;
  // A random route for the request's target; cheap ones are likelier, the more so in the first attempts.
  bool pick(const Request& request, uint32_t attempt, Dice& dice, Route& route) const;

 private:
  Cost step_cost(Place call) const { return sum(distances_.cost_to(call) + 1, distances_.seeds_after(call)); }
  Cost last_cost(Place place) const;
  bool climb_to(GraphId entry, Route& route) const;

  // How a set of starts reaches each graph.
  struct Approach {
    std::vector<bool> is_start;
    IdVector<GraphId, Cost> costs;
    IdVector<GraphId, Place> cheapest_calls;
  };
  void solve(Approach& approach) const;
  const Approach& approach(Latitude latitude) const {
    return latitude >= Latitude::kOutsideCaller ? from_outside_ : from_entries_;
  }

  const Distances& distances_;
  const FlowGraphs& graphs_;
  Approach from_entries_;
  Approach from_outside_;
};

}  // namespace logwright::logmap
