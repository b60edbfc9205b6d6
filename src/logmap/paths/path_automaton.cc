#include "logmap/paths/path_automaton.h"

#include <algorithm>

namespace logwright::logmap {
namespace {

constexpr std::size_t kMostStates = 200'000;

void add_all(PathAutomaton::State& state, const PathAutomaton::State& more) {
  PathAutomaton::State both;
  std::ranges::set_union(state, more, std::back_inserter(both));
  state = std::move(both);
}

}  // namespace

PathAutomaton::PathAutomaton(const Distances& distances, GraphId graph)
    : distances_(distances), id_(graph), graph_(distances.graphs()[graph]), states_(graph_.nodes.size() + 1) {
  for (NodeIndex index = 0; index < graph_.nodes.size(); ++index) moves_.push_back(moves_of(index));
  for (NodeIndex index = 0; index < graph_.nodes.size(); ++index) letters_.push_back(letter_of(index));
  // A call that never returns leads to one more node, which stands for that.
  for (NodeIndex index = 0; index < graph_.nodes.size(); ++index) {
    const bool is_last = letters_[index] && !letters_[index]->ends() && graph_.nodes[index].next == kNoNode;
    if (is_last)
      moves_[index].push_back({.kind = Move::Kind::kStop, .to = static_cast<NodeIndex>(graph_.nodes.size())});
  }
  moves_.emplace_back();
  letters_.emplace_back(Letter{Letter::Kind::kEndless});
}

std::vector<Move> PathAutomaton::moves_of(NodeIndex index) const {
  const Node& node = graph_.nodes[index];
  std::vector<Move> moves;
  const auto add = [&](const Move& move) {
    const auto is_alike = [&](const Move& other) {
      return other.to == move.to && other.kind == Move::Kind::kRaise;
    };
    if (std::ranges::none_of(moves, is_alike)) moves.push_back(move);
  };
  if (node.kind == NodeKind::kLoop) {
    const std::vector<NodeIndex>& members = graph_.loops[node.ref].members;
    for (const NodeIndex member : members) {
      graph_.for_each_successor(graph_.nodes[member], [&](NodeIndex next) {
        if (!std::ranges::binary_search(members, next)) add({.to = next});
      });
    }
    return moves;
  }
  distances_.for_each_move({id_, index}, {Aim::Kind::kAnything}, [&](const Move& move) {
    if (move.to == kNoNode) return;
    const Raise* raise = move.kind == Move::Kind::kRaise ? &graph_.raises(node)[move.index] : nullptr;
    if (raise == nullptr || (raise->is_awaited && !raise->is_doubtful)) add(move);
  });
  return moves;
}

std::optional<Letter> PathAutomaton::letter_of(NodeIndex index) const {
  const Node& node = graph_.nodes[index];
  const FlowGraphs& graphs = distances_.graphs();
  if (node.statement) return Letter{Letter::Kind::kLog, node.statement.value};
  if (node.kind == NodeKind::kSpawn) return Letter{Letter::Kind::kSpawn, node.ref};
  if (node.kind == NodeKind::kCall && graphs.pruning()[graphs.function_of(node.callee)].logs) {
    return Letter{Letter::Kind::kCall, graphs.function_of(node.callee).value};
  }
  if (!moves_[index].empty()) return std::nullopt;
  if (node.kind == NodeKind::kReturn) return Letter{Letter::Kind::kReturn};
  if (node.kind == NodeKind::kLoop) return Letter{Letter::Kind::kEndless};
  return Letter{node.kind == NodeKind::kExit ? Letter::Kind::kExit : Letter::Kind::kThrow};
}

// The state is empty while it is worked out, which cuts the cycles of a loop with two heads.
const PathAutomaton::State& PathAutomaton::state_at(NodeIndex node) {
  if (states_[node]) return *states_[node];
  states_[node].emplace();
  State state;
  if (letters_[node]) {
    state = {node};
  } else {
    for (const Move& move : moves_[node]) add_all(state, state_at(move.to));
  }
  return *(states_[node] = std::move(state));
}

std::vector<std::pair<Letter, PathAutomaton::State>> PathAutomaton::transitions(const State& state) {
  std::vector<std::pair<Letter, State>> all;
  for (const NodeIndex node : state) {
    auto known = std::ranges::find(all, *letters_[node], &std::pair<Letter, State>::first);
    State& next = known != all.end() ? known->second : all.emplace_back(*letters_[node], State()).second;
    for (const Move& move : moves_[node]) add_all(next, state_at(move.to));
  }
  return all;
}

double PathAutomaton::count_from(const State& state) {
  const auto [known, added] = counts_.try_emplace(state, 0);
  if (!added || counts_.size() > kMostStates) return known->second;
  double count = 0;
  for (const auto& [letter, next] : transitions(state)) count += letter.ends() ? 1 : count_from(next);
  return counts_[state] = count;
}

std::optional<double> PathAutomaton::count() {
  double count = 0;
  for (const auto& [letter, next] : transitions(State(state_at(0))))
    count += letter.ends() ? 0 : count_from(next);
  return counts_.size() > kMostStates ? std::nullopt : std::optional(count);
}

}  // namespace logwright::logmap
