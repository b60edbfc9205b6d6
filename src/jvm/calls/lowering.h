// Turns bytecode into a Body. lowering.cc follows the stack, lower_calls.cc spells out what calls do, and
// lower_finish.cc drops what nothing reads.
#pragma once

#include <absl/container/inlined_vector.h>

#include <span>
#include <vector>

#include "jvm/calls/body.h"
#include "jvm/calls/webs.h"
#include "jvm/code.h"

namespace logwright::jvm {

// A call that the client knows better than the analysis does.
struct Mark {
  uint32_t instruction = 0;
  uint32_t tag = Op::kNoRef;  // with one, the call leaves a kMark
  bool keeps_call = false;    // the call follows its kMark; otherwise it is taken to do nothing else
  bool keeps_texts = false;   // the method's string constants stay, though nothing reads them
};

// Scratch space for one thread.
class Lowering {
 public:
  explicit Lowering(const Symbols& symbols) : symbols_(symbols), types_(symbols.types()) {}

  // `marks` are ordered by instruction. The result is empty if the method has no usable code.
  Body lower(MethodId method, std::span<const Mark> marks);
  Body lower_bridge(LambdaId lambda) const;

 private:
  static constexpr uint32_t kNoSlot = UINT32_MAX;
  struct Item {
    Register reg = kNoRegister;  // none in the upper half of a long or a double
    uint32_t slot = kNoSlot;     // the local that still holds it
  };
  using Operands = absl::InlinedVector<Item, 8>;

  void lower_block();
  void lower_instruction(const Instruction& instruction);
  void lower_arithmetic(const Instruction& instruction);
  void lower_field(const Instruction& instruction);
  void lower_jump(const Instruction& instruction);
  void add_switch_edges(const Switch& table);
  void add_handlers();
  void store(uint32_t slot, Item item);
  void save_stack();

  void lower_call(const Instruction& instruction);
  void lower_dynamic(const Instruction& instruction);
  bool lower_modelled(MethodRefId id, const Operands& operands);
  void add_callbacks(const MethodRef& method, const Operands& operands, Register result);
  void add_handed_over(const MethodRef& method, const Operands& operands);
  void add_first_use(TypeId type);
  void add_call(Call call, std::span<const Item> arguments, Register result = kNoRegister);
  void add_risk(TypeId thrown, Register zero = kNoRegister);
  void add_dereference(Item object);
  Operands pop_operands(std::string_view descriptor, bool has_receiver);

  void rename_registers();
  void drop_unread();
  void classify_throws();

  Op& emit(Op op);
  Register define(Op op);
  Register constant(int64_t value, std::string_view text = {});
  Register add(Register value, int64_t addend);
  Register unknown(TypeId type = {}, bool not_null = false);
  void push(Register reg, int width = 1);
  Item pop(int width = 1);
  // The operation just emitted in this block, if it sets `reg`.
  Op* last_if_sets(Register reg);

  const Symbols& symbols_;
  const Types& types_;
  MethodId method_;
  ClassId class_;
  const Code* code_ = nullptr;
  const ControlFlow* flow_ = nullptr;
  std::span<const Mark> marks_;
  uint32_t block_ = 0;
  uint32_t at_ = 0;
  Body body_;
  Webs webs_;
  std::vector<Item> stack_;
  std::vector<std::pair<Register, TypeId>> created_;      // in this block
  std::vector<std::pair<Register, uint32_t>> stages_;     // a stream, and an op that runs when it is consumed
  std::vector<std::pair<Register, SlotId>> switch_maps_;  // javac's tables from ordinals to cases
  SlotId switch_map_;
  Register completed_ = kNoRegister;  // the result of the last completedFuture()
};

}  // namespace logwright::jvm
