#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>

namespace logwright::lsp {

// The messages that wait for an answer, between the thread that reads them and the one that answers.
template <typename Message>
class Inbox {
 public:
  struct Entry {
    Message message;
    std::string id;  // empty unless it is a request
    bool is_cancelled = false;
  };

  void add(Entry entry) {
    const std::scoped_lock lock(mutex_);
    entries_.push_back(std::move(entry));
    arrived_.notify_one();
  }

  // Marks a request that waits or is being answered.
  void cancel(const std::string& id) {
    const std::scoped_lock lock(mutex_);
    for (Entry& entry : entries_) entry.is_cancelled |= entry.id == id;
  }

  // The oldest message, which stays until `finish`; null if none comes in time.
  const Entry* wait(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    return arrived_.wait_for(lock, patience, [&] { return !entries_.empty(); }) ? &entries_.front() : nullptr;
  }

  bool is_oldest_cancelled() const {
    const std::scoped_lock lock(mutex_);
    return entries_.front().is_cancelled;
  }

  void finish() {
    const std::scoped_lock lock(mutex_);
    entries_.pop_front();
  }

  bool empty() const {
    const std::scoped_lock lock(mutex_);
    return entries_.empty();
  }

 private:
  mutable std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<Entry> entries_;
};

}  // namespace logwright::lsp
