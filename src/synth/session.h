// The unit that gets one label: a single sequence, or with --session those of several threads.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "labels/labels.h"
#include "logmap/walk/walk.h"
#include "synth/settings.h"

namespace logwright::synth {

using logmap::StatementId;
using logmap::Walk;

// What an injection did to a walk.
struct Fault {
  Injection kind{};
  uint32_t event = 0;   // the last before a cut, the first that repeats, or the first after a stall
  uint32_t period = 0;  // a storm repeats this many events
  uint32_t end = 0;     // and lasts up to this one
};

struct Sequence {
  Walk walk;
  std::optional<Fault> fault;
  // The earlier sequence of the session that started this one, and after how many of its events.
  uint32_t parent = Walk::kNone;
  uint32_t position = 0;

  // Set by the timeline.
  std::vector<uint32_t> times_ms;  // of each event, from the session's start
  std::string thread;
  uint32_t thread_id = 0;
  // Set by the block. No frame before this one was called from a later round of a loop.
  uint32_t first_repeated_frame = 0;

  uint32_t size() const { return walk.events.size(); }
};

class Session {
 public:
  std::span<Sequence> sequences() { return std::span(sequences_).first(count_); }
  std::span<const Sequence> sequences() const { return std::span(sequences_).first(count_); }
  // A sequence with no fault and no parent. Its walk holds old events, whose memory is used again.
  Sequence& add() {
    if (count_ == sequences_.size()) sequences_.emplace_back();
    Sequence& sequence = sequences_[count_++];
    sequence.fault.reset();
    sequence.parent = Walk::kNone;
    return sequence;
  }
  void keep_first(std::size_t count) { count_ = count; }
  uint64_t messages() const {
    uint64_t total = 0;
    for (const Sequence& sequence : sequences()) total += sequence.size();
    return total;
  }

  // The event that makes the session anomalous.
  struct Cause {
    uint32_t sequence = 0;
    uint32_t event = 0;
    const labels::Label* label = nullptr;
  };
  std::optional<Cause> cause;
  bool in_test = false;

  // Set by the timeline.
  uint64_t id = 0;        // from 1, in the order of starting
  uint32_t start_ms = 0;  // from the block's start

 private:
  std::vector<Sequence> sequences_;
  std::size_t count_ = 0;
};

}  // namespace logwright::synth
