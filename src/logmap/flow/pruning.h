// Which functions get a flow graph, and which of their values matter.
//
// A function is kept if it can reach a statement. Of the others, a walk still goes into the small ones that
// decide something for a kept one: getters, setters, predicates and checks. The rest leave a jvm::Summary.
#pragma once

#include <cstdint>
#include <vector>

#include "jvm/calls/summaries.h"
#include "logmap/statement.h"

namespace logwright::logmap {

// What the probe found, as marks for the call graph. A mark's tag indexes Statements::calls().
std::vector<jvm::Mark> marks_of(const Statements& statements, jvm::MethodId method);

bool is_main(const jvm::Method& method);

struct FunctionRole {
  bool logs = false;       // it can reach a statement in its own thread
  bool is_kept = false;    // it logs, forwards a wrapper's message, or starts a thread that logs
  bool near_main = false;  // the classes that it uses may not be initialised yet
  bool is_small = false;   // it is not kept, and is cheap to walk
  bool checks = false;     // it is small, and throws or exits by itself
  // These grow while the functions are sliced.
  bool sets_needed = false;  // it is small, and writes a slot that some branch depends on
  bool has_graph = false;
  bool result_needed = false;
  uint32_t parameters_needed = 0;  // a bit for each
};

class Pruning {
 public:
  Pruning(const jvm::CallGraph& calls, const jvm::Summaries& summaries, const Statements& statements);

  const FunctionRole& operator[](jvm::FunctionId id) const { return roles_[id]; }
  bool is_needed(jvm::SlotId slot) const { return slots_needed_[slot.value]; }
  // Whether a walk goes into a callee that it calls from a function with a graph.
  bool enters(jvm::FunctionId callee, bool result_needed) const {
    const FunctionRole& role = roles_[callee];
    return role.is_kept || (role.is_small && (result_needed || role.checks || role.sets_needed));
  }
  // The calls within one thread, static initialisers aside.
  const Digraph& inline_callees() const { return inline_callees_; }

  const jvm::CallGraph& calls;
  const jvm::Summaries& summaries;
  const Statements& statements;

 private:
  void mark_kept();
  void mark_small();
  void spread_needs();
  void spread_over_dispatches();
  void mark_setters();
  uint64_t needs_seen_by(jvm::FunctionId id) const;

  Digraph inline_callees_;
  IdVector<jvm::FunctionId, FunctionRole> roles_;
  std::vector<jvm::FunctionId> small_;  // callees first
  std::vector<bool> slots_needed_;
};

}  // namespace logwright::logmap
