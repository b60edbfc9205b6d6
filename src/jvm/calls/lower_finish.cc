#include <algorithm>

#include "jvm/calls/lowering.h"
#include "jvm/descriptor.h"

namespace logwright::jvm {
namespace {

bool has_effect(OpKind kind) { return kind == OpKind::kPut || kind >= OpKind::kCatch; }

}  // namespace

void Lowering::rename_registers() {
  webs_.merge();
  for (Op& op : body_.ops) {
    for (Register* reg : {&op.result, &op.a, &op.b}) *reg = webs_.find(*reg);
  }
  for (Register& reg : body_.all_arguments) reg = webs_.find(reg);
}

// Also numbers the registers that are left, and drops the constants that are not.
void Lowering::drop_unread() {
  std::vector<Register> names(webs_.size(), kNoRegister);
  Register count = 0;
  const auto read = [&](Register reg) {
    if (reg != kNoRegister && names[reg] == kNoRegister) names[reg] = count++;
  };
  const auto stays = [&](const Op& op) {
    return has_effect(op.kind) || (op.result != kNoRegister && names[op.result] != kNoRegister);
  };
  for (Register reg = 0; reg < body_.parameter_count; ++reg) read(reg);
  for (const Register reg : body_.all_arguments) read(reg);
  if (std::ranges::any_of(marks_, &Mark::keeps_texts)) {
    for (const Op& op : body_.ops) {
      if (op.kind == OpKind::kConstant && op.detail != 0) read(op.result);
    }
  }
  Register before = 0;
  do {
    before = count;
    for (auto op = body_.ops.rbegin(); op != body_.ops.rend(); ++op) {
      if (!stays(*op)) continue;
      read(op->a);
      read(op->b);
    }
  } while (body_.has_loop && before != count);

  const auto rename = [&](Register& reg) { reg = reg == kNoRegister ? reg : names[reg]; };
  uint32_t kept = 0;
  uint32_t constants = 0;
  uint32_t index = 0;
  for (BodyBlock& block : body_.blocks) {
    for (; index < block.first_op; ++index) {
      Op op = body_.ops[index];
      if (!stays(op)) continue;
      for (Register* reg : {&op.result, &op.a, &op.b}) rename(*reg);
      if ((op.kind == OpKind::kConstant || op.kind == OpKind::kAdd) && op.ref != Op::kNoRef) {
        body_.constants[constants] = body_.constants[op.ref];
        op.ref = constants++;
      }
      body_.ops[kept++] = op;
    }
    block.first_op = kept;
  }
  body_.ops.resize(kept);
  body_.constants.resize(constants);
  for (Register& reg : body_.all_arguments) rename(reg);
  body_.register_count = count;
}

void Lowering::classify_throws() {
  const Method& method = symbols_.program()[method_];
  const auto declared_type = [&](const auto& self, Register reg, int depth) -> TypeId {
    TypeId joined;
    const auto join = [&](TypeId type) {
      if (!type || type == types_.object) return;
      for (joined = joined ? joined : type; !types_.is_caught_by(type, joined);) {
        joined = types_[joined].super ? types_[joined].super : types_.throwable;
      }
    };
    if (reg < body_.parameter_count) {
      const int index = reg - (method.access.is_static() ? 0 : 1);
      join(index < 0 ? TypeId(class_.value)
                     : types_.of_descriptor(parameter_types(method.descriptor)[index]));
    }
    for (const Op& op : body_.ops) {
      if (op.result != reg || reg == kNoRegister) continue;
      if (op.kind == OpKind::kAdd) {
        if (depth < 3) join(self(self, op.a, depth + 1));
      } else if (op.kind == OpKind::kGet) {
        join(symbols_[SlotId(op.ref)].type);
      } else if (op.kind == OpKind::kCall) {
        join(symbols_[body_.calls[op.ref].method].result);
      } else if (op.kind == OpKind::kNew || op.kind == OpKind::kCast || op.kind == OpKind::kCatch ||
                 op.kind == OpKind::kUnknown) {
        join(TypeId(op.ref));
      }
    }
    return joined;
  };
  for (Op& op : body_.ops) {
    if (op.kind != OpKind::kThrow) continue;
    const Op* source = body_.source_of(op.a);
    ThrowKind kind = ThrowKind::kSubtype;
    if (source != nullptr && source->kind == OpKind::kNew) {
      kind = ThrowKind::kExact;
      op.ref = source->ref;
    } else if (source != nullptr && source->kind == OpKind::kCatch) {
      kind = ThrowKind::kAgain;
      op.ref = body_.block_of(*source);
    } else {
      const TypeId type = declared_type(declared_type, op.a, 0);
      op.ref = (type ? type : types_.throwable).value;
    }
    op.detail = static_cast<uint8_t>(kind);
  }
}

}  // namespace logwright::jvm
