#include "logmap/paths/log_paths.h"

#include <absl/container/flat_hash_set.h>

#include <array>

#include "logmap/paths/conditions.h"
#include "logmap/walk/decisions.h"

namespace logwright::logmap {
namespace {

// Past this many nodes, the search for a way to give some letters stops checking conditions.
constexpr int kCheckedSteps = 20'000;
// Listing stops after this many nodes in all.
constexpr int64_t kListingSteps = 20'000'000;

// Finds a way through the method that gives some first letters and meets its conditions.
class WayFinder {
 public:
  struct Leg {
    NodeIndex node;
    std::optional<Move> move;  // none at the last
  };

  WayFinder(const Distances& distances, GraphId graph, PathAutomaton& automaton)
      : graphs_(distances.graphs()),
        distances_(distances),
        id_(graph),
        automaton_(automaton),
        machine_(graphs_.pruning().calls.types()),
        decisions_(graphs_.pruning().calls, machine_) {}

  bool find(const std::vector<Letter>& word) {
    word_ = &word;
    checks_ = true;
    if (search()) return true;
    checks_ = false;
    return steps_ > kCheckedSteps && search();
  }
  const std::vector<Leg>& way() const { return way_; }
  int64_t total_steps() const { return total_steps_; }

 private:
  struct Activation {
    GraphId graph;
    uint32_t base;
    const Activation* caller;
    NodeIndex call;
  };

  bool search() {
    steps_ = 0;
    way_.clear();
    hopeless_.clear();
    machine_.reset(Machine::Fields::kUnknown);
    for (Value& level : levels_) level = machine_.unknown({0, 1});
    const Activation own{id_, machine_.add_registers(graphs_[id_].register_count), nullptr, kNoNode};
    machine_.pass({}, 0, graphs_[id_], own.base);
    return explore(own, 0, 0);
  }

  bool run_steps(const Activation& at, const Node& node) {
    return std::ranges::all_of(graphs_[at.graph].steps(node), [&](const Step& step) {
      const std::optional<logging::Level> level =
          step.kind == StepKind::kGuard ? graphs_.pruning().statements.calls()[step.ref].level : std::nullopt;
      if (level) machine_.write(at.base, step.result, levels_[static_cast<std::size_t>(*level)]);
      return level || machine_.run(at.base, step);
    });
  }

  // `done` letters have been given so far.
  bool explore(const Activation& at, NodeIndex index, std::size_t done) {
    ++total_steps_;
    if (checks_ && ++steps_ > kCheckedSteps) return false;
    if (at.caller != nullptr) return explore_helper(at, index, done);
    const auto is_next = [&](NodeIndex node) { return automaton_.letter(node) == (*word_)[done]; };
    if (std::ranges::none_of(automaton_.state_at(index), is_next)) return false;
    if (!checks_ && !hopeless_.emplace(index, done).second) return false;
    const FlowGraph& graph = graphs_[id_];
    if (checks_ && index < graph.nodes.size() && !run_steps(at, graph.nodes[index])) return false;
    if (automaton_.letter(index) && ++done == word_->size()) {
      way_.push_back({index, std::nullopt});
      return true;
    }
    return std::ranges::any_of(automaton_.moves(index), [&](const Move& move) {
      way_.push_back({index, move});
      if (checks_ ? try_move(at, index, move, done) : explore(at, move.to, done)) return true;
      way_.pop_back();
      return false;
    });
  }

  bool explore_helper(const Activation& at, NodeIndex index, std::size_t done) {
    const Node& node = graphs_[at.graph].nodes[index];
    if (!run_steps(at, node)) return false;
    if (node.kind == NodeKind::kReturn) {
      const Node& call = graphs_[at.caller->graph].nodes[at.call];
      if (call.result != jvm::kNoRegister)
        machine_.write(at.caller->base, call.result, machine_.read(at.base, node.a));
      return explore(*at.caller, call.next, done);
    }
    bool found = false;
    distances_.for_each_move({at.graph, index}, {Aim::Kind::kAnything}, [&](const Move& move) {
      found = found || (move.to != kNoNode && try_move(at, index, move, done));
    });
    return found;
  }

  bool try_move(const Activation& at, NodeIndex index, const Move& move, std::size_t done) {
    const FlowGraph& graph = graphs_[at.graph];
    const Node& node = graph.nodes[index];
    const Machine::Checkpoint before = machine_.checkpoint();
    decisions_.look_at(graph, node, at.base);
    if (!decisions_.allows(move)) return false;
    decisions_.assume(move);
    if (node.kind == NodeKind::kLoop) {
      machine_.clobber(~jvm::SlotMask{0});
      for (const jvm::Register reg : graph.loops[node.ref].changed)
        machine_.write(at.base, reg, machine_.unknown({}));
    } else if (move.kind == Move::Kind::kRaise) {
      machine_.write(at.base, kCaughtRegister, machine_.unknown(jvm::kNotNull));
    }
    const bool found =
        node.kind == NodeKind::kCall ? call(at, index, move, done) : explore(at, move.to, done);
    machine_.restore(before);
    return found;
  }

  bool call(const Activation& at, NodeIndex index, const Move& move, std::size_t done) {
    const FlowGraph& graph = graphs_[at.graph];
    const Node& node = graph.nodes[index];
    const FlowGraph& callee = graphs_[node.callee];
    if (move.kind != Move::Kind::kNext || graphs_.pruning()[callee.function].is_kept) {
      const jvm::Summary& summary = graphs_.summaries()[callee.function];
      machine_.clobber(summary.writes);
      if (node.result != jvm::kNoRegister && move.kind == Move::Kind::kNext)
        machine_.write(at.base, node.result, machine_.unknown(summary.result));
      return explore(at, move.to, done);
    }
    const Activation inner{node.callee, machine_.add_registers(callee.register_count), &at, index};
    machine_.pass(graph.arguments(node), at.base, callee, inner.base);
    return explore(inner, 0, done);
  }

  const FlowGraphs& graphs_;
  const Distances& distances_;
  GraphId id_;
  PathAutomaton& automaton_;
  Machine machine_;
  Decisions decisions_;
  std::array<Value, logging::kLevelCount> levels_{};
  const std::vector<Letter>* word_ = nullptr;
  bool checks_ = true;
  int steps_ = 0;
  int64_t total_steps_ = 0;
  std::vector<Leg> way_;
  absl::flat_hash_set<std::pair<NodeIndex, std::size_t>> hopeless_;
};

class PathLister {
 public:
  PathLister(const Distances& distances, GraphId graph, std::size_t limit)
      : id_(graph),
        graph_(distances.graphs()[graph]),
        limit_(limit),
        automaton_(distances, graph),
        finder_(distances, graph, automaton_),
        conditions_(distances.graphs()) {}

  LogPaths list() {
    result_.bound = automaton_.count();
    result_.is_complete = extend(PathAutomaton::State(automaton_.state_at(0)));
    return std::move(result_);
  }

 private:
  // False if it had to stop.
  bool extend(const PathAutomaton::State& state) {
    for (const auto& [letter, next] : automaton_.transitions(state)) {
      if (letter.ends() && word_.empty()) continue;
      if (finder_.total_steps() > kListingSteps || word_.size() > graph_.nodes.size()) return false;
      word_.push_back(letter);
      if (finder_.find(word_)) {
        if (letter.ends() ? result_.paths.size() == limit_ : !extend(next)) return false;
        if (letter.ends()) result_.paths.push_back(spell());
      }
      word_.pop_back();
    }
    return true;
  }

  LogPath spell() {
    LogPath path;
    std::vector<NodeIndex> nodes;
    std::vector<std::string> conditions;
    for (const auto& [node, move] : finder_.way()) {
      if (const std::optional<Letter> letter = automaton_.letter(node)) {
        path.push_back({.letter = *letter,
                        .line = node < graph_.nodes.size() ? graph_.nodes[node].line : uint16_t{0},
                        .conditions = std::exchange(conditions, {})});
        nodes.push_back(node);
      }
      std::string condition = move ? conditions_.of({id_, node}, *move) : "";
      if (!condition.empty()) conditions.push_back(std::move(condition));
    }
    nodes.pop_back();
    for (const Loop& loop : graph_.loops) {
      const auto is_member = [&](NodeIndex node) { return std::ranges::binary_search(loop.members, node); };
      const auto first = std::ranges::find_if(nodes, is_member);
      if (first == nodes.end()) continue;
      ++path[first - nodes.begin()].loops_begun;
      ++path[std::find_if_not(first, nodes.end(), is_member) - nodes.begin() - 1].loops_ended;
    }
    return path;
  }

  GraphId id_;
  const FlowGraph& graph_;
  std::size_t limit_;
  PathAutomaton automaton_;
  WayFinder finder_;
  Conditions conditions_;
  std::vector<Letter> word_;
  LogPaths result_;
};

}  // namespace

LogPaths list_paths(const Distances& distances, GraphId graph, std::size_t limit) {
  return PathLister(distances, graph, limit).list();
}

}  // namespace logwright::logmap
