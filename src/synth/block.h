// A fixed number of sessions and the stretch of time that they share. Clocks, threads and interleaving are
// local to a block, which is what lets blocks be made in parallel and shards be made apart.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "synth/plan/composer.h"
#include "synth/timeline.h"

namespace logwright::synth {

inline constexpr uint64_t kBlockSessions = 512;

struct Line {
  uint32_t time_ms = 0;  // from the block's start
  uint32_t session = 0;
  uint32_t sequence = 0;
  uint32_t event = 0;
  uint32_t form = 0;  // indexes Catalogue::forms
};

// One is used for block after block, so that its memory is too.
class Block {
 public:
  explicit Block(const Plan& plan) : plan_(plan), composer_(plan), threads_(plan.map()) {}

  // Makes the first `count` sessions of block `number`.
  void compose(uint64_t number, uint64_t count);
  // Makes it the last block, of whole sessions with exactly this many messages. Throws Error if there are
  // none.
  void compose_last(uint64_t number, uint64_t messages);
  // A last block needs room for this many messages to be sure of coming out exactly.
  static uint64_t slack(const Settings& settings) { return 256 + uint64_t{16} * settings.min_length; }

  // Gives the sessions their ids, times and threads, and lists their lines.
  void arrange();

  uint64_t number() const { return number_; }
  uint64_t messages() const { return messages_; }
  int64_t start_ms() const;
  // After arrange(): sessions in the order of their ids, and lines in the order of time.
  std::span<const Session> sessions() const { return std::span(sessions_).first(count_); }
  std::span<const Line> lines() const { return lines_; }
  // The indices of one session's lines.
  std::span<const uint32_t> lines_of(uint32_t session) const {
    return std::span(grouped_).subspan(group_starts_[session],
                                       group_starts_[session + 1] - group_starts_[session]);
  }

 private:
  bool add_session(uint64_t room, uint64_t salt);
  void list_lines();

  const Plan& plan_;
  Composer composer_;
  ThreadNamer threads_;
  uint64_t number_ = 0;
  uint64_t messages_ = 0;
  std::vector<Session> sessions_;
  std::size_t count_ = 0;
  std::vector<Line> lines_;
  std::vector<Line> unsorted_;
  std::vector<uint32_t> grouped_;
  std::vector<uint32_t> group_starts_;
};

}  // namespace logwright::synth
