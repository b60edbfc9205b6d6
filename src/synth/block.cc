#include "synth/block.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/error.h"

namespace logwright::synth {
namespace {

constexpr uint64_t kFittingTries = 200;

// The message that the path decided, or else any that the level lets through.
const Form& form_of(const Catalogue& catalogue, const Walk::Event& event, uint64_t session_seed) {
  const std::span<const Form> forms = catalogue.forms(event.statement);
  if (forms.size() == 1) return forms.front();
  if (event.message < forms.size() && forms[event.message].enabled) return forms[event.message];
  const uint64_t first = mix_hash(session_seed, event.statement.value);
  for (std::size_t step = 0; step < forms.size(); ++step) {
    const Form& form = forms[(first % forms.size() + step) % forms.size()];
    if (form.enabled) return form;
  }
  return forms.front();
}

// One stable pass of a radix sort by time.
void sort_by_digit(const std::vector<Line>& from, int shift, std::vector<Line>& to) {
  constexpr uint32_t kMask = 1023;
  std::array<uint32_t, kMask + 1> places{};
  for (const Line& line : from) ++places[line.time_ms >> shift & kMask];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  to.resize(from.size());
  for (const Line& line : from) to[places[line.time_ms >> shift & kMask]++] = line;
}

}  // namespace

bool Block::add_session(uint64_t room, uint64_t salt) {
  if (count_ == sessions_.size()) sessions_.emplace_back();
  Session& session = sessions_[count_];
  if (!composer_.compose(number_ * kBlockSessions + count_, room, salt, session)) return false;
  messages_ += session.messages();
  ++count_;
  return true;
}

void Block::compose(uint64_t number, uint64_t count) {
  number_ = number;
  count_ = messages_ = 0;
  while (count_ < count) {
    if (!add_session(kAnyRoom, 0)) throw std::logic_error("the plan has no example for one of its roles");
  }
}

void Block::compose_last(uint64_t number, uint64_t messages) {
  compose(number, 0);
  const uint64_t tail = slack(plan_.settings());
  while (messages - messages_ > tail) {
    if (!add_session(messages - messages_, 0)) break;
  }
  // The last session so far may have left too little room, so it is made again with the rest.
  if (count_ > 0) messages_ -= sessions_[--count_].messages();
  const auto [settled_count, settled_messages] = std::pair(count_, messages_);
  for (uint64_t salt = 0; salt < kFittingTries; ++salt) {
    count_ = settled_count;
    messages_ = settled_messages;
    while (messages_ < messages && add_session(messages - messages_, salt)) {
    }
    if (messages_ == messages) return;
  }
  throw Error("--messages {}: no whole sequences add up to exactly that; give another number, or --sequences",
              *plan_.settings().messages);
}

int64_t Block::start_ms() const {
  return plan_.settings().start_ms + static_cast<int64_t>(number_ * kBlockSessions * kPaceMs);
}

void Block::arrange() {
  const std::span<Session> sessions = std::span(sessions_).first(count_);
  Random random(mix_hash(~plan_.settings().seed, number_));
  schedule(plan_.catalogue(), sessions, random);
  for (std::size_t index = 0; index < count_; ++index)
    sessions[index].id = number_ * kBlockSessions + index + 1;
  threads_.assign(sessions, random);
  list_lines();
}

void Block::list_lines() {
  const Catalogue& catalogue = plan_.catalogue();
  lines_.clear();
  group_starts_.assign(2, 0);
  for (uint32_t index = 0; index < count_; ++index) {
    Session& session = sessions_[index];
    for (uint32_t part = 0; part < session.sequences().size(); ++part) {
      Sequence& sequence = session.sequences()[part];
      const std::vector<Walk::Frame>& frames = sequence.walk.frames;
      sequence.first_repeated_frame =
          std::ranges::find_if(frames, &Walk::Frame::call_iteration) - frames.begin();
      for (uint32_t event = 0; event < sequence.size(); ++event) {
        const Form& form =
            form_of(catalogue, sequence.walk.events[event], plan_.settings().seed + session.id);
        lines_.push_back({session.start_ms + sequence.times_ms[event], index, part, event,
                          static_cast<uint32_t>(&form - catalogue.forms().data())});
      }
    }
    group_starts_.push_back(lines_.size());
  }
  static_assert(4 * kBlockSessions * kPaceMs < 1 << 20, "two digits hold a block's times");
  sort_by_digit(lines_, 0, unsorted_);
  sort_by_digit(unsorted_, 10, lines_);
  // Each start is one place late, and moves up to the next group's start as its group fills.
  grouped_.resize(lines_.size());
  for (uint32_t line = 0; line < lines_.size(); ++line)
    grouped_[group_starts_[lines_[line].session + 1]++] = line;
}

}  // namespace logwright::synth
