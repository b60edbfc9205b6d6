// The walk itself: a depth-first search that picks at random among the feasible moves that the distances
// allow. A dead end goes back to the choice that caused it, or else to the latest, within a counted budget.
//
// search.cc runs the attempts, search_choices.cc chooses, search_calls.cc moves between activations, and
// search_result.cc writes the Walk.
#pragma once

#include <vector>

#include "logmap/walk/decisions.h"
#include "logmap/walk/routes.h"

namespace logwright::logmap {

class Search {
 public:
  explicit Search(const Guidance& guidance);

  bool walk(const Request& request, Walk& out);

 private:
  static constexpr uint32_t kNone = UINT32_MAX;
  // A loop or a recursion is followed exactly this many times; after that its counters become unknown.
  static constexpr int64_t kExactRounds = 8;

  // Past this many nodes a walk takes the shortest way out.
  static constexpr uint32_t kStepBudget = 1500;
  static constexpr uint32_t kStepsPerEvent = 50;
  static constexpr uint32_t kPlainWeight = 64;
  // Stands among a choice's tried moves for seeking an event in the callee.
  static constexpr uint64_t kSoughtInside = uint64_t{1} << 63;

  // An activation. It never changes; what does is in its registers.
  struct Frame {
    const FlowGraph* graph = nullptr;
    GraphId id;
    uint32_t base = 0;
    uint32_t parent = kNone;
    NodeIndex call = kNoNode;  // in the parent; none for the initialiser of the entry's class
    Aim aim;
    Aim then;  // once what it seeks is found
    const Cost* guide = nullptr;
    const Cost* then_guide = nullptr;
    jvm::TypeId to_throw;
    const Cost* event_guide = nullptr;
    uint32_t events_before = kNone;  // if it seeks any event of its own accord
    uint32_t hop = 0;                // in the route
    uint32_t wrapped = kNone;        // the activation that called this wrapper
    uint32_t call_iteration = 0;
    uint16_t depth = 0;
    bool is_detached = false;  // its caller does not depend on the way that it takes
    uint64_t callers = 0;      // a Bloom filter of the graphs on the stack
  };
  struct Failure {
    jvm::TypeId type;
    uint32_t frame;
    const Node* node;
    uint32_t cause;
  };
  // All that a choice must remember to be made again.
  struct State {
    uint32_t frame = 0;
    NodeIndex node = 0;
    bool found = false;
    bool finished = false;
    uint32_t cause = kNone;
    uint32_t steps = 0;
    uint32_t steps_at_event = 0;
  };
  struct Choice {
    State state;
    Machine::Checkpoint checkpoint;
    uint32_t frames, events, spawns, failures, unwound, initialized;
    uint64_t tried;
  };
  struct Option {
    Move move;
    uint64_t bit;  // among the tried moves
    uint32_t weight;
    Cost total;
  };

  bool start(uint32_t attempt);
  bool run();
  bool visit(const Node& node);
  bool run_steps(const Frame& frame, const Node& node);
  bool branch(const Node& node);
  bool choose(uint64_t tried);
  Cost cost_limit(Cost best) const;
  void remember_choice(uint64_t tried);
  uint32_t weight_of(const Move& move, Cost total, Cost best) const;
  bool take(const Move& move);
  bool backtrack();
  bool is_desperate() const;
  bool emit(StatementId statement, uint32_t holder, const Node* node);
  bool end_round(const Node& node);

  // Call this after a move to another activation, and after an event.
  void focus(uint32_t index) {
    frame_ = &frames_[state_.frame = index];
    const bool found =
        frame_->events_before == kNone ? state_.found : out_->events.size() > frame_->events_before;
    aim_ = found ? frame_->then : frame_->aim;
    guide_ = found ? frame_->then_guide : frame_->guide;
    may_cut_short_ =
        is_thrifty_ && frame_->is_detached && aim_.kind == Aim::Kind::kLeave && failure_weight_ == 0;
  }
  const Frame& frame() const { return *frame_; }
  Aim aim() const { return aim_; }
  const Cost* guide() const { return guide_; }
  bool is_over_budget() const {
    return out_->events.size() >= request_.max_events ||
           state_.steps > kStepBudget + kStepsPerEvent * out_->events.size();
  }
  bool is_hurried() const { return is_over_budget() || machine_.number(frame().base, kHurryRegister) != 0; }

  void push(GraphId id, Aim aim, NodeIndex call, jvm::TypeId to_throw = {}, uint32_t events_before = kNone);
  bool enter(const Node& node, Aim aim, jvm::TypeId to_throw = {}, uint32_t events_before = kNone);
  bool call_to_return(const Node& node, bool may_seek);
  bool must_enter(const Node& node);

  bool leave_early();
  bool call_to_find(const Node& node);
  bool raise(const Node& node, const Raise& raise);
  bool fail(jvm::Thrown thrown, const Node& node);
  bool unwind(Value exception);
  bool leave(const Operand& result);
  bool initialize(GraphId id, NodeIndex call);
  bool finish();

  uint32_t exception_in_hand(uint32_t index);
  uint32_t message_of(const Node& node);
  void write_result();

  const Distances& distances_;
  const Routes& routes_;
  const FlowGraphs& graphs_;
  const jvm::CallGraph& calls_;
  Machine machine_;
  Decisions decisions_;

  Request request_;
  Walk* out_ = nullptr;
  Dice dice_;
  Route route_;
  bool from_main_ = false;
  bool is_thrifty_ = false;  // the entry reaches too much code to walk what logs nothing
  logging::Level lowest_level_{};
  uint32_t failure_weight_ = 0;
  uint32_t wanted_events_ = 0;
  uint32_t backtracks_ = 0;
  uint32_t blamed_ = kNone;

  State state_;
  Frame* frame_ = nullptr;
  Aim aim_;
  const Cost* guide_ = nullptr;
  bool may_cut_short_ = false;
  std::vector<Frame> frames_;
  std::vector<Failure> failures_;
  std::vector<uint32_t> unwound_;  // the activations that an exception has left
  std::vector<GraphId> initialized_;
  std::vector<Choice> choices_;
  std::vector<Option> options_;
  std::vector<uint32_t> shown_;  // for each activation, its place in the Walk
};

}  // namespace logwright::logmap
