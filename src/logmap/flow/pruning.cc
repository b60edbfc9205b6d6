#include "logmap/flow/pruning.h"

#include <algorithm>

#include "base/hash.h"
#include "base/parallel.h"
#include "logmap/flow/slice.h"

namespace logwright::logmap {
namespace {

using jvm::FunctionId;
using jvm::OpKind;

// Further from `main` than this, every class counts as initialised.
constexpr int kInitializerDepth = 6;
// A small function has at most this many operations, with those of the small functions that it calls.
// A small program can afford the most.
constexpr std::size_t kSmallOps = 64;
constexpr std::size_t kMostSmallOps = 1024;
constexpr std::size_t kSmallOpsBudget = 1'000'000;
constexpr std::size_t kSmallTargets = 4;
// Each round carries a need across one more call or field. What is not reached by then stays unknown.
constexpr int kNeedRounds = 12;

}  // namespace

std::vector<jvm::Mark> marks_of(const Statements& statements, jvm::MethodId method) {
  std::vector<jvm::Mark> marks;
  for (const LogCall& call : statements.calls_in(method)) {
    jvm::Mark mark{.instruction = call.location.instruction};
    if (call.kind != LogCall::Kind::kPlumbing)
      mark.tag = static_cast<uint32_t>(&call - statements.calls().data());
    mark.keeps_call = call.kind == LogCall::Kind::kWrapperCall || call.kind == LogCall::Kind::kForwardCall;
    mark.keeps_texts = call.statement && statements[call.statement].messages.size() > 1;
    marks.push_back(mark);
  }
  return marks;
}

bool is_main(const jvm::Method& method) {
  return method.name == "main" && method.descriptor == "([Ljava/lang/String;)V" && method.access.is_static();
}

Pruning::Pruning(const jvm::CallGraph& calls, const jvm::Summaries& summaries, const Statements& statements)
    : calls(calls),
      summaries(summaries),
      statements(statements),
      inline_callees_(
          calls.edges([](FunctionId, const jvm::Call& call) { return runs_inline(call.timing); })),
      roles_(calls.size()),
      slots_needed_(calls.symbols().slot_count()) {
  mark_kept();
  mark_small();
  spread_needs();
}

void Pruning::mark_kept() {
  const jvm::Program& program = calls.program();
  std::vector<uint32_t> ring;
  for (const jvm::MethodId id : program.methods()) {
    if (is_main(program[id]) && program.is_own(id)) ring.push_back(id.value);
  }
  for (int depth = 0; depth <= kInitializerDepth; ++depth) {
    std::vector<uint32_t> next;
    for (const uint32_t id : ring) {
      if (std::exchange(roles_[FunctionId(id)].near_main, true)) continue;
      next.insert(next.end(), calls.callees()[id].begin(), calls.callees()[id].end());
    }
    ring = std::move(next);
  }

  const Digraph inline_callers = inline_callees_.reversed();
  const Digraph users = calls
                            .edges([&](FunctionId caller, const jvm::Call& call) {
                              return call.timing != jvm::Timing::kFirstUse || roles_[caller].near_main;
                            })
                            .reversed();
  std::vector<bool> logs(calls.size());
  std::vector<bool> kept(calls.size());
  for (const LogCall& call : statements.calls()) {
    if (!call.statement) continue;
    inline_callers.mark_from(call.location.method.value, logs);
    users.mark_from(call.location.method.value, kept);
  }
  for (const Wrapper& wrapper : statements.wrappers()) {
    if (!wrapper.only_logs) kept[wrapper.method.value] = true;
  }
  for (const FunctionId id : calls.functions()) {
    FunctionRole& role = roles_[id];
    role.logs = logs[id.value];
    role.is_kept = role.has_graph =
        kept[id.value] && (calls.dispatch(id) != nullptr || !calls.body(id).empty());
  }
}

void Pruning::mark_small() {
  constexpr uint32_t kNotSeen = UINT32_MAX;
  std::vector<uint32_t> sizes(calls.size(), kNotSeen);
  for (const uint32_t index : inline_callees_.postorder()) {
    const FunctionId id(index);
    FunctionRole& role = roles_[id];
    const jvm::Body& body = calls.body(id);
    const jvm::Dispatch* dispatch = calls.dispatch(id);
    bool small = !role.is_kept && (dispatch != nullptr ? dispatch->targets.size() <= kSmallTargets
                                                       : !body.empty() && !body.has_loop);
    bool checks = false;
    std::size_t size = body.ops.size();
    for (const uint32_t callee : inline_callees_[index]) {
      small = small && sizes[callee] != kNotSeen;  // otherwise it is recursive
      if (!small || !roles_[FunctionId(callee)].is_small) continue;
      size += sizes[callee];
      checks = checks || roles_[FunctionId(callee)].checks;
    }
    sizes[index] = static_cast<uint32_t>(size);
    if (!small || size > std::clamp(kSmallOpsBudget / calls.size(), kSmallOps, kMostSmallOps)) continue;
    role.is_small = true;
    role.checks =
        checks || summaries[id].exits || std::ranges::any_of(body.ops, [](const jvm::Op& op) {
          return op.kind == OpKind::kThrow && op.detail != static_cast<uint8_t>(jvm::ThrowKind::kAgain);
        });
    small_.push_back(id);
  }
}

void Pruning::mark_setters() {
  for (const FunctionId id : small_) {
    FunctionRole& role = roles_[id];
    if (role.sets_needed || summaries[id].writes == 0) continue;
    const auto writes = [&](const jvm::Op& op) {
      return op.kind == OpKind::kPut && op.b != jvm::kNoRegister && slots_needed_[op.ref];
    };
    const auto sets = [&](uint32_t callee) {
      const jvm::MethodId method = calls.method(FunctionId(callee));
      const jvm::MethodId own = calls.method(id);
      const auto constructs = [&](jvm::MethodId which) {
        return which && calls.program()[which].is_constructor();
      };
      return roles_[FunctionId(callee)].sets_needed && (constructs(own) || !constructs(method));
    };
    role.sets_needed = std::ranges::any_of(calls.body(id).ops, writes) ||
                       std::ranges::any_of(inline_callees_[id.value], sets);
  }
}

void Pruning::spread_over_dispatches() {
  for (const FunctionId id : calls.functions()) {
    FunctionRole& role = roles_[id];
    if (!role.has_graph || calls.dispatch(id) == nullptr) continue;
    role.parameters_needed |= 1;
    for (const uint32_t callee : calls.callees()[id.value]) {
      if (!enters(FunctionId(callee), role.result_needed)) continue;
      FunctionRole& target = roles_[FunctionId(callee)];
      target.has_graph = true;
      target.result_needed |= role.result_needed;
      role.parameters_needed |= target.parameters_needed;
    }
  }
}

// A hash of all that a function's slice depends on.
uint64_t Pruning::needs_seen_by(FunctionId id) const {
  const jvm::Body& body = calls.body(id);
  uint64_t hash = roles_[id].result_needed ? 2 : 1;
  for (const jvm::Op& op : body.ops) {
    if (op.kind == OpKind::kPut && slots_needed_[op.ref]) hash = mix_hash(hash, op.ref);
  }
  for (const jvm::Call& call : body.calls) {
    if (!call.callee) continue;
    hash =
        mix_hash(hash, uint64_t{roles_[call.callee].parameters_needed} * 2 + roles_[call.callee].sets_needed);
  }
  return hash;
}

void Pruning::spread_needs() {
  IdVector<FunctionId, uint64_t> seen(calls.size());
  std::vector<Slice> slices(thread_count(), Slice(*this));
  for (int round = 0; round < kNeedRounds; ++round) {
    std::vector<Needs> found(thread_count());
    parallel_for(calls.size(), [&](std::size_t index) {
      const FunctionId id(index);
      if (!roles_[id].has_graph || calls.body(id).empty()) return;
      const uint64_t hash = needs_seen_by(id);
      if (std::exchange(seen[id], hash) == hash) return;
      slices[thread_index()].cut(id);
      slices[thread_index()].add_needs(found[thread_index()]);
    });
    if (round > 0 && std::ranges::all_of(found, [](const Needs& needs) { return needs.parameters.empty(); }))
      break;
    for (const Needs& needs : found) {
      for (const auto& [id, mask] : needs.parameters) roles_[id].parameters_needed |= mask;
      for (const auto& [id, result] : needs.callees) {
        roles_[id].has_graph = true;
        roles_[id].result_needed |= result;
      }
      for (const jvm::SlotId slot : needs.slots) slots_needed_[slot.value] = true;
    }
    mark_setters();
    spread_over_dispatches();
  }
}

}  // namespace logwright::logmap
