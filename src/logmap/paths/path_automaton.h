// A method's LogEPs are the distinct words of its flow graph, whose letters are its statements, its calls to
// kept methods and its ways out. As in the paper, a loop is passed at most once: from its end the path goes
// to any of its exits. The subset construction makes each word one path, so words are counted without
// listing.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <vector>

#include "logmap/walk/distances.h"

namespace logwright::logmap {

struct Letter {
  // The last four end a word.
  enum class Kind : uint8_t { kLog, kCall, kSpawn, kReturn, kThrow, kExit, kEndless };

  Kind kind = Kind::kReturn;
  uint32_t id = 0;  // a StatementId or a FunctionId

  bool ends() const { return kind >= Kind::kReturn; }
  friend auto operator<=>(const Letter&, const Letter&) = default;
};

class PathAutomaton {
 public:
  // The nodes whose letter may come next, sorted.
  using State = std::vector<NodeIndex>;

  PathAutomaton(const Distances& distances, GraphId graph);

  // The moves that LogEPs take. An exception counts if the method throws or catches it itself.
  const std::vector<Move>& moves(NodeIndex node) const { return moves_[node]; }
  std::optional<Letter> letter(NodeIndex node) const { return letters_[node]; }
  // Of a path that has come to `node`.
  const State& state_at(NodeIndex node);
  // In the order of the code.
  std::vector<std::pair<Letter, State>> transitions(const State& state);

  // The words that have more than a way out, whatever their conditions. None if there are too many states.
  std::optional<double> count();

 private:
  std::optional<Letter> letter_of(NodeIndex index) const;
  std::vector<Move> moves_of(NodeIndex index) const;
  double count_from(const State& state);

  const Distances& distances_;
  GraphId id_;
  const FlowGraph& graph_;
  std::vector<std::vector<Move>> moves_;
  std::vector<std::optional<Letter>> letters_;
  std::vector<std::optional<State>> states_;
  absl::flat_hash_map<State, double> counts_;
};

}  // namespace logwright::logmap
