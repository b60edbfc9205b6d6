#include "logmap/paths/ways.h"

#include <algorithm>
#include <set>

#include "logmap/paths/conditions.h"
#include "logmap/walk/walker.h"

namespace logwright::logmap {
namespace {

constexpr uint64_t kWalksForWays = 2000;

using Chain = std::vector<std::pair<jvm::MethodId, uint16_t>>;

// The moves without which the graph's start does not lead to any of the goals.
std::vector<std::string> needed_conditions(const Distances& distances, Conditions& conditions, GraphId id,
                                           const std::vector<bool>& is_goal) {
  const auto size = static_cast<NodeIndex>(is_goal.size());
  std::vector<std::vector<Move>> moves(size);
  for (NodeIndex index = 0; index < size; ++index) {
    distances.for_each_move({id, index}, {Aim::Kind::kAnything}, [&](const Move& move) {
      if (move.to != kNoNode && move.to > index) moves[index].push_back(move);
    });
  }
  const auto arrives_without = [&](const auto& is_barred) {
    std::vector<bool> reached(size);
    reached[0] = true;
    for (NodeIndex index = 0; index < size; ++index) {
      if (reached[index] && is_goal[index]) return true;
      for (const Move& move : moves[index])
        reached[move.to] = reached[move.to] || (reached[index] && !is_barred(index, move));
    }
    return false;
  };
  std::vector<std::string> needed;
  std::vector<bool> is_named(size);
  for (NodeIndex index = 0; index < size; ++index) {
    for (const Move& move : moves[index]) {
      // Any of several calls may throw into one handler.
      const bool raises = move.kind == Move::Kind::kRaise;
      const auto is_it = [&](NodeIndex from, const Move& other) {
        return raises ? other.kind == Move::Kind::kRaise && other.to == move.to
                      : from == index && &other == &move;
      };
      if (moves[index].size() < 2 || (raises && is_named[move.to]) || arrives_without(is_it)) continue;
      is_named[move.to] = is_named[move.to] || raises;
      if (std::string text = conditions.of({id, index}, move); !text.empty())
        needed.push_back(std::move(text));
    }
  }
  return needed;
}

}  // namespace

std::vector<Way> find_ways(const Guidance& guidance, const Witness& witness, std::size_t limit) {
  const FlowGraphs& graphs = guidance.map().graphs();
  const StatementId target = witness.request.target;
  const auto is_shorter = [](const Chain& a, const Chain& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  };
  std::set<Chain, decltype(is_shorter)> chains;
  Walker walker(guidance);
  Walk walk;
  Request request = witness.request;
  for (uint64_t count = 0; witness.found() && count < kWalksForWays; ++count, ++request.seed) {
    if (!walker.walk(request, walk)) continue;
    Chain chain;
    auto line = static_cast<uint16_t>(guidance.map().statements()[target].line);
    for (uint32_t at = std::ranges::find(walk.events, target, &Walk::Event::statement)->frame;
         at != Walk::kNone; at = walk.frames[at].parent) {
      chain.emplace(chain.begin(), walk.frames[at].method, std::exchange(line, walk.frames[at].call_line));
    }
    chains.insert(std::move(chain));
  }

  Conditions conditions(graphs);
  std::vector<Way> ways;
  for (auto chain = chains.begin(); chain != chains.end() && ways.size() < limit; ++chain) {
    Way& way = ways.emplace_back();
    for (const auto& [method, line] : *chain) {
      const GraphId id = graphs.of(method);
      std::vector<bool> is_goal;
      for (const Node& node : graphs[id].nodes) {
        is_goal.push_back(way.size() + 1 == chain->size() ? node.statement == target
                                                          : node.callee && node.line == line);
      }
      const bool has_goal = std::ranges::count(is_goal, true) > 0;
      way.push_back({method, line,
                     has_goal ? needed_conditions(guidance.distances(), conditions, id, is_goal)
                              : std::vector<std::string>()});
    }
  }
  return ways;
}

}  // namespace logwright::logmap
