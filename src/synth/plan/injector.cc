#include "synth/plan/injector.h"

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"

namespace logwright::synth {
namespace {

constexpr int kEndingTries = 24;
constexpr uint32_t kLongestRepeat = 6;
constexpr uint32_t kFewestRepeats = 12;
constexpr uint32_t kMostRepeats = 40;

bool speaks_of_retrying(std::string_view text) {
  return std::ranges::any_of(lower_case_words(text), [](const std::string& word) {
    return is_among(" retry retrying retries trying attempting reconnect reconnecting resending backoff ",
                    word) ||
           word == "again";
  });
}

}  // namespace

Injector::Injector(const Catalogue& catalogue, const Settings& settings, const ExampleSet& normal,
                   std::span<Sampler> samplers)
    : catalogue_(catalogue), settings_(settings) {
  if (settings.injections.empty()) return;
  retries_.resize(catalogue.forms().back().statement.value + 1);
  for (const Form& form : catalogue.forms()) {
    if (speaks_of_retrying(catalogue.events()[form.event].text)) retries_[form.statement] = true;
  }
  for (const Injection kind : settings.injections) {
    if (kind == Injection::kCut) find_unfinished(normal, samplers);
    std::vector<uint32_t>& bases = bases_[static_cast<std::size_t>(kind)];
    for (uint32_t index = 0; index < normal.all.size(); ++index) {
      Random random(index);
      Sequence trial{.walk = normal.all[index].walk};
      if (inject(kind, kAnyRoom, random, trial)) bases.push_back(index);
    }
    constexpr std::array<std::string_view, 3> kNeeds{"a statement that another always follows",
                                                     "a short stretch with room to repeat 12 times",
                                                     "two messages"};
    if (bases.empty()) {
      throw Error("--inject {}: no normal sequence within these limits has {}", injection_name(kind),
                  kNeeds[static_cast<std::size_t>(kind)]);
    }
  }
}

// A cut must leave what no normal run leaves. So a statement counts as unfinished work only if more events
// follow it even when the walk takes the shortest way out.
void Injector::find_unfinished(const ExampleSet& normal, std::span<Sampler> samplers) {
  std::vector<uint8_t> followed(retries_.size());
  for (const Example& example : normal.all) {
    for (const Walk::Event& event : example.walk.events) followed[event.statement.value] = 1;
  }
  for (const Example& example : normal.all) followed[example.walk.events.back().statement.value] = 0;
  parallel_for(followed.size(), [&](std::size_t index) {
    Walk walk;
    logmap::Request request{.target = StatementId(index)};
    for (int attempt = 0; attempt < kEndingTries && followed[index] != 0; ++attempt) {
      request.seed = mix_hash(index, attempt);
      request.max_events = attempt % 2 == 0 ? 1 : logmap::Request().max_events;
      if (samplers[thread_index()].walker().walk(request, walk) &&
          walk.events.back().statement == request.target && !dies(walk)) {
        followed[index] = 0;
      }
    }
  });
  unfinished_.assign(followed.begin(), followed.end());
}

bool Injector::inject(Injection kind, uint64_t room, Random& random, Sequence& sequence) const {
  if (kind == Injection::kCut) return cut(room, random, sequence);
  if (kind == Injection::kStorm) return storm(room, random, sequence);
  if (sequence.size() < 2 || sequence.size() > room) return false;
  sequence.fault = {.kind = kind, .event = static_cast<uint32_t>(random.between(1, sequence.size() - 1))};
  return true;
}

bool Injector::cut(uint64_t room, Random& random, Sequence& sequence) const {
  std::vector<Walk::Event>& events = sequence.walk.events;
  std::vector<uint32_t> lasts;
  bool named = catalogue_.session_name().empty();
  for (uint32_t last = 0; last + 1 < events.size() && last < room; ++last) {
    named = named || catalogue_.names_session(events[last].statement);
    if (named && last + 1 >= settings_.min_length && unfinished_[events[last].statement])
      lasts.push_back(last);
  }
  if (lasts.empty()) return false;
  const uint32_t last = random.pick(lasts);
  events.resize(last + 1);
  std::erase_if(sequence.walk.spawns, [&](const Walk::Spawn& spawn) { return spawn.position > last; });
  sequence.fault = {.kind = Injection::kCut, .event = last};
  return true;
}

// What repeats is the round of a loop that speaks of retrying, or else the whole of a short sequence, as
// when its caller tries again and again.
bool Injector::storm(uint64_t room, Random& random, Sequence& sequence) const {
  std::vector<Walk::Event>& events = sequence.walk.events;
  auto begin =
      std::ranges::find_if(events, [&](const Walk::Event& event) { return retries_[event.statement]; });
  auto end = events.end();
  if (begin == end) {
    begin = events.begin();
  } else {
    end = std::find_if(begin + 1, end, [&](const Walk::Event& event) {
      return event.statement == begin->statement && event.frame == begin->frame;
    });
    if (end == events.end()) end = begin + 1;
  }
  const auto period = static_cast<uint32_t>(end - begin);
  const uint64_t limit = std::min<uint64_t>(room, settings_.max_length);
  if (period > kLongestRepeat || events.size() + kFewestRepeats * period > limit) return false;
  const uint64_t repeats =
      random.between(kFewestRepeats, std::min<uint64_t>(kMostRepeats, (limit - events.size()) / period));

  std::vector<Walk::Event> added;
  for (uint32_t round = 1; round <= repeats; ++round) {
    for (auto event = begin; event != end; ++event) added.emplace_back(*event).iteration += round;
  }
  const auto first = static_cast<uint32_t>(end - events.begin());
  const uint32_t frame = begin->frame;
  for (auto event = end; event != events.end(); ++event)
    event->iteration += event->frame == frame ? repeats : 0;
  for (Walk::Spawn& spawn : sequence.walk.spawns)
    spawn.position += spawn.position >= first ? added.size() : 0;
  events.insert(end, added.begin(), added.end());
  sequence.fault = {Injection::kStorm, first, period, static_cast<uint32_t>(first + added.size())};
  return true;
}

const labels::Label& Injector::label(Injection kind) {
  static const std::array<labels::Label, 3> kLabels{{
      {true, "cut", "injected: the sequence stops after this event, which another always follows"},
      {true, "storm", "injected: from this event on, the same work is tried again and again"},
      {true, "stall", "injected: this event comes after a long silence"},
  }};
  return kLabels[static_cast<std::size_t>(kind)];
}

}  // namespace logwright::synth
