// How far each node is from what a walk may aim at, with conditions ignored. A cost counts branches, events,
// failures and seeds, each far dearer than the one before, so one number orders them all.
//
// The costs of whole calls are a fixpoint over the call graph; this is the paper's propagation of labels.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

#include "logmap/flow/flow_graphs.h"
#include "logmap/walk/guidance.h"

namespace logwright::logmap {

using Cost = uint32_t;
inline constexpr Cost kEventCost = 1U << 8;
inline constexpr Cost kStopCost = 1U << 14;
inline constexpr Cost kThrowCost = 1U << 15;
inline constexpr Cost kDoubtfulCost = 1U << 19;  // of a move that needs some Latitude
inline constexpr Cost kSeedCost = 1U << 22;
inline constexpr Cost kNever = 1U << 30;

constexpr Cost sum(Cost first, Cost second) { return std::min(first + second, kNever); }
constexpr Cost seed_part(Cost cost) { return cost & ~(kSeedCost - 1); }

// What an activation is to do.
struct Aim {
  enum class Kind : uint8_t {
    kLeave,     // return, or else throw or stop
    kThrow,     // throw the TypeId `key` to its caller; with none, something undeclared
    kStop,      // end the sequence inside itself
    kAnything,  // every move counts; no walk has this aim
    kEvent,     // emit a statement that is no seed, and then leave; so for the next three
    kSeed,
    kNode,     // come to node `key`
    kForward,  // emit its caller's statement
  };

  Kind kind = Kind::kLeave;
  uint32_t key = 0;

  bool seeks() const { return kind >= Kind::kEvent; }
  friend bool operator==(const Aim&, const Aim&) = default;
};

// One way on from a node.
struct Move {
  enum class Kind : uint8_t {
    kNext,
    kOther,
    kCase,    // `index` is the case's
    kRaise,   // `index` is the raise's
    kArrive,  // what is sought is at this node, or inside its callee
    kStop,    // the sequence ends here, or inside the callee
  };

  Kind kind = Kind::kNext;
  uint32_t index = 0;
  Cost cost = 0;
  NodeIndex to = kNoNode;  // none: that meets the aim
};

class Distances {
 public:
  // Of a whole activation.
  struct Totals {
    Cost returns = kNever;
    Cost stops = kNever;
    Cost event = kNever;
    Cost seed = kNever;
    uint32_t first_throw = 0;
    uint32_t statements = 0;  // about how many enabled ones it reaches
    // Copied here, so that passing over a call reads nothing else.
    jvm::SlotMask writes = 0;
    bool is_kept = false;
    bool checks = false;
  };
  enum class Guard : uint8_t { kOff, kOn, kUnknown };

  Distances(const FlowGraphs& graphs, const Scenario& scenario);
  Distances(const Distances&) = delete;
  Distances& operator=(const Distances&) = delete;
  ~Distances();

  const FlowGraphs& graphs() const { return graphs_; }
  bool has_threshold() const { return has_threshold_; }
  bool is_enabled(StatementId id) const { return emit_costs_[id] != 0; }
  bool is_seed(StatementId id) const { return emit_costs_[id] >= kSeedCost; }
  Guard guard(uint32_t call) const { return guards_[call]; }
  const Totals& totals(GraphId id) const { return totals_[id]; }
  // From the start of its graph.
  Cost cost_to(Place place) const { return from_entry_[graphs_[place.graph].first_node + place.node]; }
  // The seeds that an activation must still emit after something was found inside the call at `place`.
  Cost seeds_after(Place place) const;

  // The cost from each node of a graph to the aim. Those that are rarely needed are made on first use.
  const Cost* guide(GraphId id, Aim aim) const {
    const uint32_t first = graphs_[id].first_node;
    if (aim.kind == Aim::Kind::kLeave) return &to_leave_[first];
    if (aim.kind == Aim::Kind::kEvent) return &to_event_[first];
    return aim.kind == Aim::Kind::kSeed ? &to_seed_[first] : rare_guide(id, aim);
  }
  // Of going into a call and coming back.
  Cost return_cost(const Node& call) const {
    const Cost cost = totals_[call.callee].returns;
    return cost < kEventCost ? 1 : sum(cost, 1 + wrapped_cost(call));
  }

  // Of the `next` and the `other` of a branch. The side that a guard rules out is dear, not barred, while a
  // walk may still be asked to assume a higher level.
  std::pair<Cost, Cost> side_costs(const Node& branch) const {
    if (branch.ref == Node::kNoRef || guards_[branch.ref] == Guard::kUnknown) return {1, 1};
    const Cost barred = has_threshold_ ? kNever : kDoubtfulCost;
    const bool jumps = (guards_[branch.ref] == Guard::kOn) == (branch.compare == jvm::Compare::kNotEqual);
    return {jumps ? barred : 1, jumps ? 1 : barred};
  }

  template <typename Visit>
  void for_each_move(Place place, Aim aim, Visit visit) const;

 private:
  struct RareGuide {
    Aim aim;
    std::vector<Cost> costs;
    RareGuide* next = nullptr;
  };

  // What a wrapper that always logs adds to a call.
  Cost wrapped_cost(const Node& call) const {
    return call.statement && totals_[call.callee].returns >= kEventCost
               ? seed_part(emit_costs_[call.statement])
               : 0;
  }
  Cost arrival_cost(Place place, const Node& node, Aim aim) const;
  Cost raise_cost(const FlowGraph& graph, const Node& node, const Raise& raise, Aim aim) const;

  void read_levels(const Scenario& scenario);
  void estimate_reach();
  bool update_totals(GraphId id);
  void fill(GraphId id, Aim aim, Cost* costs) const;
  const Cost* rare_guide(GraphId id, Aim aim) const;

  const FlowGraphs& graphs_;
  const jvm::Types& types_;
  bool has_threshold_;
  IdVector<StatementId, Cost> emit_costs_;
  std::vector<Guard> guards_;
  IdVector<GraphId, Totals> totals_;
  std::vector<Cost> throw_costs_;  // by the entries of each function's Summary::throws
  std::vector<Cost> from_entry_;
  std::vector<Cost> to_leave_;
  std::vector<Cost> to_event_;
  std::vector<Cost> to_seed_;
  mutable std::vector<std::atomic<RareGuide*>> rare_guides_;
};

template <typename Visit>
void Distances::for_each_move(Place place, Aim aim, Visit visit) const {
  const FlowGraph& graph = graphs_[place.graph];
  const Node& node = graph.nodes[place.node];
  const bool may_return = aim.kind == Aim::Kind::kLeave || aim.kind == Aim::Kind::kAnything;
  const bool may_stop = may_return || aim.kind == Aim::Kind::kStop;
  if (aim.seeks()) {
    if (const Cost cost = arrival_cost(place, node, aim); cost < kNever)
      visit(Move{Move::Kind::kArrive, 0, cost});
  }

  Cost next_cost = 0;
  switch (node.kind) {
    case NodeKind::kLog:
      next_cost = emit_costs_[node.statement];
      break;
    case NodeKind::kForward:
      next_cost = kEventCost;
      break;
    case NodeKind::kCall:
      next_cost = return_cost(node);
      if (may_stop)
        visit(Move{Move::Kind::kStop, 0, sum(totals_[node.callee].stops, 1 + wrapped_cost(node))});
      break;
    case NodeKind::kBranch:
    case NodeKind::kChoice:
      next_cost = side_costs(node).first;
      if (node.other != kNoNode) visit(Move{Move::Kind::kOther, 0, side_costs(node).second, node.other});
      break;
    case NodeKind::kSwitch:
    case NodeKind::kDispatch:
      next_cost = 1;
      for (uint32_t index = 0; index < node.cases.count; ++index) {
        visit(Move{Move::Kind::kCase, index, 1, graph.cases(node)[index].node});
      }
      break;
    case NodeKind::kLoop:
      next_cost = 1;
      if (may_stop && !graph.loops[node.ref].ends) visit(Move{Move::Kind::kStop, 0, kStopCost});
      break;
    case NodeKind::kReturn:
      if (may_return) visit(Move{});
      break;
    case NodeKind::kExit:
      if (may_stop) visit(Move{Move::Kind::kStop, 0, kStopCost});
      break;
    default:
      break;
  }
  if (node.next != kNoNode) visit(Move{Move::Kind::kNext, 0, next_cost, node.next});
  for (uint32_t index = 0; index < node.raises.count; ++index) {
    const Raise& raise = graph.raises(node)[index];
    if (const Cost cost = raise_cost(graph, node, raise, aim); cost < kNever)
      visit(Move{Move::Kind::kRaise, index, cost, raise.handler});
  }
}

}  // namespace logwright::logmap
