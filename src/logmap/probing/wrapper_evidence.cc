// The part of Wrappers that weighs what the callers of each candidate pass to it.
#include <algorithm>
#include <utility>

#include "logmap/probing/wrappers.h"

namespace logwright::logmap::probing {
namespace {

using jvm::MethodId;

constexpr int kMarksOfFacade = 3;  // one confirmed logging method, or three that are named as such

}  // namespace

bool Wrappers::ends_in_logger(const Forward& forward) const {
  return !forward.via || std::ranges::any_of(implementations(forward.via),
                                             [&](MethodId method) { return entries_.at(method).confirmed; });
}

bool Wrappers::is_convincing(const Entry& entry, const std::vector<Evidence>& evidence) const {
  const auto count = [&](Evidence least) {
    return std::ranges::count_if(evidence, [&](Evidence one) { return one >= least; });
  };
  const bool mostly_text =
      count(Evidence::kWords) > 0 && 2 * count(Evidence::kWords) >= count(Evidence::kCalled);
  return std::ranges::any_of(entry.forwards, [&](const Forward& forward) {
    if (!ends_in_logger(forward)) return false;
    if (!forward.own_words && acts_as_logger(forward.location.method)) return count(Evidence::kCalled) > 0;
    if (forward.several && !forward.named && !entry.behaviour.only_logs) return false;
    const bool one_word_will_do =
        forward.own_words ? forward.marks(acts_as_logger(forward.location.method)) == 3 : forward.named;
    return mostly_text && (one_word_will_do || count(Evidence::kPhrase) > 0);
  });
}

void Wrappers::confirm() {
  // A caller that only forwards has the evidence of its own callers. That is a least fixpoint.
  absl::flat_hash_map<MethodId, Evidence> best;
  absl::flat_hash_map<MethodId, std::vector<Evidence>> evidence;
  for (bool changed = true; std::exchange(changed, false);) {
    evidence.clear();
    for (const auto& [location, caller] : callers_) {
      const Evidence one =
          std::max(caller.evidence, forwards_at(location) ? best[location.method] : Evidence::kCalled);
      for (const MethodId method : implementations(caller.called)) {
        evidence[method].push_back(one);
        changed |= one > best[method];
        best[method] = std::max(best[method], one);
      }
    }
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto& [method, entry] : entries_) {
      if (!entry.confirmed && is_convincing(entry, evidence[method])) changed = entry.confirmed = true;
    }
  }
  keep_confirmed(evidence);
}

void Wrappers::keep_confirmed(const absl::flat_hash_map<MethodId, std::vector<Evidence>>& evidence) {
  const jvm::Program& program = context_.program;
  // An overload that nobody calls is still a wrapper, if its class is a logger of sorts.
  absl::flat_hash_map<jvm::ClassId, int> facade_marks;
  for (const auto& [method, entry] : entries_) {
    if (entry.confirmed && acts_as_logger(method)) facade_marks[program[method].owner] += kMarksOfFacade;
    if (has_logger_name(context_, method)) ++facade_marks[program[method].owner];
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto& [id, entry] : entries_) {
      const jvm::Method& method = program[id];
      const auto passes_on = [&](const Forward& forward) {
        return !forward.own_words && ends_in_logger(forward);
      };
      if (entry.confirmed || source_method_name(method.name) != method.name ||
          !std::ranges::all_of(entry.forwards, passes_on)) {
        continue;
      }
      const bool is_called =
          std::ranges::any_of(evidence.at(id), [](Evidence one) { return one > Evidence::kNone; });
      const bool is_glue = method.access.is_synthetic() && !is_called;
      const bool is_overload = acts_as_logger(id) && facade_marks[method.owner] >= kMarksOfFacade;
      if (is_glue || is_overload || context_.catalog.is_adapter(method.owner))
        changed = entry.confirmed = true;
    }
  }
  for (auto& [method, entry] : entries_) {
    if (std::erase_if(entry.forwards, [&](const Forward& forward) { return !ends_in_logger(forward); }) > 0)
      entry.behaviour = {};
  }
  std::erase_if(entries_, [](const auto& entry) { return !entry.second.confirmed; });
  callers_.clear();
}

}  // namespace logwright::logmap::probing
