#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>

namespace logwright {

// Caps the threads of the whole process. Call it once, before any parallel work.
void limit_threads(std::size_t count);

std::size_t thread_count();

// The calling thread's number, below thread_count(): an index into per-thread scratch space.
std::size_t thread_index();

// Calls `body` for each index below `count`, in no set order. An exception reaches the caller. A thread
// that waits in a nested call takes no work of the outer one, so per-thread scratch space stays its own.
void parallel_for(std::size_t count, absl::FunctionRef<void(std::size_t)> body);

}  // namespace logwright
