// A method's body, decoded on request. Positions are instruction indices, never byte offsets.
//
// Decoded code is well formed, so an interpreter needs no checks of its own: targets and locals
// are in range, control cannot run off the end, and on reachable paths the stack stays within
// [0, max_stack] and has one depth at each instruction. Types are not verified.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "jvm/opcode.h"
#include "jvm/program.h"

namespace logwright::jvm {

struct Instruction {
  Opcode op = Opcode::kNop;
  // The stack effect in slots; long and double take two. A shuffle pops all that it touches.
  std::uint8_t pushes = 0;
  std::uint16_t pops = 0;
  // kIconst, kLconst, kFconst, kDconst: the value. Loads, stores, kIinc, kRet: the local's slot.
  // Branches, kGoto, kJsr: the target. kSwitch: an index into Code::switches. kNewarray: the
  // element's type code. kLdc, fields, calls, kNew, casts, other arrays: the pool index.
  std::int32_t operand = 0;
  std::int16_t increment = 0;  // kIinc
  std::uint16_t line = 0;      // 0 without debug information

  std::uint32_t index() const { return static_cast<std::uint32_t>(operand); }
};

struct Switch {
  struct Case {
    std::int32_t key = 0;
    std::uint32_t target = 0;
  };
  std::vector<Case> cases;
  std::uint32_t default_target = 0;
};

// A row of the exception table. The first row that covers an instruction and fits wins.
struct Handler {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t target = 0;
  std::string_view type;  // an internal name; empty catches everything, as `finally` does

  bool covers(std::uint32_t at) const { return begin <= at && at < end; }
};

struct LocalVariable {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t slot = 0;
  std::string_view name;
  std::string_view type;
};

struct Code {
  std::vector<Instruction> instructions;  // empty for abstract, native and damaged methods
  std::vector<Switch> switches;
  std::vector<Handler> handlers;
  std::vector<LocalVariable> locals;  // empty without debug information
  std::uint16_t max_stack = 0;
  std::uint16_t max_locals = 0;
  bool damaged = false;

  std::uint32_t size() const { return static_cast<std::uint32_t>(instructions.size()); }
  const Instruction& operator[](std::uint32_t at) const { return instructions[at]; }
  // The variable that lives in `slot` just before instruction `at` runs, or null.
  const LocalVariable* local(std::uint32_t slot, std::uint32_t at) const;
  // Appends where control can go after `at`, exceptions aside: the next instruction first, then
  // the targets. kJsr goes to its subroutine, and kRet to just after each kJsr that calls it.
  void append_successors(std::uint32_t at, std::vector<std::uint32_t>& out) const;
};

// Never throws: malformed bytecode gives no instructions and sets `damaged`.
Code decode(const Program& program, MethodId method);

// What a shuffle (pop to swap) pushes, bottom first, as indices into the slots that it popped,
// also bottom first: `dup_x1` gives 1, 0, 1.
std::span<const std::uint8_t> shuffle_result(Opcode op);

}  // namespace logwright::jvm
