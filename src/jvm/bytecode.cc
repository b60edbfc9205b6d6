#include "jvm/bytecode.h"

#include "jvm/descriptor.h"

namespace logwright::jvm {
namespace {

// The slots that opcodes 0 to 199 pop and push, one digit each, 50 to a row. Where that depends on
// the operand, read_operands() sets it.
constexpr std::string_view kPops =
    "00000000000000000000000000000000000000000000002222"
    "22221212111112222111122221111343433331212323422424"
    "24242424242424241212232323242424011122211122211142"
    "24411111122222222000111212100000000000111111110011";
constexpr std::string_view kPushes =
    "01111111122111221111212121111122221111222211111212"
    "11110000000000000000000000000000000000023445621212"
    "12121212121212121212121212121212021211212212111111"
    "11100000000000000010000000000000000001111011000100";

// The spellings that Opcode folds away.
constexpr int kIconst0 = 3;
constexpr int kBipush = 16;
constexpr int kSipush = 17;
constexpr int kLdcW = 19;
constexpr int kLdc2W = 20;
constexpr int kIload0 = 26;
constexpr int kAload3 = 45;
constexpr int kIstore0 = 59;
constexpr int kAstore3 = 78;
constexpr int kLookupswitch = 171;
constexpr int kWide = 196;
constexpr int kGotoW = 200;
constexpr int kJsrW = 201;

constexpr int number(Opcode op) { return static_cast<int>(op); }

class BytecodeReader {
 public:
  BytecodeReader(std::string_view bytecode, const ConstantPool& pool, Code& code)
      : cursor_(bytecode), pool_(pool), code_(code) {}

  std::vector<std::uint32_t> read() {
    std::vector<std::uint32_t> offsets;
    offsets.reserve(code_.instructions.capacity());
    while (!cursor_.at_end()) {
      start_ = static_cast<std::uint32_t>(cursor_.position());
      offsets.push_back(start_);
      code_.instructions.push_back(read_instruction());
    }
    return offsets;
  }

 private:
  static Instruction make(int opcode, std::int32_t operand = 0) {
    const auto at = static_cast<std::size_t>(opcode);
    if (at >= kPops.size()) {
      throw FormatError("unknown opcode");
    }
    return {.op = static_cast<Opcode>(opcode),
            .pushes = static_cast<std::uint8_t>(kPushes[at] - '0'),
            .pops = static_cast<std::uint16_t>(kPops[at] - '0'),
            .operand = operand};
  }

  std::int16_t s1() {
    return static_cast<std::int8_t>(cursor_.u1());
  }  // NOLINT(*-signed-char-misuse,cert-str34-c)
  std::int16_t s2() { return static_cast<std::int16_t>(cursor_.u2()); }
  std::int32_t s4() { return static_cast<std::int32_t>(cursor_.u4()); }
  std::uint32_t far_target() { return start_ + cursor_.u4(); }

  Instruction read_instruction() {
    const int opcode = cursor_.u1();
    if (opcode >= number(Opcode::kIconst) && opcode < kBipush) {
      return small_constant(opcode);
    }
    if (opcode >= kIload0 && opcode <= kAload3) {
      return make(number(Opcode::kIload) + ((opcode - kIload0) / 4), (opcode - kIload0) % 4);
    }
    if (opcode >= kIstore0 && opcode <= kAstore3) {
      return make(number(Opcode::kIstore) + ((opcode - kIstore0) / 4), (opcode - kIstore0) % 4);
    }
    switch (opcode) {
      case kBipush:
        return make(number(Opcode::kIconst), s1());
      case kSipush:
        return make(number(Opcode::kIconst), s2());
      case number(Opcode::kLdc):
        return make(opcode, cursor_.u1());
      case kLdcW:
      case kLdc2W: {
        Instruction load = make(opcode, cursor_.u2());
        load.op = Opcode::kLdc;
        return load;
      }
      case number(Opcode::kSwitch):
      case kLookupswitch:
        return make(number(Opcode::kSwitch), read_switch(opcode == kLookupswitch));
      case kGotoW:
      case kJsrW:
        return make(number(opcode == kGotoW ? Opcode::kGoto : Opcode::kJsr),
                    static_cast<std::int32_t>(far_target()));
      case kWide:
        return read_wide();
      default:
        return read_operands(make(opcode));
    }
  }

  static Instruction small_constant(int opcode) {
    for (const Opcode first : {Opcode::kDconst, Opcode::kFconst, Opcode::kLconst}) {
      if (opcode >= number(first)) {
        return make(number(first), opcode - number(first));
      }
    }
    return make(number(Opcode::kIconst), opcode - kIconst0);
  }

  Instruction read_wide() {
    Instruction instruction = make(cursor_.u1());
    instruction.operand = cursor_.u2();
    if (instruction.op == Opcode::kIinc) {
      instruction.increment = s2();
    } else if (!names_local(instruction.op)) {
      throw FormatError("wide on the wrong opcode");
    }
    return instruction;
  }

  std::int32_t read_switch(bool sparse) {
    cursor_.skip(3 - (start_ % 4));
    Switch table{.default_target = far_target()};
    if (sparse) {
      for (std::uint32_t count = cursor_.u4(); count > 0; --count) {
        table.cases.push_back({s4(), far_target()});
      }
    } else {
      const std::int64_t low = s4();
      const std::int64_t high = s4();
      for (std::int64_t key = low; key <= high; ++key) {
        table.cases.push_back({static_cast<std::int32_t>(key), far_target()});
      }
    }
    code_.switches.push_back(std::move(table));
    return static_cast<std::int32_t>(code_.switches.size() - 1);
  }

  Instruction read_operands(Instruction instruction) {
    const Opcode op = instruction.op;
    if (names_local(op) || op == Opcode::kNewarray) {
      instruction.operand = cursor_.u1();
      instruction.increment = op == Opcode::kIinc ? s1() : std::int16_t{0};
    } else if (names_target(op)) {
      instruction.operand = static_cast<std::int32_t>(start_) + s2();
    } else if (in_range(op, Opcode::kGetstatic, Opcode::kInvokedynamic)) {
      instruction.operand = cursor_.u2();
      cursor_.skip(op >= Opcode::kInvokeinterface ? 2 : 0);
      set_member_effect(instruction);
    } else if (op == Opcode::kMultianewarray) {
      instruction.operand = cursor_.u2();
      instruction.pops = cursor_.u1();
    } else if (op == Opcode::kNew || op == Opcode::kAnewarray || op == Opcode::kCheckcast ||
               op == Opcode::kInstanceof) {
      instruction.operand = cursor_.u2();
    }
    return instruction;
  }

  void set_member_effect(Instruction& instruction) const {
    const Opcode op = instruction.op;
    const std::string_view descriptor = pool_.member(instruction.index()).descriptor;
    const bool invokes = op >= Opcode::kInvokevirtual;
    if (descriptor.empty() || invokes != descriptor.starts_with('(')) {
      throw FormatError("an instruction refers to the wrong constant");
    }
    const bool writes = op == Opcode::kPutstatic || op == Opcode::kPutfield;
    const bool receiver =
        op == Opcode::kGetfield || op == Opcode::kPutfield || (is_call(op) && op != Opcode::kInvokestatic);
    const int value = slots_of(invokes ? return_type(descriptor) : descriptor);
    const int arguments = invokes ? parameter_slots(descriptor) : 0;
    instruction.pops = static_cast<std::uint16_t>((receiver ? 1 : 0) + (writes ? value : arguments));
    instruction.pushes = static_cast<std::uint8_t>(writes ? 0 : value);
  }

  ByteCursor cursor_;
  const ConstantPool& pool_;
  Code& code_;
  std::uint32_t start_ = 0;
};

}  // namespace

std::vector<std::uint32_t> read_bytecode(std::string_view bytecode, const ConstantPool& pool, Code& code) {
  code.instructions.reserve((bytecode.size() / 2) + 4);
  return BytecodeReader(bytecode, pool, code).read();
}

}  // namespace logwright::jvm
