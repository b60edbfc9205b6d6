#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace logwright::cli {

// A bar on standard error, if that is a terminal and the work takes a while. It is erased at the end.
class Progress {
 public:
  Progress(std::string unit, std::size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // May be called from several threads at once.
  void advance();

 private:
  std::string unit_;
  std::size_t total_;
  std::size_t done_ = 0;
  bool is_drawn_ = false;
  std::chrono::steady_clock::time_point next_draw_;
  std::mutex mutex_;
};

}  // namespace logwright::cli
