// A method in the form that the flow analyses read: operations on registers in place of a stack, with only
// what can matter to calls and conditions. A register is a web, the definitions of a local that share a use.
//
// Every value is one integer. Null is 0, an enum constant is its ordinal plus one, a string is its hash plus
// kTextBase, and a box or an Optional is its content plus kWrapBase. So one kind of comparison serves all.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "jvm/calls/symbols.h"

namespace logwright::jvm {

using Register = uint16_t;
inline constexpr Register kNoRegister = UINT16_MAX;

inline constexpr int64_t kTextBase = int64_t{1} << 32;
inline constexpr int64_t kWrapBase = int64_t{1} << 40;
// Constants are clamped to this, so that adding two values cannot overflow.
inline constexpr int64_t kLargestValue = int64_t{1} << 60;

// Each is next to its negation.
enum class Compare : uint8_t { kEqual, kNotEqual, kLess, kGreaterOrEqual, kGreater, kLessOrEqual };
constexpr Compare negation(Compare compare) {
  return static_cast<Compare>(static_cast<uint8_t>(compare) ^ 1U);
}

constexpr bool holds(int64_t left, Compare compare, int64_t right) {
  // For each comparison, three bits: whether it holds for less, equal and greater.
  constexpr uint32_t kTruth = 0b011'100'110'001'101'010;
  return (kTruth >> (3 * static_cast<int>(compare) + (left >= right ? 1 : 0) + (left > right ? 1 : 0)) &
          1U) != 0;
}

enum class OpKind : uint8_t {
  kNop,
  kConstant,    // result = Body::constants[ref]; `detail` is 1 for a string or a class
  kUnknown,     // result = some value of type `ref`; `detail` is 1 if it is not null
  kAdd,         // result = a + Body::constants[ref], or just a
  kCompute,     // result = a pure function of a and b: the Opcode `detail`, or else the MethodRefId `ref`
  kEquals,      // result = a `detail` b, for a Compare
  kInstanceOf,  // result = whether a is of type `ref`
  kCast,        // result = a, which is of type `ref`
  kNew,         // result = a new instance of `ref`
  kGet,         // result = slot `ref` of a; a static one has no a
  kPut,         // slot `ref` of a = b; without b it changes somewhere, to something
  kCatch,       // result = the exception in flight, which is of type `ref`
  kCall,        // Body::calls[ref]; a is the Optional that decides whether it runs
  kMark,        // an instruction that the client asked to see, with its tag in `ref`
  kRisk,    // may throw `ref`, or something unchecked. With a: exactly if a is 0, which it otherwise is not
  kBranch,  // to the second edge if a `detail` b, else to the first; a missing b is 0
  kSwitch,  // to the edge whose key is a, else to the last
  kReturn,  // a, if there is one
  kThrow,   // a; `detail` is a ThrowKind
};

enum class ThrowKind : uint8_t {
  kExact,    // an instance of exactly `ref`
  kSubtype,  // of `ref` or a subtype
  kAgain,    // what the handler in block `ref` caught
};

struct Op {
  static constexpr uint32_t kNoRef = UINT32_MAX;

  OpKind kind = OpKind::kNop;
  uint8_t detail = 0;
  Register result = kNoRegister;
  Register a = kNoRegister;
  Register b = kNoRegister;
  uint32_t ref = kNoRef;
  uint16_t instruction = 0;
  uint16_t line = 0;
};

struct Call {
  MethodRefId method;
  FunctionId callee;  // none if it runs no code of the program
  uint16_t first_argument = 0;
  uint8_t argument_count = 0;  // with the receiver; those at the end may be left out, and are unknown
  Timing timing = Timing::kDirect;
  bool is_virtual = false;
  bool leaves_program = false;  // it may run a library's code in place of the callee
  bool is_open = false;         // the receiver could be too many things to list, so `callee` lacks some
};

struct BodyConstant {
  int64_t value = 0;
  std::string_view text;  // of a string, in modified UTF-8
};

struct BodyEdge {
  uint32_t block = 0;
  int32_t key = 0;
};

struct BodyHandler {
  uint32_t block = 0;
  TypeId type;
  bool by_author = false;  // a `catch` in the source, not the compiler's work
};

// Its parts end where those of the next block begin.
struct BodyBlock {
  uint32_t first_op = 0;
  uint32_t first_edge = 0;
  uint32_t first_handler = 0;
};

struct Body {
  std::vector<Op> ops;
  std::vector<BodyBlock> blocks;  // in reverse postorder, and one more that marks the end
  std::vector<BodyEdge> all_edges;
  std::vector<BodyHandler> all_handlers;
  std::vector<Call> calls;
  std::vector<Register> all_arguments;
  std::vector<BodyConstant> constants;
  uint16_t parameter_count = 0;  // with the receiver; they are the first registers
  uint16_t register_count = 0;
  bool has_loop = false;

  bool empty() const { return blocks.empty(); }
  uint32_t block_count() const { return empty() ? 0 : static_cast<uint32_t>(blocks.size() - 1); }
  std::span<const Op> ops_of(uint32_t block) const {
    return {ops.data() + blocks[block].first_op, ops.data() + blocks[block + 1].first_op};
  }
  std::span<const BodyEdge> edges(uint32_t block) const {
    return {all_edges.data() + blocks[block].first_edge, all_edges.data() + blocks[block + 1].first_edge};
  }
  // In the order in which they are tried.
  std::span<const BodyHandler> handlers(uint32_t block) const {
    return {all_handlers.data() + blocks[block].first_handler,
            all_handlers.data() + blocks[block + 1].first_handler};
  }
  std::span<const Register> arguments(const Call& call) const {
    return {all_arguments.data() + call.first_argument, call.argument_count};
  }
  uint32_t index_of(const Op& op) const { return static_cast<uint32_t>(&op - ops.data()); }
  uint32_t block_of(const Op& op) const;
  // The one operation that sets `reg`, seen through plain copies. Null if there is none, or more than one.
  const Op* source_of(Register reg) const;
  void end_block() {
    blocks.push_back({static_cast<uint32_t>(ops.size()), static_cast<uint32_t>(all_edges.size()),
                      static_cast<uint32_t>(all_handlers.size())});
  }
};

// The value that stands for a constant of the pool. Floating-point numbers keep their order.
int64_t value_of(const Constant& constant);

}  // namespace logwright::jvm
