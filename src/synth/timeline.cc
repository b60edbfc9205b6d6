#include "synth/timeline.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/escape.h"
#include "base/text.h"
#include "jvm/descriptor.h"
#include "synth/block.h"

namespace logwright::synth {
namespace {

constexpr uint64_t kBlockMs = kBlockSessions * kPaceMs;
constexpr uint64_t kShortestStallMs = 20000;
constexpr uint64_t kLongestStallMs = 80000;
constexpr uint64_t kPoolThreads = 8;

// Each statement has a usual delay of its own: most follow at once, and a few follow slow work.
uint64_t delay_before(StatementId statement, Random& random) {
  const uint64_t usual = mix_hash(statement.value, 0) % 16;
  if (usual < 9) return random.below(5) / 3;
  return usual < 14 ? random.skewed(1, 30) : random.skewed(20, 400);
}

uint64_t fault_delay(const Fault& fault, uint32_t event, Random& random) {
  if (fault.kind == Injection::kStall && event == fault.event)
    return random.between(kShortestStallMs, kLongestStallMs);
  const bool retries = event >= fault.event && event < fault.end && (event - fault.event) % fault.period == 0;
  return retries ? random.between(200, 260) : 0;
}

// Returns the time of the session's last event.
uint32_t time_events(const Catalogue& catalogue, Session& session, Random& random) {
  uint64_t end = 0;
  uint64_t next_start = 0;
  for (Sequence& sequence : session.sequences()) {
    uint64_t time = next_start;
    if (sequence.parent != Walk::kNone) {
      time = session.sequences()[sequence.parent].times_ms[std::max(sequence.position, 1U) - 1] +
             random.between(1, 5);
    }
    sequence.times_ms.resize(sequence.size());
    for (uint32_t event = 0; event < sequence.size(); ++event) {
      if (event > 0) {
        const StatementId previous = sequence.walk.events[event - 1].statement;
        const StatementId statement = sequence.walk.events[event].statement;
        time += catalogue.forms(previous).front().pause_ms;
        time += statement == previous ? random.skewed(1, 60) : delay_before(statement, random);
      }
      if (sequence.fault) time += fault_delay(*sequence.fault, event, random);
      sequence.times_ms[event] = time;
    }
    end = std::max(end, time);
    next_start = time + random.skewed(2, 2000);
  }
  if (end < kBlockMs) return end;
  for (Sequence& sequence : session.sequences()) {
    for (uint32_t& time : sequence.times_ms) time = time * (kBlockMs - 1) / end;
  }
  return kBlockMs - 1;
}

// What the threads that run an entry are called. Their number follows.
std::string thread_family(const logmap::FlowMap& map, jvm::MethodId method) {
  const logmap::EntryKind kind = entry_kind(map, method);
  if (kind == logmap::EntryKind::kMain || kind == logmap::EntryKind::kInitializer) return "main";
  const std::string_view owner = map.program().class_of(method).name;
  if (kind != logmap::EntryKind::kThread)
    return fmt::format("pool-{}-thread", 1 + stable_hash(jvm::package_of(owner)) % 4);
  std::vector<std::string_view> names = split(after_last(owner, "/"), '$');
  while (names.size() > 1 && (names.back().empty() || is_digit(names.back().front()))) names.pop_back();
  return terminal_text(jvm::to_utf8(names.back()));
}

}  // namespace

logmap::EntryKind entry_kind(const logmap::FlowMap& map, jvm::MethodId method) {
  const auto entry = std::ranges::lower_bound(map.entries(), method, {}, &logmap::Entry::method);
  return entry != map.entries().end() && entry->method == method ? entry->kind : logmap::EntryKind::kOutside;
}

void schedule(const Catalogue& catalogue, std::span<Session> sessions, Random& random) {
  const uint64_t span = std::min(sessions.size(), 4 * kBlockSessions) * kPaceMs;
  for (Session& session : sessions) {
    const uint64_t duration = time_events(catalogue, session, random);
    session.start_ms = random.below(std::max(span, duration + 1) - duration);
  }
  std::ranges::stable_sort(sessions, {}, &Session::start_ms);
}

ThreadNamer::Family& ThreadNamer::family_of(jvm::MethodId entry) {
  Family*& family = by_entry_[entry];
  if (family == nullptr) {
    const std::string name = thread_family(map_, entry);
    family = &families_.emplace(name, Family{name, static_cast<uint32_t>(16 + stable_hash(name) % 4096 * 32)})
                  .first->second;
  }
  return *family;
}

void ThreadNamer::assign(std::span<Session> sessions, Random& random) {
  std::vector<std::tuple<int64_t, std::size_t, int64_t, Sequence*>> spans;
  for (Session& session : sessions) {
    for (Sequence& sequence : session.sequences()) {
      spans.emplace_back(session.start_ms + sequence.times_ms.front(), spans.size(),
                         session.start_ms + sequence.times_ms.back(), &sequence);
    }
  }
  std::ranges::sort(spans);

  for (auto& [name, family] : families_) family.busy_until.clear();
  for (const auto& [start, order, end, sequence] : spans) {
    Family& family = family_of(sequence->walk.entry);
    std::vector<int64_t>& threads = family.busy_until;
    std::size_t number = family.name.starts_with("pool-") ? random.below(kPoolThreads) : 0;
    while (number < threads.size() && threads[number] >= start) ++number;
    if (number >= threads.size()) threads.resize(number + 1, -1);
    // A thread whose sequence was cut short is not heard from again.
    threads[number] = sequence->fault && sequence->fault->kind == Injection::kCut ? INT64_MAX : end;
    const bool is_main = number == 0 && family.name == "main";
    sequence->thread = family.name;
    if (!is_main) sequence->thread.append(1, '-').append(fmt::format_int(number + 1).c_str());
    sequence->thread_id = is_main ? 1 : family.first_id + number;
  }
}

}  // namespace logwright::synth
