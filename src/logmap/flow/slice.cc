#include "logmap/flow/slice.h"

#include <algorithm>

#include "base/text.h"

namespace logwright::logmap {

using jvm::kNoRegister;
using jvm::Op;
using jvm::OpKind;

void Slice::cut(jvm::FunctionId function) {
  function_ = function;
  body_ = &pruning_.calls.body(function);
  blocks_.assign(body_->block_count(), {});
  registers_.assign(body_->register_count, {});
  kept_.assign(body_->ops.size(), 0);
  for (jvm::Register reg = 0; reg < body_->parameter_count; ++reg) registers_[reg].definitions = 2;
  for (const Op& op : body_->ops) {
    if (op.result == kNoRegister) continue;
    RegisterState& state = registers_[op.result];
    state = {&op, static_cast<uint8_t>(state.definitions == 0 ? 1 : 2),
             state.is_counter || op.result == op.a};
  }
  if (!body_->all_handlers.empty()) find_acting_blocks();
  blocks_[0].is_live = true;
  for (uint32_t block = 0; block < blocks_.size(); ++block) {
    if (blocks_[block].is_live) visit_block(block);
  }
  do {
    while (follow_data()) {
    }
  } while (follow_control());
}

void Slice::find_acting_blocks() {
  const auto acts = [&](const Op& op) {
    if (op.kind != OpKind::kCall)
      return op.kind == OpKind::kMark || op.kind == OpKind::kReturn || op.kind == OpKind::kPut;
    const jvm::Call& call = body_->calls[op.ref];
    return call.callee && pruning_[call.callee].is_kept;
  };
  for (auto block = static_cast<uint32_t>(blocks_.size()); block-- > 0;) {
    blocks_[block].acts = std::ranges::any_of(body_->ops_of(block), acts) ||
                          std::ranges::any_of(body_->edges(block), [&](const jvm::BodyEdge& edge) {
                            return edge.block <= block || blocks_[edge.block].acts;
                          });
  }
}

void Slice::visit_block(uint32_t block) {
  BlockState& state = blocks_[block];
  for (const jvm::BodyHandler& handler : body_->handlers(block)) {
    if (matters(handler)) state.is_covered = blocks_[handler.block].is_live = true;
  }
  state.edges = body_->edges(block);
  for (const Op& op : body_->ops_of(block)) {
    ++state.op_count;
    const bool stops = op.kind == OpKind::kCall && !pruning_.summaries.returns(body_->calls[op.ref]);
    kept_[body_->index_of(op)] = stops || is_essential(block, op);
    if (stops) {
      state.edges = {};
      break;
    }
    if (op.kind != OpKind::kBranch) continue;
    const std::optional<int64_t> left = constant(op.a);
    const std::optional<int64_t> right = op.b == kNoRegister ? 0 : constant(op.b);
    if (left && right)
      state.edges = state.edges.subspan(holds(*left, static_cast<jvm::Compare>(op.detail), *right), 1);
  }
  for (const jvm::BodyEdge& edge : state.edges) blocks_[edge.block].is_live = true;
}

bool Slice::is_essential(uint32_t block, const Op& op) const {
  switch (op.kind) {
    case OpKind::kMark:
      return pruning_.statements.calls()[op.ref].kind != LogCall::Kind::kGuard;
    case OpKind::kThrow:
      return true;
    case OpKind::kReturn:
      return op.a != kNoRegister && pruning_[function_].result_needed;
    case OpKind::kRisk:
      return op.ref != Op::kNoRef || (op.a == kNoRegister && blocks_[block].is_covered);
    case OpKind::kCall: {
      const jvm::Call& call = body_->calls[op.ref];
      if (enters(op) || (call.callee && runs_inline(call.timing) && pruning_.summaries[call.callee].exits))
        return true;
      if (!blocks_[block].is_covered) return false;
      const jvm::Summary effect = pruning_.summaries.of_op(function_, block, op);
      return !effect.throws.empty() || effect.uses_outside;
    }
    default:
      return false;
  }
}

std::optional<int64_t> Slice::constant(jvm::Register reg) const {
  if (definition(reg) == nullptr) return std::nullopt;
  const Op& op = *definition(reg);
  if (op.kind == OpKind::kConstant) return body_->constants[op.ref].value;
  if (op.kind == OpKind::kGet) return pruning_.calls.symbols()[jvm::SlotId(op.ref)].constant;
  return std::nullopt;
}

bool Slice::enters(const Op& op) const {
  const jvm::Call& call = body_->calls[op.ref];
  if (!call.callee || call.timing == jvm::Timing::kUndecided) return false;
  const FunctionRole& callee = pruning_[call.callee];
  if (call.timing == jvm::Timing::kFirstUse) return callee.is_kept && pruning_[function_].near_main;
  const bool repeats = call.timing == jvm::Timing::kEach || call.timing == jvm::Timing::kFilter;
  if (repeats || call.timing == jvm::Timing::kSpawn) return callee.is_kept;
  // What a constructor writes matters only if its object does.
  const bool constructs =
      !callee.is_kept && !callee.checks && pruning_.calls.symbols()[call.method].member.name == "<init>";
  if (constructs && !is_needed(body_->arguments(call).front()) && body_->arguments(call).front() != 0)
    return false;
  return pruning_.enters(call.callee, is_needed(op.result));
}

bool Slice::follows_need(const Op& op) const {
  if (is_needed(op.result)) return true;
  if (op.kind == OpKind::kCall) return enters(op);
  if (op.kind != OpKind::kPut || op.b == kNoRegister || !pruning_.is_needed(jvm::SlotId(op.ref)))
    return false;
  const bool is_new = definition(op.a) != nullptr && definition(op.a)->kind == OpKind::kNew;
  return !is_new || is_needed(op.a);
}

bool Slice::need(jvm::Register reg) {
  if (reg == kNoRegister || registers_[reg].is_needed || constant(reg)) return false;
  return registers_[reg].is_needed = true;
}

bool Slice::need_operands(const Op& op) {
  bool grew = false;
  if (op.kind == OpKind::kMark) {
    for (const Op* text : message_texts(op)) grew |= need(text->result);
    return grew;
  }
  if (op.kind == OpKind::kThrow && op.detail != static_cast<uint8_t>(jvm::ThrowKind::kAgain)) return false;
  if (op.kind == OpKind::kGet && pruning_.calls.symbols()[jvm::SlotId(op.ref)].is_volatile) return false;
  if (op.kind == OpKind::kCall) {
    const jvm::Call& call = body_->calls[op.ref];
    if (!enters(op) || !runs_inline(call.timing)) return false;
    const std::span<const jvm::Register> arguments = body_->arguments(call);
    for (std::size_t index = 0; index < std::min<std::size_t>(arguments.size(), 32); ++index) {
      if ((pruning_[call.callee].parameters_needed >> index & 1U) != 0) grew |= need(arguments[index]);
    }
  }
  grew |= need(op.a);
  return need(op.b) || grew;
}

bool Slice::follow_data() {
  bool grew = false;
  for (auto block = static_cast<uint32_t>(blocks_.size()); block-- > 0;) {
    const std::span<const Op> all = ops(block);
    for (auto op = all.rbegin(); op != all.rend(); ++op) {
      uint8_t& kept = kept_[body_->index_of(*op)];
      if (kept == 0 && !follows_need(*op)) continue;
      kept = 1;
      blocks_[block].has_kept = true;
      grew |= need_operands(*op);
    }
  }
  return grew;
}

bool Slice::follow_control() {
  bool grew = false;
  for (uint32_t block = 0; block < blocks_.size(); ++block)
    blocks_[block].first_kept = blocks_[block].has_kept ? block : kNowhere;
  for (bool changed = true; changed;) {
    changed = false;
    for (auto block = static_cast<uint32_t>(blocks_.size()); block-- > 0;) {
      BlockState& state = blocks_[block];
      if (!state.is_live) continue;
      uint32_t first = state.edges.empty() ? kPlainReturn : kNowhere;
      bool differs = false;
      for (const jvm::BodyEdge& edge : state.edges) {
        const uint32_t after = blocks_[edge.block].first_kept;
        differs = differs || (after != kNowhere && first != kNowhere && after != first);
        if (after != kNowhere) first = after;
      }
      if (differs && !is_kept(ops(block).back())) {
        kept_[body_->index_of(ops(block).back())] = 1;
        grew = state.has_kept = true;
      }
      if (state.has_kept) first = block;
      changed = changed || (body_->has_loop && first != state.first_kept);
      state.first_kept = first;
    }
  }
  return grew;
}

std::vector<const Op*> Slice::message_texts(const Op& mark) const {
  constexpr std::size_t kMostTexts = 8;
  const StatementId id = pruning_.statements.calls()[mark.ref].statement;
  std::vector<const Op*> texts;
  if (!id || pruning_.statements[id].messages.size() < 2) return texts;
  const std::vector<Message>& messages = pruning_.statements[id].messages;
  for (const Op* op = &mark; op-- != body_->ops.data() && texts.size() < kMostTexts;) {
    if (op->kind != OpKind::kConstant || op->detail == 0 || registers_[op->result].definitions < 2) continue;
    const auto shows = [&](const Message& message) {
      return contains(message.text.str(), body_->constants[op->ref].text);
    };
    if (std::ranges::any_of(messages, shows)) texts.push_back(op);
  }
  return texts;
}

void Slice::add_needs(Needs& needs) const {
  uint32_t mask = 0;
  for (jvm::Register reg = 0; reg < std::min<uint16_t>(body_->parameter_count, 32); ++reg) {
    if (is_needed(reg)) mask |= 1U << reg;
  }
  needs.parameters.emplace_back(function_, mask);
  for (const Op& op : body_->ops) {
    if (!is_kept(op)) continue;
    if (op.kind == OpKind::kGet && !pruning_.calls.symbols()[jvm::SlotId(op.ref)].is_volatile)
      needs.slots.emplace_back(op.ref);
    if (op.kind == OpKind::kCall && enters(op))
      needs.callees.emplace_back(body_->calls[op.ref].callee, is_needed(op.result));
  }
}

}  // namespace logwright::logmap
