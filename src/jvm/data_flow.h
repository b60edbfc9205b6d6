// Where each operand of a method comes from. Stack operands are worked out once, by running each block;
// the definitions that reach a load are searched for on request, so no fixpoint is needed.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "jvm/code.h"
#include "jvm/control_flow.h"

namespace logwright::jvm {

struct Value {
  enum class Kind : std::uint8_t {
    kUnknown,
    kResult,     // of instruction `index`
    kParameter,  // in local `slot` when the method starts
    kMerge,      // in stack `slot` on entry to block `index`, whose predecessors disagree
    kCaught,     // the exception on entry to block `index`
  };
  Kind kind = Kind::kUnknown;
  std::uint16_t slot = 0;
  std::uint32_t index = 0;

  static Value result(std::uint32_t at) { return {Kind::kResult, 0, at}; }
  static Value parameter(std::uint32_t slot) { return {Kind::kParameter, static_cast<std::uint16_t>(slot)}; }
  friend bool operator==(Value, Value) = default;
};

using Values = absl::InlinedVector<Value, 4>;

// The edges between blocks that a caller's arguments rule out.
class DeadEdges {
 public:
  void kill_block(std::uint32_t block);
  void kill_edge(std::uint32_t from, std::uint32_t to) { edges_.emplace_back(from, to); }
  bool is_dead(std::uint32_t block) const { return block < blocks_.size() && blocks_[block]; }
  bool is_dead(std::uint32_t from, std::uint32_t to) const;

 private:
  std::vector<bool> blocks_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges_;
};

class DataFlow {
 public:
  DataFlow(const Program& program, MethodId method, Code code);

  const Code& code() const { return code_; }
  const ControlFlow& flow() const { return flow_; }
  bool is_reachable(std::uint32_t at) const { return flow_[flow_.block_of(at)].reachable(); }

  // What instruction `at` finds in the `slot`-th of the stack slots that it pops, counted from the bottom.
  // Shuffles are seen through.
  Value operand(std::uint32_t at, std::uint32_t slot) const;
  // Whether a local is given a value in more than one place, counting a parameter's own.
  bool is_reassigned(std::uint32_t slot) const;
  // The values that `value` may be a copy of, behind loads, casts and merges. A `kIinc` is a result.
  Values sources(Value value, const DeadEdges& dead) const;

 private:
  void run_block(std::uint32_t index);
  std::vector<Value> entry_stack(std::uint32_t index) const;
  std::span<const std::pair<std::uint32_t, std::uint32_t>> stores_of(std::uint32_t slot) const;
  Value stored_by(std::uint32_t at) const;
  void add_definitions(std::uint32_t load, const DeadEdges& dead, Values& out) const;

  Code code_;
  ControlFlow flow_;
  std::uint32_t parameter_slots_;
  std::vector<std::uint32_t> first_operand_;
  std::vector<Value> operands_;
  std::vector<std::vector<Value>> exit_stacks_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> stores_;  // slot and instruction, sorted
};

}  // namespace logwright::jvm
