#include "cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

namespace logwright::cli {
namespace {

constexpr std::chrono::milliseconds kBetweenDraws(200);
constexpr std::size_t kBarWidth = 30;

}  // namespace

Progress::Progress(std::string unit, std::size_t total)
    : unit_(std::move(unit)), total_(total), next_draw_(std::chrono::steady_clock::now() + kBetweenDraws) {}

Progress::~Progress() {
  if (is_drawn_) std::fputs("\r\x1b[K", stderr);
}

void Progress::advance() {
  const std::scoped_lock lock(mutex_);
  ++done_;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_ || isatty(STDERR_FILENO) == 0) return;
  next_draw_ = now + kBetweenDraws;
  is_drawn_ = true;
  const std::string bar(kBarWidth * done_ / total_, '#');
  std::fputs(fmt::format("\r[{:<{}}] {} of {} {}", bar, kBarWidth, done_, total_, unit_).c_str(), stderr);
}

}  // namespace logwright::cli
