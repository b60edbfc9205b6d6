// A method such as `withLock(body)` is handed so many functions that their set overflows, and its own call
// of them is left open. Each function is then called from where it was handed over, which is also more exact.
#include <algorithm>

#include "jvm/calls/propagation.h"

namespace logwright::jvm {
namespace {

constexpr int kDeepestHandover = 5;
constexpr std::size_t kTargetsRead = 3;

// For code that is missing, the name is all there is to go by.
Timing timing_by_name(std::string_view name) {
  const auto begins = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return name.starts_with(word); });
  };
  if (begins({"submit", "execute", "schedule", "newThread"})) return Timing::kSpawn;
  const bool stores = begins({"<init>", "add", "set", "put", "register", "on", "with", "new", "create"});
  return stores ? Timing::kUndecided : Timing::kEach;
}

Timing timing_of_operand(const CallGraph& graph, const Call& call, uint32_t operand, int depth);

Timing timing_of_parameter(const CallGraph& graph, const Body& body, uint32_t parameter, int depth) {
  std::vector<Register> names{static_cast<Register>(parameter)};
  const auto is_it = [&](Register reg) { return std::ranges::find(names, reg) != names.end(); };
  bool branched = false;
  for (const Op& op : body.ops) {
    branched = branched || op.kind == OpKind::kBranch || op.kind == OpKind::kSwitch;
    if ((op.kind == OpKind::kAdd || op.kind == OpKind::kCast) && is_it(op.a)) names.push_back(op.result);
    if (op.kind != OpKind::kCall) continue;
    const Call& call = body.calls[op.ref];
    const std::span<const Register> arguments = body.arguments(call);
    const auto found = std::ranges::find_if(arguments, is_it);
    if (found == arguments.end()) continue;
    Timing timing = call.timing == Timing::kDirect ? Timing::kOnce : call.timing;
    if (found != arguments.begin() || !call.is_virtual) {
      timing = timing_of_operand(graph, call, found - arguments.begin(), depth + 1);
    }
    if (timing == Timing::kUndecided) continue;
    if (timing == Timing::kSpawn) return timing;
    if (body.has_loop || timing == Timing::kEach || timing == Timing::kFilter) return Timing::kEach;
    return timing == Timing::kOnce && !branched ? Timing::kOnce : Timing::kMaybe;
  }
  return Timing::kUndecided;
}

Timing timing_of_operand(const CallGraph& graph, const Call& call, uint32_t operand, int depth) {
  if (depth > kDeepestHandover || !call.method) return Timing::kUndecided;
  if (!call.callee) return timing_by_name(graph.symbols()[call.method].member.name);
  const Dispatch* dispatch = graph.dispatch(call.callee);
  if (dispatch == nullptr) return timing_of_parameter(graph, graph.body(call.callee), operand, depth);
  for (const Dispatch::Target& target :
       std::span(dispatch->targets).first(std::min(kTargetsRead, dispatch->targets.size()))) {
    if (!target.function) continue;
    const Timing timing = timing_of_parameter(graph, graph.body(target.function), operand, depth + 1);
    if (timing != Timing::kUndecided) return timing == Timing::kOnce ? Timing::kMaybe : timing;
  }
  return Timing::kUndecided;
}

}  // namespace

Timing timing_of_handover(const CallGraph& graph, const Body& body, const Op& handover) {
  const Op* op = &handover;
  while (op->kind != OpKind::kCall || body.calls[op->ref].timing != Timing::kDirect) --op;
  const Call& call = body.calls[op->ref];
  const std::span<const Register> arguments = body.arguments(call);
  const Register function = body.arguments(body.calls[handover.ref]).front();
  return timing_of_operand(graph, call, std::ranges::find(arguments, function) - arguments.begin(), 0);
}

}  // namespace logwright::jvm
