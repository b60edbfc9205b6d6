#include <algorithm>

#include "jvm/calls/lowering.h"
#include "jvm/descriptor.h"

namespace logwright::jvm {
namespace {

bool is_stream(const Types& types, TypeId type) {
  return type && types[type].name.starts_with("java/util/stream/") && types[type].name.ends_with("Stream");
}

bool is_primitive(std::string_view type) { return type.size() == 1; }

}  // namespace

Lowering::Operands Lowering::pop_operands(std::string_view descriptor, bool has_receiver) {
  const ParameterTypes types = parameter_types(descriptor);
  Operands operands(types.size() + (has_receiver ? 1 : 0));
  for (std::size_t back = 1; back <= types.size(); ++back) {
    operands[operands.size() - back] = pop(slots_of(types[types.size() - back]));
  }
  if (has_receiver) operands.front() = pop();
  return operands;
}

void Lowering::lower_call(const Instruction& instruction) {
  const MethodRefId id = symbols_.at<MethodRefId>(class_, instruction.index());
  const auto mark = std::ranges::lower_bound(marks_, at_, {}, &Mark::instruction);
  const bool marked = mark != marks_.end() && mark->instruction == at_;
  if (!id || (marked && !mark->keeps_call)) {
    stack_.resize(stack_.size() - instruction.pops);
    const bool tagged = marked && mark->tag != Op::kNoRef;
    return push(tagged ? define({.kind = OpKind::kMark, .ref = mark->tag}) : unknown(), instruction.pushes);
  }
  const MethodRef& method = symbols_[id];
  const bool is_static = instruction.op == Opcode::kInvokestatic;
  const Operands operands = pop_operands(method.member.descriptor, !is_static);
  if (!is_static) add_dereference(operands.front());
  const std::size_t depth = stack_.size();
  if (lower_modelled(id, operands)) return stack_.resize(depth + instruction.pushes);

  Call call{.method = id};
  const Method* resolved = method.resolved ? &symbols_.program()[method.resolved] : nullptr;
  const bool bound = is_static || instruction.op == Opcode::kInvokespecial ||
                     (resolved != nullptr && (resolved->access.is_private() || resolved->access.is_final()));
  if (bound && resolved != nullptr && resolved->has_code()) {
    call.callee = FunctionId(method.resolved.value);
    if (is_static) add_first_use(TypeId(resolved->owner.value));
  } else {
    call.is_virtual = !bound && !types_[method.owner].instances.empty();
    call.leaves_program = !call.is_virtual;
  }

  const Register result = instruction.pushes > 0 ? webs_.fresh() : kNoRegister;
  add_callbacks(method, operands, result);
  const bool makes_exception =
      method.member.name == "<init>" && types_.is_subtype(method.owner, types_.throwable);
  const bool harmless =
      (method.model == Model::kSafe || method.model == Model::kCreates) && method.thrown.empty();
  if (call.leaves_program && harmless && !makes_exception) {
    if (result == kNoRegister) return;
    emit({.kind = OpKind::kUnknown,
          .detail = method.model == Model::kCreates,
          .result = result,
          .ref = method.result.value});
    return push(result, instruction.pushes);
  }
  if (method.model == Model::kChanges) emit({.kind = OpKind::kPut, .ref = symbols_.size_slot.value});
  if (marked) emit({.kind = OpKind::kMark, .ref = mark->tag});
  add_call(call, call.leaves_program && !makes_exception ? std::span<const Item>() : operands, result);
  if (resolved != nullptr || method.throws_anything) add_handed_over(method, operands);
  push(result, instruction.pushes);
}

void Lowering::lower_dynamic(const Instruction& instruction) {
  const MemberRef named = symbols_.program()[class_].pool.member(instruction.index());
  const Operands operands = pop_operands(named.descriptor, false);
  const LambdaId lambda = symbols_.at<LambdaId>(class_, instruction.index());
  const auto mark = std::ranges::lower_bound(marks_, at_, {}, &Mark::instruction);
  if (mark != marks_.end() && mark->instruction == at_ && mark->tag != Op::kNoRef) {
    emit({.kind = OpKind::kMark, .ref = mark->tag});
  } else if (lambda) {
    const Closure& closure = symbols_[lambda];
    const Register object = define({.kind = OpKind::kNew, .ref = closure.type.value});
    for (const SlotId slot : closure.captures) {
      emit({.kind = OpKind::kPut,
            .a = object,
            .b = operands[slot.value - closure.captures.first].reg,
            .ref = slot.value});
    }
    created_.emplace_back(object, closure.type);
    return push(object, instruction.pushes);
  }
  const std::string_view type = return_type(named.descriptor);
  push(unknown(types_.of_descriptor(type), !is_primitive(type)), instruction.pushes);
}

// Pushes the result, in one slot.
bool Lowering::lower_modelled(MethodRefId id, const Operands& operands) {
  const Register a = operands.empty() ? kNoRegister : operands[0].reg;
  const Register b = operands.size() < 2 ? kNoRegister : operands[1].reg;
  const auto test = [&](Register left, Compare compare, Register right) {
    return define({.kind = OpKind::kEquals, .detail = static_cast<uint8_t>(compare), .a = left, .b = right});
  };
  const auto size = [&] { return define({.kind = OpKind::kGet, .a = a, .ref = symbols_.size_slot.value}); };
  const auto result = [&]() -> Register {
    switch (symbols_[id].model) {
      case Model::kEquals:
        return test(a, Compare::kEqual, b);
      case Model::kWraps:
        return add(a, kWrapBase);
      case Model::kUnwraps:
        return add(a, -kWrapBase);
      case Model::kEmpty:
        return constant(kWrapBase);
      case Model::kIsPresent:
        return test(a, Compare::kNotEqual, constant(kWrapBase));
      case Model::kIsAbsent:
        return test(a, Compare::kEqual, constant(kWrapBase));
      case Model::kIsNull:
        return test(a, Compare::kEqual, kNoRegister);
      case Model::kIsNotNull:
        return test(a, Compare::kNotEqual, kNoRegister);
      case Model::kRequires:
        emit({.kind = OpKind::kRisk, .a = a, .ref = types_.null_pointer.value});
        return add(a, 0);
      case Model::kOrdinal:
        emit({.kind = OpKind::kRisk, .a = a});
        return add(a, -1);
      case Model::kTextHash:
        return add(a, -kTextBase);
      case Model::kTextEmpty:
        return test(a, Compare::kEqual, constant(kTextBase));
      case Model::kPure:
        return operands.size() > 2 ? kNoRegister
                                   : define({.kind = OpKind::kCompute, .a = a, .b = b, .ref = id.value});
      case Model::kSize:
        return size();
      case Model::kSizeIsZero:
        return test(size(), Compare::kEqual, kNoRegister);
      default:
        return kNoRegister;
    }
  }();
  if (result != kNoRegister) push(result);
  return result != kNoRegister;
}

void Lowering::add_call(Call call, std::span<const Item> arguments, Register result) {
  call.first_argument = static_cast<uint16_t>(body_.all_arguments.size());
  call.argument_count = static_cast<uint8_t>(std::min<std::size_t>(arguments.size(), UINT8_MAX));
  for (const Item& argument : arguments) body_.all_arguments.push_back(argument.reg);
  emit({.kind = OpKind::kCall, .result = result, .ref = static_cast<uint32_t>(body_.calls.size())});
  body_.calls.push_back(call);
}

// A stream's stages run element by element when it is consumed, so each call on it moves the earlier
// stages down to itself.
void Lowering::add_callbacks(const MethodRef& method, const Operands& operands, Register result) {
  const std::size_t first = body_.ops.size();
  const bool on_stream = is_stream(types_, method.owner) && !operands.empty();
  for (auto& [stream, index] : stages_) {
    if (!on_stream || stream != operands.front().reg) continue;
    emit(std::exchange(body_.ops[index], {}));
    stream = kNoRegister;
  }
  for (const auto& [operand, timing, callback] : method.callbacks) {
    if (operand >= operands.size()) continue;
    const bool on_optional = timing == Timing::kPresent || timing == Timing::kAbsent;
    Operands arguments{operands[operand]};
    if (timing == Timing::kPresent && method.member.owner == "java/util/Optional") {
      arguments.push_back({add(operands.front().reg, -kWrapBase)});
    }
    const bool is_ready = timing == Timing::kMaybe && operands.front().reg == completed_ &&
                          method.member.name.starts_with("then");
    add_call({.method = callback, .timing = is_ready ? Timing::kOnce : timing, .is_virtual = true},
             arguments);
    if (on_optional) body_.ops.back().a = operands.front().reg;
  }
  if (method.member.name == "completedFuture") completed_ = result;
  if (!on_stream || !is_stream(types_, method.result)) return;
  for (std::size_t index = first; index < body_.ops.size(); ++index) stages_.emplace_back(result, index);
}

// The call graph switches these calls on for the functions that it finds no other caller for.
void Lowering::add_handed_over(const MethodRef& method, const Operands& operands) {
  if (created_.empty()) return;
  const ParameterTypes declared = parameter_types(method.member.descriptor);
  for (std::size_t index = 0; index < declared.size(); ++index) {
    const std::size_t operand = operands.size() - declared.size() + index;
    const auto created =
        std::ranges::find(created_, operands[operand].reg, &std::pair<Register, TypeId>::first);
    if (created == created_.end()) continue;
    const LambdaId lambda = types_[created->second].lambda;
    const MethodRefId single =
        lambda ? symbols_[lambda].method : symbols_.single_method(types_.of_descriptor(declared[index]));
    if (!single || (!lambda && !types_[created->second].loaded)) continue;
    add_call({.method = single,
              .callee = symbols_.dispatch(created->second, single),
              .timing = Timing::kUndecided},
             std::span(&operands[operand], 1));
  }
}

void Lowering::add_first_use(TypeId type) {
  const Program& program = symbols_.program();
  if (!type || !types_[type].loaded || types_.is_subtype(TypeId(class_.value), type)) return;
  add_first_use(types_[type].super);
  const MethodId initializer = program.declared_method(types_[type].loaded, "<clinit>", "()V");
  if (!initializer) return;
  for (std::size_t index = body_.blocks.back().first_op; index < body_.ops.size(); ++index) {
    const Op& op = body_.ops[index];
    if (op.kind == OpKind::kCall && body_.calls[op.ref].callee.value == initializer.value) return;
  }
  add_call({.callee = FunctionId(initializer.value), .timing = Timing::kFirstUse}, {});
}

// The JVM's own exceptions count where the author catches them. Elsewhere, those of arrays and of division
// are as likely as an unchecked exception of a library.
void Lowering::add_risk(TypeId thrown, Register zero) {
  const auto handlers = std::span(body_.all_handlers).subspan(body_.blocks.back().first_handler);
  const bool awaited = std::ranges::any_of(handlers, [&](const BodyHandler& handler) {
    return handler.by_author && types_.is_subtype(thrown, handler.type);
  });
  if (awaited) {
    emit({.kind = OpKind::kRisk, .a = zero, .ref = thrown.value});
  } else if (thrown == types_.arithmetic || thrown == types_.array_index) {
    emit({.kind = OpKind::kRisk});
  }
}

void Lowering::add_dereference(Item object) {
  const bool is_this = object.slot == 0 && !symbols_.program()[method_].access.is_static();
  if (object.slot < code_->max_locals && !is_this) add_risk(types_.null_pointer, object.reg);
}

// The bridge reads the captured values and calls the body with them and its own arguments.
Body Lowering::lower_bridge(LambdaId lambda) const {
  const Closure& closure = symbols_[lambda];
  const MethodRef& target = symbols_[closure.body];
  const HandleKind kind = closure.source.body.kind;
  const ParameterTypes given = parameter_types(closure.source.method_descriptor);
  ParameterTypes wanted = parameter_types(target.member.descriptor);
  if (kind != HandleKind::kInvokeStatic && kind != HandleKind::kNewInvokeSpecial)
    wanted.insert(wanted.begin(), "L;");
  if (wanted.size() != closure.captures.size() + given.size() || wanted.size() >= UINT8_MAX) return {};

  Body body{.constants = {{kWrapBase}, {-kWrapBase}}};
  body.register_count = body.parameter_count = static_cast<uint16_t>(given.size() + 1);
  body.end_block();
  const auto set = [&](Op op) {
    op.result = body.register_count++;
    return body.ops.emplace_back(op).result;
  };
  const auto adapt = [&](Register value, std::string_view from, std::string_view to) {
    if (is_primitive(from) == is_primitive(to)) return value;
    return set({.kind = OpKind::kAdd, .a = value, .ref = is_primitive(from) ? 0U : 1U});
  };
  const bool constructs = kind == HandleKind::kNewInvokeSpecial;
  if (constructs) body.all_arguments.push_back(set({.kind = OpKind::kNew, .ref = target.owner.value}));
  for (const SlotId slot : closure.captures) {
    body.all_arguments.push_back(set({.kind = OpKind::kGet, .a = 0, .ref = slot.value}));
  }
  for (std::size_t index = 0; index < given.size(); ++index) {
    body.all_arguments.push_back(
        adapt(static_cast<Register>(index + 1), given[index], wanted[closure.captures.size() + index]));
  }
  Call call{.method = closure.body, .argument_count = static_cast<uint8_t>(body.all_arguments.size())};
  const Method* resolved = target.resolved ? &symbols_.program()[target.resolved] : nullptr;
  call.is_virtual = (kind == HandleKind::kInvokeVirtual || kind == HandleKind::kInvokeInterface) &&
                    (resolved == nullptr || !resolved->access.is_private());
  if (!call.is_virtual && resolved != nullptr && resolved->has_code())
    call.callee = FunctionId(target.resolved.value);
  call.leaves_program = !call.is_virtual && !call.callee;
  body.calls.push_back(call);
  const Register result = set({.kind = OpKind::kCall, .ref = 0});
  const Register returned = constructs ? body.all_arguments.front()
                                       : adapt(result, return_type(target.member.descriptor),
                                               return_type(closure.source.method_descriptor));
  body.ops.push_back({.kind = OpKind::kReturn, .a = returned});
  body.end_block();
  return body;
}

}  // namespace logwright::jvm
