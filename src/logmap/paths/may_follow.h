// Which statement can come next after another in one thread. This reading of the flow graphs is for checking
// real logs, so it errs toward yes: it knows no conditions and no bounds on loops, and a method may return to
// any of its callers. A pair that it rejects is evidence of something unusual, never a verdict.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "logmap/walk/guidance.h"

namespace logwright::logmap {

class OpenCalls;

// Any number of threads may use it at once. What follows a statement is worked out when it is first asked
// for.
class MayFollow {
 public:
  // Of the guidance, which must outlive this, only the levels matter.
  explicit MayFollow(const Guidance& guidance);
  ~MayFollow();

  bool operator()(StatementId earlier, StatementId later) const { return followers(earlier)[later.value]; }
  // A flag for each statement.
  const std::vector<bool>& followers(StatementId earlier) const;

 private:
  struct Row {
    std::once_flag once;
    std::vector<bool> followers;
  };

  const std::vector<bool>& followers_of_hub(uint32_t passage) const;

  const Guidance& guidance_;
  std::unique_ptr<OpenCalls> open_calls_;
  mutable std::vector<Row> rows_;
  mutable std::vector<Row> hub_rows_;
};

}  // namespace logwright::logmap
