#include <algorithm>

#include "base/text.h"
#include "jvm/descriptor.h"
#include "logmap/flow/graph_builder.h"

namespace logwright::logmap {
namespace {

using jvm::kNoRegister;
using jvm::Op;
using jvm::OpKind;

// The value of a static field when its class has been initialised, if that is a constant.
std::optional<int64_t> starting_value(const jvm::CallGraph& calls, jvm::SlotId id) {
  const jvm::Program& program = calls.program();
  const jvm::MethodId initializer =
      program.declared_method(program[jvm::FieldId(id.value)].owner, "<clinit>", "()V");
  std::optional<int64_t> value = value_of(program.constant_value(jvm::FieldId(id.value)));
  if (!initializer) return value;
  const jvm::Body& body = calls.body(jvm::FunctionId(initializer.value));
  bool plain = true;  // nothing so far has branched
  for (const Op& op : body.ops) {
    plain = plain && op.kind != OpKind::kBranch && op.kind != OpKind::kSwitch && op.kind != OpKind::kCatch;
    if (op.kind != OpKind::kPut || op.ref != id.value) continue;
    const Op& before = &op == body.ops.data() ? op : *(&op - 1);
    value.reset();
    if (plain && before.kind == OpKind::kConstant && before.result == op.b)
      value = body.constants[before.ref].value;
  }
  return value;
}

jvm::Range computed_range(const jvm::CallGraph& calls, const Op& op) {
  if (op.ref == Op::kNoRef) return {};
  const jvm::MemberRef& method = calls.symbols()[jvm::MethodRefId(op.ref)].member;
  if (method.name == "length" || method.name == "abs") return {.low = 0};
  return method.name == "trim" ? jvm::kNotNull : range_of(calls.types(), jvm::return_type(method.descriptor));
}

}  // namespace

jvm::Register GraphBuilder::name(jvm::Register reg) {
  if (names_[reg] == kNoRegister && graph_.register_count < kNoRegister - 1)
    names_[reg] = graph_.register_count++;
  return names_[reg] == kNoRegister ? kHurryRegister : names_[reg];
}

Operand GraphBuilder::operand(jvm::Register reg) {
  if (const std::optional<int64_t> value = slice_.constant(reg)) return {.offset = *value};
  return {slice_.is_needed(reg) ? name(reg) : kNoRegister};
}

void GraphBuilder::add_parameters() {
  const jvm::ParameterTypes types = jvm::parameter_types(calls_.descriptor(graph_.function));
  const int first = calls_.has_receiver(graph_.function) ? 1 : 0;
  for (int index = 0; index < std::min<int>(body_->parameter_count, UINT8_MAX); ++index) {
    if (!slice_.is_needed(index)) continue;
    const jvm::Range range = index < first ? jvm::kNotNull : range_of(calls_.types(), types[index - first]);
    graph_.parameters.push_back({static_cast<uint8_t>(index), name(index), range});
  }
}

void GraphBuilder::add_unknown(jvm::Register result, jvm::Range range) {
  graph_.all_steps.push_back({.kind = StepKind::kUnknown, .result = result, .range = range});
}

void GraphBuilder::add_not_null(jvm::Register reg) {
  const bool is_this = reg == 0 && calls_.has_receiver(graph_.function);
  if (is_this || !slice_.is_needed(reg) || std::ranges::find(dereferenced_, reg) != dereferenced_.end())
    return;
  if (const Op* source = slice_.definition(reg); source != nullptr && source->kind == OpKind::kNew) return;
  flush_gathered();
  dereferenced_.push_back(reg);
  graph_.all_steps.push_back({.kind = StepKind::kNotNull, .a = operand(reg)});
}

void GraphBuilder::add_value(const Op& op) {
  if (op.kind == OpKind::kGet) return add_get(op);
  Step step{.detail = op.detail, .ref = op.ref};
  if (op.a != kNoRegister) step.a = operand(op.a);
  if (op.b != kNoRegister) step.b = operand(op.b);
  switch (op.kind) {
    case OpKind::kConstant:
    case OpKind::kAdd:
      if (op.ref != Op::kNoRef) step.a.offset += body_->constants[op.ref].value;
      if (op.kind == OpKind::kAdd && op.a == kNoRegister) step.a.reg = kNoRegister;
      break;
    case OpKind::kCatch:
      step.a.reg = kCaughtRegister;
      break;
    case OpKind::kCompute:
      step.kind = StepKind::kCompute;
      step.range = computed_range(calls_, op);
      break;
    case OpKind::kEquals:
      step.kind = StepKind::kEquals;
      break;
    case OpKind::kInstanceOf:
      step.kind = StepKind::kInstanceOf;
      break;
    case OpKind::kCast:
      step.kind = StepKind::kCast;
      break;
    case OpKind::kNew:
      step.kind = StepKind::kNew;
      break;
    case OpKind::kPut:
      flush_gathered();
      add_not_null(op.a);
      step.kind = StepKind::kPut;
      break;
    default:
      step.kind = StepKind::kUnknown;
      if (op.detail != 0) step.range = jvm::kNotNull;
  }
  // An exception that was gathered leaves the function, so it cannot see the registers.
  if (op.result != kNoRegister) step.result = name(op.result);
  std::erase(dereferenced_, op.result);
  graph_.all_steps.push_back(step);
}

void GraphBuilder::add_get(const Op& op) {
  const jvm::SlotId id(op.ref);
  const jvm::Slot& slot = calls_.symbols()[id];
  std::erase(dereferenced_, op.result);
  if (slot.constant) {
    graph_.all_steps.push_back({.result = name(op.result), .a = {.offset = *slot.constant}});
    return;
  }
  const bool is_count = id == calls_.symbols().length_slot || id == calls_.symbols().size_slot;
  const jvm::Range range = is_count ? jvm::Range{.low = 0} : range_of(calls_.types(), slot.descriptor);
  if (slot.is_volatile) return add_unknown(name(op.result), range);

  flush_writes();
  add_not_null(op.a);
  const bool is_static = op.a == kNoRegister;
  std::optional<int64_t> start;
  if (slot.is_declared && slot.owner)
    start = !is_static ? 0 : slot.is_static ? starting_value(calls_, id) : std::nullopt;
  const auto use = static_cast<uint8_t>((slot.is_final ? kFinalSlot : 0) | (is_static ? kStaticSlot : 0) |
                                        (start ? kSlotStartsKnown : 0));
  graph_.all_steps.push_back({.kind = StepKind::kGet,
                              .detail = use,
                              .result = name(op.result),
                              .ref = op.ref,
                              .a = is_static ? Operand() : operand(op.a),
                              .b = {.offset = start.value_or(0)},
                              .range = range});
}

// A message fits the longest of a register's texts that it shows.
void GraphBuilder::add_message_hints(Node& node, const Op& mark) {
  const std::vector<const Op*> texts = slice_.message_texts(mark);
  node.arguments = {static_cast<uint32_t>(graph_.all_arguments.size()), static_cast<uint32_t>(texts.size())};
  node.cases = {static_cast<uint32_t>(graph_.all_cases.size()), static_cast<uint32_t>(texts.size())};
  for (const Op* text : texts) {
    const jvm::BodyConstant& constant = body_->constants[text->ref];
    const std::vector<Message>& messages = pruning_.statements[node.statement].messages;
    uint32_t fitting = 0;
    for (uint32_t index = 0; index < std::min<std::size_t>(messages.size(), 32); ++index) {
      const std::string shown = messages[index].text.str();
      const auto is_better = [&](const Op* rival) {
        const std::string_view other = body_->constants[rival->ref].text;
        return rival->result == text->result && other.size() > constant.text.size() &&
               contains(shown, other) && contains(other, constant.text);
      };
      if (contains(shown, constant.text) && std::ranges::none_of(texts, is_better)) fitting |= 1U << index;
    }
    graph_.all_arguments.push_back(operand(text->result));
    graph_.all_cases.push_back({constant.value, fitting});
  }
}

}  // namespace logwright::logmap
