#include "jvm/calls/lowering.h"

#include <algorithm>

#include "jvm/descriptor.h"

namespace logwright::jvm {
namespace {

// Whether a handler is one that javac writes for try-with-resources. Since JDK 11 those close and then call
// addSuppressed; before, one also kept the exception in a local and threw it on.
bool closes_resource(const Code& code, const ConstantPool& pool, uint32_t start) {
  constexpr uint32_t kLongest = 10;
  for (uint32_t at = start; at < std::min(code.size(), start + kLongest); ++at) {
    if (code[at].op == Opcode::kAthrow) return at == start + 4 && code[start + 2].op == Opcode::kAstore;
    if (!is_call(code[at].op)) continue;
    const std::string_view name = pool.member(code[at].index()).name;
    if (name != "close") return name == "addSuppressed" || name == "$closeResource";
  }
  return false;
}

}  // namespace

Body Lowering::lower(MethodId method, std::span<const Mark> marks) {
  const Program& program = symbols_.program();
  const Code code = decode(program, method);
  if (code.size() == 0) return {};
  const ControlFlow flow(code);
  method_ = method;
  class_ = program[method].owner;
  code_ = &code;
  flow_ = &flow;
  marks_ = marks;
  stages_.clear();
  switch_maps_.clear();
  switch_map_ = {};
  completed_ = kNoRegister;

  body_.ops.clear();
  body_.blocks.clear();
  body_.all_edges.clear();
  body_.all_handlers.clear();
  body_.calls.clear();
  body_.all_arguments.clear();
  body_.constants.clear();
  body_.has_loop = false;
  webs_.reset(flow, code.max_locals + code.max_stack);
  uint32_t slot = 0;
  if (!program[method].access.is_static()) webs_.add_parameter(slot++);
  for (const std::string_view type : parameter_types(program[method].descriptor)) {
    webs_.add_parameter(slot);
    slot += slots_of(type);
  }
  body_.parameter_count = static_cast<uint16_t>(webs_.size());

  body_.end_block();
  for (const uint32_t block : flow.reverse_postorder()) {
    block_ = block;
    lower_block();
    body_.end_block();
  }
  if (webs_.overflowed() || body_.all_arguments.size() > UINT16_MAX) return {};
  rename_registers();
  drop_unread();
  classify_throws();
  return body_;
}

void Lowering::lower_block() {
  const Block& block = (*flow_)[block_];
  at_ = block.begin;
  stack_.clear();
  created_.clear();
  add_handlers();
  if (block.throwers.empty()) {
    for (uint32_t depth = 0; depth < block.stack_depth; ++depth) {
      const uint32_t slot = code_->max_locals + depth;
      stack_.push_back({webs_.read(block_, slot), slot});
    }
  } else {
    TypeId caught;
    for (const Handler& handler : code_->handlers) {
      if (handler.target != block.begin) continue;
      const TypeId type = handler.type.empty() ? types_.throwable : types_.find(handler.type);
      for (caught = caught ? caught : type; caught && type && !types_.is_caught_by(type, caught);) {
        caught = types_[caught].super;
      }
    }
    push(define({.kind = OpKind::kCatch, .ref = (caught ? caught : types_.throwable).value}));
  }
  for (; at_ < block.last(); ++at_) lower_instruction((*code_)[at_]);
  lower_jump((*code_)[at_]);
  for (const uint32_t next : block.successors) body_.has_loop |= flow_->is_back_edge(block_, next);
}

void Lowering::add_handlers() {
  const ConstantPool& pool = symbols_.program()[class_].pool;
  for (const uint32_t index : (*flow_)[block_].handlers) {
    const Handler& handler = code_->handlers[index];
    const uint32_t target = flow_->block_of(handler.target);
    const TypeId type = handler.type.empty() ? types_.throwable : types_.find(handler.type);
    // A `finally` covers its own first instructions, which cannot throw.
    if (!type || (target == block_ && handler.type.empty())) continue;
    const bool generated =
        handler.type.empty() || (type == types_.throwable && closes_resource(*code_, pool, handler.target));
    body_.all_handlers.push_back({(*flow_)[target].order, type, !generated});
    body_.has_loop |= flow_->is_back_edge(block_, target);
  }
}

void Lowering::lower_instruction(const Instruction& instruction) {
  const Opcode op = instruction.op;
  const auto named_type = [&] { return symbols_.at<TypeId>(class_, instruction.index()); };
  if (is_load(op)) {
    stack_.push_back({webs_.read(block_, instruction.index()), instruction.index()});
    stack_.resize(stack_.size() + instruction.pushes - 1);
  } else if (is_store(op)) {
    store(instruction.index(), pop(instruction.pops));
  } else if (op == Opcode::kIinc) {
    store(instruction.index(), {add(webs_.read(block_, instruction.index()), instruction.increment)});
  } else if (is_shuffle(op)) {
    const Operands taken(stack_.end() - instruction.pops, stack_.end());
    stack_.resize(stack_.size() - taken.size());
    for (const uint8_t index : shuffle_result(op)) stack_.push_back(taken[index]);
  } else if (is_call(op)) {
    lower_call(instruction);
  } else if (op == Opcode::kInvokedynamic) {
    lower_dynamic(instruction);
  } else if (in_range(op, Opcode::kGetstatic, Opcode::kPutfield)) {
    lower_field(instruction);
  } else if (op == Opcode::kNew && named_type()) {
    add_first_use(named_type());
    push(define({.kind = OpKind::kNew, .ref = named_type().value}));
    created_.emplace_back(stack_.back().reg, named_type());
  } else if (op == Opcode::kCheckcast && named_type()) {
    add_risk(types_.class_cast);
    push(define({.kind = OpKind::kCast, .a = pop().reg, .ref = named_type().value}));
  } else if (op == Opcode::kInstanceof && named_type()) {
    push(define({.kind = OpKind::kInstanceOf, .a = pop().reg, .ref = named_type().value}));
  } else if (op == Opcode::kArraylength) {
    push(define({.kind = OpKind::kGet, .a = pop().reg, .ref = symbols_.length_slot.value}));
  } else if (in_range(op, Opcode::kIaload, Opcode::kSaload)) {
    const Item index = pop();
    const auto map = std::ranges::find(switch_maps_, pop().reg, &std::pair<Register, SlotId>::first);
    if (map != switch_maps_.end() && at_ + 1 < code_->size() && (*code_)[at_ + 1].op == Opcode::kSwitch) {
      switch_map_ = map->second;
      stack_.resize(stack_.size() + instruction.pushes, index);
      return;
    }
    add_risk(types_.array_index);
    push(unknown(op == Opcode::kAaload ? types_.object : TypeId()), instruction.pushes);
  } else {
    lower_arithmetic(instruction);
  }
}

void Lowering::lower_arithmetic(const Instruction& instruction) {
  const Opcode op = instruction.op;
  const int width = instruction.pushes;
  if (op == Opcode::kAconstNull || op == Opcode::kIconst || op == Opcode::kLconst) {
    push(constant(instruction.operand), width);
  } else if (op == Opcode::kFconst || op == Opcode::kDconst) {
    push(constant(value_of({.kind = Constant::Kind::kDouble, .real = 1.0 * instruction.operand})), width);
  } else if (op == Opcode::kLdc) {
    const Constant loaded = symbols_.program()[class_].pool.constant(instruction.index());
    push(loaded.kind == Constant::Kind::kOther ? unknown() : constant(value_of(loaded), loaded.text), width);
  } else if (op == Opcode::kI2l || op == Opcode::kL2i || op == Opcode::kF2d) {
    stack_.push_back(pop(instruction.pops));
    stack_.resize(stack_.size() + width - 1);
  } else if (in_range(op, Opcode::kIadd, Opcode::kDcmpg)) {
    const bool unary = in_range(op, Opcode::kIneg, Opcode::kDneg) || in_range(op, Opcode::kI2l, Opcode::kI2s);
    const Register b = unary ? kNoRegister : pop(instruction.pops / 2).reg;
    const Register a = pop(unary ? instruction.pops : instruction.pops - instruction.pops / 2).reg;
    const bool divides =
        op == Opcode::kIdiv || op == Opcode::kLdiv || op == Opcode::kIrem || op == Opcode::kLrem;
    const Op* divisor = last_if_sets(b);
    if (divides && (divisor == nullptr || divisor->kind != OpKind::kConstant)) add_risk(types_.arithmetic, b);
    push(define({.kind = OpKind::kCompute, .detail = static_cast<uint8_t>(op), .a = a, .b = b}), width);
  } else {
    stack_.resize(stack_.size() - instruction.pops);
    if (width > 0) push(unknown({}, true), width);
  }
}

void Lowering::lower_field(const Instruction& instruction) {
  const bool writes = instruction.op == Opcode::kPutstatic || instruction.op == Opcode::kPutfield;
  const bool is_static = instruction.op <= Opcode::kPutstatic;
  const Register value = writes ? pop(instruction.pops - (is_static ? 0 : 1)).reg : kNoRegister;
  const Item object = is_static ? Item() : pop();
  const SlotId id = symbols_.at<SlotId>(class_, instruction.index());
  if (!id) return writes ? void() : push(unknown(), instruction.pushes);
  if (!is_static) {
    add_dereference(object);
  } else if (symbols_[id].is_declared) {
    add_first_use(symbols_[id].owner);
  }
  if (writes) {
    emit({.kind = OpKind::kPut, .a = object.reg, .b = value, .ref = id.value});
    return;
  }
  push(define({.kind = OpKind::kGet, .a = object.reg, .ref = id.value}), instruction.pushes);
  if (symbols_[id].is_declared && symbols_[id].name.starts_with("$SwitchMap$")) {
    switch_maps_.emplace_back(stack_.back().reg, id);
  }
}

void Lowering::lower_jump(const Instruction& instruction) {
  const Opcode op = instruction.op;
  const Block& block = (*flow_)[block_];
  Op last;
  if (is_conditional(op) && block.successors.size() == 2) {
    const bool binary = in_range(op, Opcode::kIfIcmpeq, Opcode::kIfAcmpne);
    const Opcode first = op >= Opcode::kIfnull ? Opcode::kIfnull : Opcode::kIfeq;
    last = {.kind = OpKind::kBranch, .detail = static_cast<uint8_t>((uint8_t(op) - uint8_t(first)) % 6)};
    if (binary) last.b = pop().reg;
    last.a = pop().reg;
    const Op* compared = binary ? nullptr : last_if_sets(last.a);
    if (compared != nullptr && compared->kind == OpKind::kCompute &&
        in_range(static_cast<Opcode>(compared->detail), Opcode::kLcmp, Opcode::kDcmpg) &&
        !is_store((*code_)[at_ - 1].op) && !is_load((*code_)[at_ - 1].op)) {
      last.a = compared->a;
      last.b = compared->b;
    }
  } else if (op == Opcode::kSwitch) {
    last = {.kind = OpKind::kSwitch, .a = pop().reg};
    add_switch_edges(code_->switches[instruction.index()]);
  } else if (is_return(op)) {
    last = {.kind = OpKind::kReturn, .a = instruction.pops > 0 ? pop(instruction.pops).reg : kNoRegister};
  } else if (op == Opcode::kAthrow) {
    last = {.kind = OpKind::kThrow, .a = pop().reg};
  } else {
    lower_instruction(instruction);
  }
  if (!block.successors.empty()) save_stack();
  if (op == Opcode::kRet && block.successors.size() > 1) last = {.kind = OpKind::kSwitch, .a = unknown()};
  if (last.kind != OpKind::kNop) emit(last);
  if (op == Opcode::kSwitch) return;
  int32_t key = 0;
  for (const uint32_t next : block.successors) body_.all_edges.push_back({(*flow_)[next].order, key++});
}

// A switch on an enum goes through a table that a static initialiser fills with
// `table[Enum.CONSTANT.ordinal()] = key`. The edges get the ordinals back.
void Lowering::add_switch_edges(const Switch& table) {
  const Program& program = symbols_.program();
  const auto order_of = [&](uint32_t target) { return (*flow_)[flow_->block_of(target)].order; };
  if (const SlotId map = std::exchange(switch_map_, {})) {
    const ClassId holder = types_[symbols_[map].owner].loaded;
    const MethodId initializer = program.declared_method(holder, "<clinit>", "()V");
    const Code code = initializer ? decode(program, initializer) : Code();
    const auto read_at = [&](uint32_t at) {
      return code[at].op == Opcode::kGetstatic ? symbols_.at<SlotId>(holder, code[at].index()) : SlotId();
    };
    for (uint32_t at = 0; at + 3 < code.size(); ++at) {
      if (read_at(at) != map || !read_at(at + 1)) continue;
      const auto row = std::ranges::find(table.cases, code[at + 3].operand, &Switch::Case::key);
      const std::optional<int32_t> value = symbols_[read_at(at + 1)].constant;
      if (row == table.cases.end()) continue;
      body_.all_edges.push_back(
          {order_of(row->target), value ? *value - 1 : static_cast<int32_t>(UINT16_MAX - at)});
    }
  } else {
    for (const Switch::Case& row : table.cases) {
      if (row.target != table.default_target) body_.all_edges.push_back({order_of(row.target), row.key});
    }
  }
  body_.all_edges.push_back({order_of(table.default_target)});
}

void Lowering::store(uint32_t slot, Item item) {
  bool shared = item.slot != kNoSlot;
  for (Item& other : stack_) {
    if (other.slot == slot) other = {add(other.reg, 0)};
    shared = shared || other.reg == item.reg;
  }
  if (item.reg == kNoRegister) return;
  const Register reg = !shared && last_if_sets(item.reg) != nullptr ? item.reg : add(item.reg, 0);
  const auto created = std::ranges::find(created_, item.reg, &std::pair<Register, TypeId>::first);
  if (created != created_.end() && reg != item.reg) created_.emplace_back(reg, TypeId(created->second));
  webs_.write(block_, slot, reg);
}

void Lowering::save_stack() {
  while (!stack_.empty()) {
    const Item item = pop();
    const auto slot = static_cast<uint32_t>(code_->max_locals + stack_.size());
    if (item.slot != slot) store(slot, item);
  }
}

Op& Lowering::emit(Op op) {
  op.instruction = static_cast<uint16_t>(at_);
  op.line = (*code_)[at_].line;
  return body_.ops.emplace_back(op);
}

Register Lowering::define(Op op) {
  op.result = webs_.fresh();
  return emit(op).result;
}

Register Lowering::constant(int64_t value, std::string_view text) {
  body_.constants.push_back({value, text});
  return define({.kind = OpKind::kConstant,
                 .detail = text.data() != nullptr,
                 .ref = static_cast<uint32_t>(body_.constants.size() - 1)});
}

Register Lowering::add(Register value, int64_t addend) {
  if (addend == 0) return define({.kind = OpKind::kAdd, .a = value});
  body_.constants.push_back({addend});
  return define({.kind = OpKind::kAdd, .a = value, .ref = static_cast<uint32_t>(body_.constants.size() - 1)});
}

Register Lowering::unknown(TypeId type, bool not_null) {
  return define({.kind = OpKind::kUnknown, .detail = not_null, .ref = type.value});
}

void Lowering::push(Register reg, int width) {
  if (width == 0) return;
  stack_.push_back({reg});
  stack_.resize(stack_.size() + width - 1);
}

Lowering::Item Lowering::pop(int width) {
  if (width <= 0) return {};
  const Item item = stack_[stack_.size() - width];
  stack_.resize(stack_.size() - width);
  return item;
}

Op* Lowering::last_if_sets(Register reg) {
  const bool sets = body_.ops.size() > body_.blocks.back().first_op && body_.ops.back().result == reg;
  return sets && reg != kNoRegister ? &body_.ops.back() : nullptr;
}

}  // namespace logwright::jvm
