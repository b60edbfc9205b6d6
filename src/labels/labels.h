// The paper's two kinds of annotation, for the statements of one program: which statements are alerting,
// and which paths to a statement are or are not anomalous. An alerting statement makes a sequence
// anomalous unless a path label says otherwise, and a path label can make any statement do so.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "logmap/statement.h"
#include "logmap/walk/walk.h"

namespace logwright::labels {

using logmap::StatementId;

struct Label {
  bool anomalous = false;
  std::string type;  // such as "network"
  std::string reason;
};

enum class PathExit : uint8_t { kAny, kReturn, kThrow };

struct PathLabel {
  StatementId statement;
  std::vector<StatementId> after;  // these come earlier in the sequence, in this order
  PathExit exit = PathExit::kAny;  // how the statement's method is left
  Label label;

  std::size_t conditions() const { return after.size() + (exit == PathExit::kAny ? 0 : 1); }
};

// The event that makes a walk anomalous.
struct Cause {
  uint32_t event = 0;
  const Label* label = nullptr;
};

class Labels {
 public:
  Labels(IdVector<StatementId, Label> statements, std::vector<PathLabel> paths);

  const Label& operator[](StatementId statement) const { return statements_[statement]; }

  // Whether every path to the statement is anomalous.
  bool is_seed(StatementId statement) const { return kinds_[statement] == Kind::kAlways; }
  // Whether some are and some are not, so that only a finished walk can be judged.
  bool depends_on_path(StatementId statement) const { return kinds_[statement] == Kind::kDepends; }

  // The label in force for one event. Of the path labels that fit, the one with most conditions wins, and
  // then the later one.
  const Label& label_of(const logmap::Walk& walk, uint32_t event) const;
  // The first anomalous event, if any.
  std::optional<Cause> judge(const logmap::Walk& walk) const;

 private:
  enum class Kind : uint8_t { kNever, kAlways, kDepends };

  IdVector<StatementId, Label> statements_;
  IdVector<StatementId, std::vector<PathLabel>> paths_;  // the winner last
  IdVector<StatementId, Kind> kinds_;
};

}  // namespace logwright::labels
