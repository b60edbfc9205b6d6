// AutoLog's third phase: a random walk through the flow graphs that takes only feasible paths.
#pragma once

#include <memory>

#include "logmap/walk/guidance.h"
#include "logmap/walk/walk.h"

namespace logwright::logmap {

class Search;

// Scratch space for one thread. A walk does not depend on the walks before it.
class Walker {
 public:
  // The guidance must outlive this.
  explicit Walker(const Guidance& guidance);
  Walker(Walker&&) noexcept;
  ~Walker();

  // Overwrites `out`, reusing its memory. False if no walk was found within the request's attempts.
  bool walk(const Request& request, Walk& out);

 private:
  std::unique_ptr<Search> search_;
};

}  // namespace logwright::logmap
