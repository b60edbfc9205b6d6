// Fills a line's template with values.
#pragma once

#include <absl/container/inlined_vector.h>

#include <string>
#include <string_view>
#include <vector>

#include "synth/block.h"
#include "synth/output/failure.h"

namespace logwright::synth {

// The id by which readers made for HDFS know a session. Block variables have the same one.
void append_block_id(uint64_t session, std::string& out);

// One for each thread. What it returns lasts until the next write().
class MessageWriter {
 public:
  explicit MessageWriter(const Plan& plan) : plan_(plan), settings_(plan.settings()) {}

  void write(const Session& session, const Line& line, int64_t time_ms);

  std::string_view message() const { return message_; }
  std::size_t value_count() const { return values_.size(); }
  std::string_view value(std::size_t index) const {
    return message().substr(values_[index].first, values_[index].second - values_[index].first);
  }
  // The exception attached to the line. There is none with wildcards, as a trace is a value too.
  std::optional<Failure> attached() const;

 private:
  // A loop that the line is in, past its first round.
  struct Round {
    std::span<const uint64_t> items;
    std::span<const uint64_t> locals;  // of the method that logs
    uint64_t shift = 0;
  };

  void find_rounds(const Sequence& sequence);
  void write_hole(const Hole& hole);
  Failure failure(std::string_view type) const;

  const Plan& plan_;
  const Settings& settings_;
  const Form* form_ = nullptr;
  const Walk* walk_ = nullptr;
  const Walk::Event* event_ = nullptr;
  Draw draw_;
  absl::InlinedVector<Round, 4> rounds_;
  std::string message_;
  std::vector<std::pair<std::size_t, std::size_t>> values_;
};

}  // namespace logwright::synth
