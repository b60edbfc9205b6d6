// Turns a block into its piece of each output.
#pragma once

#include <string>
#include <vector>

#include "logging/layout_writer.h"
#include "synth/output/message_writer.h"
#include "synth/output/streams.h"

namespace logwright::synth {

// One for each thread.
class Renderer {
 public:
  Renderer(const Plan& plan, Streams streams);

  // `lines_before` is how many lines of this output come before the block. Overwrites `pieces`.
  void render(const Block& block, uint64_t lines_before, Pieces& pieces);
  // Where each record ends in the piece of the log.
  std::span<const std::size_t> record_ends() const { return record_ends_; }

 private:
  int64_t time_of(const Block& block, uint32_t line) const;
  void write_record(const Sequence& sequence, const Form& form, int64_t time_ms, std::string& out);
  void write_row(const Block& block, uint32_t index, int64_t time_ms, std::string& out);
  void write_json(const Block& block, uint32_t index, std::string& out);
  void write_session_rows(const Block& block, uint32_t index, Pieces& pieces);
  std::string session_value(const Session& session) const;

  const Plan& plan_;
  Streams streams_;
  MessageWriter messages_;
  logging::LayoutWriter layout_;
  logging::DateWriter row_dates_;
  logging::DateWriter json_dates_;
  uint32_t process_id_;
  uint64_t lines_before_ = 0;
  std::vector<std::size_t> record_ends_;
  // For each form that has been met, the columns on either side of `Content`.
  std::vector<std::array<std::string, 2>> columns_;
  std::string parameters_;
};

}  // namespace logwright::synth
