#include "jvm/calls/summaries.h"

#include <algorithm>

#include "jvm/descriptor.h"

namespace logwright::jvm {
namespace {

Range hull(Range first, Range second) {
  if (first.low > first.high) return second;
  if (second.low > second.high) return first;
  return {std::min(first.low, second.low), std::max(first.high, second.high)};
}

}  // namespace

bool join_summary(const Types& types, Summary& into, const Summary& more) {
  const auto plain = [&] {
    return std::tuple(into.writes, into.result, into.returns, into.exits, into.uses_outside,
                      into.uses_unknown);
  };
  const auto before = plain();
  into.writes |= more.writes;
  into.result = hull(into.result, more.result);
  into.returns |= more.returns;
  into.exits |= more.exits;
  into.uses_outside |= more.uses_outside;
  into.uses_unknown |= more.uses_unknown;
  return add_thrown(types, into.throws, more.throws) || before != plain();
}

Range range_of(const Types& types, std::string_view descriptor) {
  if (descriptor == "Z") return {0, 1};
  const TypeId type = types.of_descriptor(descriptor);
  if (type && types[type].enum_constants > 0) return {0, types[type].enum_constants};
  return descriptor.size() > 1 ? Range{.low = 0} : Range();
}

Summaries::Summaries(const CallGraph& graph) : graph_(graph), summaries_(graph.size()) {
  solve_fixpoint(graph.bottom_up(), graph.callers(), [&](uint32_t id) { return update(FunctionId(id)); });
}

bool Summaries::update(FunctionId id) {
  Summary& summary = summaries_[id];
  const Dispatch* dispatch = graph_.dispatch(id);
  if (dispatch == nullptr) return join_summary(graph_.types(), summary, of_body(id));
  bool grew = false;
  for (const Dispatch::Target& target : dispatch->targets) {
    grew |= target.function ? join_summary(graph_.types(), summary, summaries_[target.function])
                            : join_summary(graph_.types(), summary, of_library(dispatch->method));
  }
  return grew;
}

Summary Summaries::of_library(MethodRefId method) const {
  const MethodRef& called = graph_.symbols()[method];
  if (called.model == Model::kExits) return {.exits = true};
  Summary summary{.result = called.model == Model::kCreates ? kNotNull : Range(), .returns = true};
  for (const TypeId type : called.thrown) add_thrown(graph_.types(), summary.throws, Thrown{type});
  const bool harmless =
      called.model == Model::kSafe || called.model == Model::kCreates || called.model == Model::kHasNext;
  if (!harmless) add_thrown(graph_.types(), summary.throws, Thrown());
  summary.uses_outside = !harmless;
  summary.uses_unknown = called.throws_anything || called.resolved || called.model == Model::kReflects;
  return summary;
}

// A call into a missing jar may throw whatever its caller is ready for.
void Summaries::add_awaited(FunctionId function, uint32_t block, Throws& throws) const {
  const Types& types = graph_.types();
  const auto add = [&](TypeId type) {
    const bool special =
        type && !types.is_unchecked(type) && !types.is_subtype(types.runtime_exception, type);
    if (special) add_thrown(types, throws, Thrown{type, true});
  };
  for (const BodyHandler& handler : graph_.body(function).handlers(block)) add(handler.type);
  if (const MethodId method = graph_.method(function)) {
    for (const std::string_view name : graph_.program().declared_exceptions(method)) add(types.find(name));
  }
}

Summary Summaries::of_op(FunctionId function, uint32_t block, const Op& op) const {
  Summary summary{.result = {}, .returns = true};
  // A lambda's captured values are set once, and have no default that could go stale.
  const bool captures = op.kind == OpKind::kPut && graph_.symbols()[SlotId(op.ref)].is_final &&
                        !graph_.symbols()[SlotId(op.ref)].owner;
  if (op.kind == OpKind::kPut && !captures) summary.writes = mask_of(SlotId(op.ref));
  if (op.kind == OpKind::kRisk && (op.ref != Op::kNoRef || op.a == kNoRegister)) {
    summary.throws.push_back({TypeId(op.ref), op.ref != Op::kNoRef});
    summary.uses_outside = true;
  }
  if (op.kind != OpKind::kCall) return summary;

  const Call& call = graph_.body(function).calls[op.ref];
  if (call.timing == Timing::kSpawn && call.callee) summary.writes = summaries_[call.callee].writes;
  if (!runs_inline(call.timing) || (!call.callee && call.timing != Timing::kDirect)) return summary;
  summary = call.callee ? summaries_[call.callee] : of_library(call.method);
  const MethodRef& method = graph_.symbols()[call.method];
  if (call.leaves_program && method.throws_anything) add_awaited(function, block, summary.throws);
  // An implementation from outside may do what those in the program do not.
  summary.uses_outside |= call.is_virtual && method.resolved && !method.thrown.empty();
  summary.uses_unknown |= call.is_open && summary.uses_outside;
  summary.returns = returns(call);
  return summary;
}

bool Summaries::returns(const Call& call) const {
  if (call.timing != Timing::kDirect && call.timing != Timing::kOnce) return true;
  return call.callee ? summaries_[call.callee].returns : graph_.symbols()[call.method].model != Model::kExits;
}

Summary Summaries::of_body(FunctionId id) const {
  const Types& types = graph_.types();
  const Body& body = graph_.body(id);
  if (body.empty())
    return {.throws = {Thrown()}, .result = {}, .returns = true, .uses_outside = true, .uses_unknown = true};

  Summary summary;
  absl::InlinedVector<bool, 32> reached(body.block_count());
  std::vector<Throws> caught(body.all_handlers.empty() ? 0 : body.block_count());
  absl::InlinedVector<Range, 32> values(body.register_count, Range{1, 0});
  std::fill_n(values.begin(), body.parameter_count, Range());
  reached[0] = true;
  for (uint32_t block = 0; block < body.block_count(); ++block) {
    if (!reached[block]) continue;
    const auto raise = [&](Thrown thrown) {
      const auto arrive = [&](const BodyHandler& handler, Thrown as) {
        add_thrown(types, caught[handler.block], as);
      };
      if (route(types, thrown, body.handlers(block), arrive)) add_thrown(types, summary.throws, thrown);
    };
    for (const BodyHandler& handler : body.handlers(block)) reached[handler.block] = true;
    bool goes_on = true;
    for (const Op& op : body.ops_of(block)) {
      Range value;
      if (op.kind == OpKind::kConstant) {
        value = {body.constants[op.ref].value, body.constants[op.ref].value};
      } else if (op.kind == OpKind::kNew || (op.kind == OpKind::kUnknown && op.detail != 0)) {
        value = kNotNull;
      } else if (op.kind == OpKind::kAdd && op.ref == Op::kNoRef && op.a != kNoRegister) {
        value = values[op.a];
      } else if (op.kind == OpKind::kReturn) {
        summary.returns = true;
        summary.result = hull(summary.result, op.a == kNoRegister || body.has_loop ? Range() : values[op.a]);
      } else if (op.kind == OpKind::kThrow && static_cast<ThrowKind>(op.detail) == ThrowKind::kAgain) {
        for (const Thrown thrown : caught.empty() ? Throws() : caught[op.ref]) raise(thrown);
      } else if (op.kind == OpKind::kThrow) {
        raise({TypeId(op.ref), static_cast<ThrowKind>(op.detail) == ThrowKind::kExact});
      } else if (op.kind == OpKind::kPut || op.kind == OpKind::kRisk || op.kind == OpKind::kCall) {
        const Summary effect = of_op(id, block, op);
        for (const Thrown thrown : effect.throws) raise(thrown);
        summary.writes |= effect.writes;
        summary.exits |= effect.exits;
        summary.uses_outside |= effect.uses_outside;
        summary.uses_unknown |= effect.uses_unknown;
        value = effect.result;
        goes_on = effect.returns;
        if (!goes_on) break;
      }
      if (op.result != kNoRegister) values[op.result] = hull(values[op.result], value);
    }
    if (!goes_on) continue;
    for (const BodyEdge& edge : body.edges(block)) reached[edge.block] = true;
  }
  return summary;
}

}  // namespace logwright::jvm
