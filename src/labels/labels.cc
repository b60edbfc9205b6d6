#include "labels/labels.h"

#include <algorithm>

namespace logwright::labels {
namespace {

bool path_fits(const PathLabel& path, const logmap::Walk& walk, uint32_t event) {
  using Exit = logmap::Walk::Exit;
  const Exit exit = walk.frames[walk.events[event].frame].exit;
  if (path.exit != PathExit::kAny && exit != (path.exit == PathExit::kThrow ? Exit::kThrow : Exit::kReturn)) {
    return false;
  }
  std::size_t seen = 0;
  for (uint32_t earlier = 0; earlier < event && seen < path.after.size(); ++earlier) {
    if (walk.events[earlier].statement == path.after[seen]) ++seen;
  }
  return seen == path.after.size();
}

}  // namespace

Labels::Labels(IdVector<StatementId, Label> statements, std::vector<PathLabel> paths)
    : statements_(std::move(statements)), paths_(statements_.size()) {
  std::ranges::stable_sort(paths, {}, &PathLabel::conditions);
  for (PathLabel& path : paths) {
    if (path.conditions() == 0) {
      statements_[path.statement] = std::move(path.label);
    } else {
      paths_[path.statement].push_back(std::move(path));
    }
  }
  for (const StatementId id : statements_.ids()) {
    const bool usual = statements_[id].anomalous;
    const auto differs = [&](const PathLabel& path) { return path.label.anomalous != usual; };
    kinds_.add(std::ranges::any_of(paths_[id], differs) ? Kind::kDepends
               : usual                                  ? Kind::kAlways
                                                        : Kind::kNever);
  }
}

const Label& Labels::label_of(const logmap::Walk& walk, uint32_t event) const {
  const StatementId statement = walk.events[event].statement;
  const auto& paths = paths_[statement];
  const auto path = std::find_if(paths.rbegin(), paths.rend(),
                                 [&](const PathLabel& each) { return path_fits(each, walk, event); });
  return path == paths.rend() ? statements_[statement] : path->label;
}

std::optional<Cause> Labels::judge(const logmap::Walk& walk) const {
  for (uint32_t event = 0; event < walk.events.size(); ++event) {
    if (kinds_[walk.events[event].statement] == Kind::kNever) continue;
    const Label& label = label_of(walk, event);
    if (label.anomalous) return Cause{event, &label};
  }
  return std::nullopt;
}

}  // namespace logwright::labels
