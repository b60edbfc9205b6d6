#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace logwright {
namespace {

constexpr std::size_t kStackBytes = std::size_t{64} << 20;

std::size_t& thread_limit() {
  static std::size_t limit = tbb::this_task_arena::max_concurrency();
  return limit;
}

tbb::task_arena& arena() {
  static const tbb::global_control parallelism(tbb::global_control::max_allowed_parallelism, thread_limit());
  static const tbb::global_control stack(tbb::global_control::thread_stack_size, kStackBytes);
  static tbb::task_arena instance(static_cast<int>(thread_limit()));
  return instance;
}

}  // namespace

void limit_threads(std::size_t count) { thread_limit() = std::max<std::size_t>(count, 1); }

std::size_t thread_count() { return thread_limit(); }

std::size_t thread_index() { return std::max(tbb::this_task_arena::current_thread_index(), 0); }

void parallel_for(std::size_t count, absl::FunctionRef<void(std::size_t)> body) {
  if (count <= 1 || thread_limit() == 1) {
    for (std::size_t index = 0; index < count; ++index) body(index);
    return;
  }
  arena().execute(
      [&] { tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, body); }); });
}

}  // namespace logwright
