// Lists a method's log-related execution paths (LogEPs), leaving out those whose conditions contradict each
// other. A call to a kept method is one item, and its result is unknown; small silent methods are followed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "logmap/paths/path_automaton.h"

namespace logwright::logmap {

struct PathItem {
  Letter letter;
  uint16_t line = 0;
  uint16_t loops_begun = 0;  // of how many loops it is the first item on this path
  uint16_t loops_ended = 0;
  std::vector<std::string> conditions;  // since the item before; where several ways give a path, of one
};

// The last item is the way out.
using LogPath = std::vector<PathItem>;

struct LogPaths {
  std::vector<LogPath> paths;
  bool is_complete = false;
  std::optional<double> bound;  // how many there are if all conditions can be met
};

// At most `limit` of them. Those that neither log nor call are left out.
LogPaths list_paths(const Distances& distances, GraphId graph, std::size_t limit);

}  // namespace logwright::logmap
