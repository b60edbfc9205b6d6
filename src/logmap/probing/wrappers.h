// Finds the wrappers of a program: methods whose parameter becomes a message, so that their callers are the
// statements. `connect(host)` also logs its parameter and is no wrapper, so the callers decide. Candidates
// are followed outwards, layer by layer, and one is confirmed if text really arrives from some caller. The
// more a method does or says of its own, the more evidence that takes.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>
#include <vector>

#include "logmap/probing/call_index.h"
#include "logmap/probing/forwarding.h"

namespace logwright::logmap::probing {

class Wrappers {
 public:
  struct Entry {
    std::vector<Forward> forwards;
    Behaviour behaviour;
    bool confirmed = false;
  };

  // `direct` are the calls of logging APIs that forward.
  Wrappers(const ProbeContext& context, const CallIndex& index, const std::vector<Forward>& direct);

  const std::map<jvm::MethodId, Entry>& all() const { return entries_; }
  // The wrapper that a call runs; of the implementations of an interface, the most telling one.
  jvm::MethodId target(const jvm::MemberRef& called) const;
  bool forwards_at(jvm::Location location) const;
  // Whether a call of the wrapper is just like a call of a logger.
  bool is_transparent(jvm::MethodId wrapper, int depth = 0) const;
  std::vector<std::string_view> names() const;

 private:
  enum class Evidence : std::uint8_t { kNone, kCalled, kWords, kPhrase };
  struct Caller {
    jvm::Location location;
    jvm::MethodId called;                 // as resolved, so perhaps abstract
    Evidence evidence = Evidence::kNone;  // of what this caller itself adds
    std::optional<Forward> forward;
  };

  std::vector<jvm::MethodId> admit(const std::vector<Forward>& forwards);
  std::vector<jvm::MethodId> link_declarations(const std::vector<jvm::MethodId>& changed);
  bool mostly_wraps(jvm::MethodId declaration) const;
  std::vector<Forward> read_callers(const CallIndex& index, const std::vector<jvm::MethodId>& called);
  Caller read_caller(Tracer& tracer, const CallSite& site, jvm::MethodId called) const;
  std::vector<jvm::MethodId> implementations(jvm::MethodId called) const;
  void confirm();
  bool is_convincing(const Entry& entry, const std::vector<Evidence>& evidence) const;
  bool acts_as_logger(jvm::MethodId method) const;
  bool ends_in_logger(const Forward& forward) const;
  void keep_confirmed(const absl::flat_hash_map<jvm::MethodId, std::vector<Evidence>>& evidence);

  const ProbeContext& context_;
  std::map<jvm::MethodId, Entry> entries_;
  absl::flat_hash_map<jvm::MethodId, std::vector<jvm::MethodId>> overriders_;  // of abstract methods
  absl::flat_hash_map<jvm::MethodId, bool> dispatches_;
  std::map<jvm::Location, Caller> callers_;
};

}  // namespace logwright::logmap::probing
