#pragma once

#include <cstdint>

namespace logwright::jvm {

// The instructions of JVMS 6, under their own numbers, with the short and wide spellings folded:
// `iload_0` and `wide iload` are kIload; `iconst_1`, `bipush` and `sipush` are kIconst; `ldc_w`
// and `ldc2_w` are kLdc; `goto_w` is kGoto; both switches are kSwitch.
// clang-format off
enum class Opcode : std::uint8_t {
  kNop = 0, kAconstNull = 1, kIconst = 2, kLconst = 9, kFconst = 11, kDconst = 14, kLdc = 18,
  kIload = 21, kLload = 22, kFload = 23, kDload = 24, kAload = 25, kIaload = 46, kLaload = 47,
  kFaload = 48, kDaload = 49, kAaload = 50, kBaload = 51, kCaload = 52, kSaload = 53,
  kIstore = 54, kLstore = 55, kFstore = 56, kDstore = 57, kAstore = 58, kIastore = 79,
  kLastore = 80, kFastore = 81, kDastore = 82, kAastore = 83, kBastore = 84, kCastore = 85,
  kSastore = 86, kPop = 87, kPop2 = 88, kDup = 89, kDupX1 = 90, kDupX2 = 91, kDup2 = 92,
  kDup2X1 = 93, kDup2X2 = 94, kSwap = 95, kIadd = 96, kLadd = 97, kFadd = 98, kDadd = 99,
  kIsub = 100, kLsub = 101, kFsub = 102, kDsub = 103, kImul = 104, kLmul = 105, kFmul = 106,
  kDmul = 107, kIdiv = 108, kLdiv = 109, kFdiv = 110, kDdiv = 111, kIrem = 112, kLrem = 113,
  kFrem = 114, kDrem = 115, kIneg = 116, kLneg = 117, kFneg = 118, kDneg = 119, kIshl = 120,
  kLshl = 121, kIshr = 122, kLshr = 123, kIushr = 124, kLushr = 125, kIand = 126, kLand = 127,
  kIor = 128, kLor = 129, kIxor = 130, kLxor = 131, kIinc = 132, kI2l = 133, kI2f = 134,
  kI2d = 135, kL2i = 136, kL2f = 137, kL2d = 138, kF2i = 139, kF2l = 140, kF2d = 141, kD2i = 142,
  kD2l = 143, kD2f = 144, kI2b = 145, kI2c = 146, kI2s = 147, kLcmp = 148, kFcmpl = 149,
  kFcmpg = 150, kDcmpl = 151, kDcmpg = 152, kIfeq = 153, kIfne = 154, kIflt = 155, kIfge = 156,
  kIfgt = 157, kIfle = 158, kIfIcmpeq = 159, kIfIcmpne = 160, kIfIcmplt = 161, kIfIcmpge = 162,
  kIfIcmpgt = 163, kIfIcmple = 164, kIfAcmpeq = 165, kIfAcmpne = 166, kGoto = 167, kJsr = 168,
  kRet = 169, kSwitch = 170, kIreturn = 172, kLreturn = 173, kFreturn = 174, kDreturn = 175,
  kAreturn = 176, kReturn = 177, kGetstatic = 178, kPutstatic = 179, kGetfield = 180,
  kPutfield = 181, kInvokevirtual = 182, kInvokespecial = 183, kInvokestatic = 184,
  kInvokeinterface = 185, kInvokedynamic = 186, kNew = 187, kNewarray = 188, kAnewarray = 189,
  kArraylength = 190, kAthrow = 191, kCheckcast = 192, kInstanceof = 193, kMonitorenter = 194,
  kMonitorexit = 195, kMultianewarray = 197, kIfnull = 198, kIfnonnull = 199,
};
// clang-format on

constexpr bool in_range(Opcode op, Opcode first, Opcode last) { return first <= op && op <= last; }

constexpr bool is_load(Opcode op) { return in_range(op, Opcode::kIload, Opcode::kAload); }
constexpr bool is_store(Opcode op) { return in_range(op, Opcode::kIstore, Opcode::kAstore); }
constexpr bool is_return(Opcode op) { return in_range(op, Opcode::kIreturn, Opcode::kReturn); }
// pop to swap: they move stack slots and compute nothing.
constexpr bool is_shuffle(Opcode op) { return in_range(op, Opcode::kPop, Opcode::kSwap); }
// The four calls that name a method; not invokedynamic.
constexpr bool is_call(Opcode op) { return in_range(op, Opcode::kInvokevirtual, Opcode::kInvokeinterface); }
constexpr bool is_conditional(Opcode op) {
  return in_range(op, Opcode::kIfeq, Opcode::kIfAcmpne) || in_range(op, Opcode::kIfnull, Opcode::kIfnonnull);
}
// Whether the operand is a local's slot.
constexpr bool names_local(Opcode op) {
  return is_load(op) || is_store(op) || op == Opcode::kIinc || op == Opcode::kRet;
}
// Whether the operand is an instruction to jump to.
constexpr bool names_target(Opcode op) {
  return is_conditional(op) || op == Opcode::kGoto || op == Opcode::kJsr;
}
// Whether the next instruction can run directly after this one.
constexpr bool falls_through(Opcode op) {
  return !in_range(op, Opcode::kGoto, Opcode::kReturn) && op != Opcode::kAthrow;
}

}  // namespace logwright::jvm
