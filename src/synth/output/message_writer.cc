#include "synth/output/message_writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "synth/values/format.h"

namespace logwright::synth {

void append_block_id(uint64_t session, std::string& out) {
  constexpr uint64_t kFirstBlock = 1073741824;  // as in values.tsv
  out.append("blk_").append(fmt::format_int(kFirstBlock + session).c_str());
}

void MessageWriter::write(const Session& session, const Line& line, int64_t time_ms) {
  const Sequence& sequence = session.sequences()[line.sequence];
  form_ = &plan_.catalogue().forms()[line.form];
  walk_ = &sequence.walk;
  event_ = &walk_->events[line.event];
  draw_ = {.dataset = settings_.seed, .sequence = session.id, .time_ms = time_ms};
  if (!form_->holes.empty()) find_rounds(sequence);

  message_.assign(form_->texts.front());
  values_.clear();
  for (std::size_t index = 0; index < form_->holes.size(); ++index) {
    const std::size_t start = message_.size();
    write_hole(form_->holes[index]);
    values_.emplace_back(start, message_.size());
    message_ += form_->texts[index + 1];
  }
  if (settings_.tag) {
    const std::size_t start = (message_ += ' ').size();
    append_block_id(session.id, message_);
    values_.emplace_back(start, message_.size());
  }
}

void MessageWriter::find_rounds(const Sequence& sequence) {
  rounds_.clear();
  // A storm tries the same thing again.
  const bool storm = sequence.fault && sequence.fault->kind == Injection::kStorm;
  const auto variables = [&](uint32_t frame) -> const LoopItems& {
    return plan_.catalogue().loop_items(walk_->frames[frame].method);
  };
  uint32_t iteration = event_->iteration;
  for (uint32_t index = event_->frame; index != Walk::kNone; index = walk_->frames[index].parent) {
    if (iteration > 0) {
      if (draw_.round == 0) draw_.round = iteration;
      const std::span<const uint64_t> items = variables(index).items;
      if (!storm && !items.empty()) {
        rounds_.push_back({items, index == event_->frame ? items : variables(event_->frame).locals,
                           uint64_t{7} * iteration + index});
      }
    }
    if (index < sequence.first_repeated_frame) break;
    iteration = walk_->frames[index].call_iteration;
  }
}

void MessageWriter::write_hole(const Hole& hole) {
  if (settings_.wildcards) {
    message_ += logging::kWildcard;
  } else if (hole.source == Hole::Source::kException) {
    message_ += failure(hole.type).summary();
  } else if (hole.source == Hole::Source::kExceptionClass) {
    message_ += failure(hole.type).class_name();
  } else if (hole.source == Hole::Source::kExceptionMessage) {
    const std::string text = failure(hole.type).message();
    message_ += text.empty() ? "null" : text;
  } else {
    Draw draw = draw_;
    draw.variable = hole.variable;
    // Where readers group lines by an id, a line may hold no id but its own session's.
    const bool pinned = hole.unique && (settings_.tag || !settings_.session.empty());
    for (const Round& round : rounds_) {
      const auto is_item = [&](uint64_t item) { return item == hole.root || item == hole.variable; };
      if (!pinned &&
          (std::ranges::any_of(round.items, is_item) || std::ranges::count(round.locals, hole.root) > 0))
        draw.sequence += round.shift;
    }
    const std::size_t start = message_.size();
    hole.pattern.write(draw, message_);
    if (!hole.format.empty()) apply_format(hole.format, start, message_);
  }
}

Failure MessageWriter::failure(std::string_view type) const {
  return {
      plan_.map(), plan_.catalogue().lexicon(), *walk_, *event_, type.empty() ? form_->throwable_type : type,
      draw_};
}

std::optional<Failure> MessageWriter::attached() const {
  if (!form_->throwable || settings_.wildcards) return std::nullopt;
  return failure({});
}

}  // namespace logwright::synth
