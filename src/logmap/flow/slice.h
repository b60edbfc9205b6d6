// The part of a function that its flow graph shows: a program slice (Weiser, 1984) for its statements, the
// calls that a walk goes into, and its ways out. A branch stays only if its sides lead to different parts.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "logmap/flow/pruning.h"

namespace logwright::logmap {

// What the slices of some functions ask of the others.
struct Needs {
  std::vector<std::pair<jvm::FunctionId, uint32_t>> parameters;
  std::vector<std::pair<jvm::FunctionId, bool>> callees;  // and whether the result is read
  std::vector<jvm::SlotId> slots;
};

// Scratch space for one thread.
class Slice {
 public:
  // Where control comes next, besides a block with something kept.
  static constexpr uint32_t kNowhere = UINT32_MAX;
  static constexpr uint32_t kPlainReturn = UINT32_MAX - 1;

  explicit Slice(const Pruning& pruning) : pruning_(pruning) {}

  void cut(jvm::FunctionId function);
  void add_needs(Needs& needs) const;

  bool is_live(uint32_t block) const { return blocks_[block].is_live; }
  // The first block with something kept that control comes to from the start of `block`.
  uint32_t first_kept(uint32_t block) const { return blocks_[block].first_kept; }
  // They end with a call that never returns, if there is one.
  std::span<const jvm::Op> ops(uint32_t block) const {
    return body_->ops_of(block).first(blocks_[block].op_count);
  }
  std::span<const jvm::BodyEdge> edges(uint32_t block) const { return blocks_[block].edges; }
  // Whether a handler can make a difference: one that only unlocks or closes, and rethrows, cannot.
  bool matters(const jvm::BodyHandler& handler) const {
    return handler.by_author || blocks_[handler.block].acts;
  }

  bool is_kept(const jvm::Op& op) const { return kept_[body_->index_of(op)] != 0; }
  bool is_needed(jvm::Register reg) const { return reg != jvm::kNoRegister && registers_[reg].is_needed; }
  // Null unless there is just one.
  const jvm::Op* definition(jvm::Register reg) const {
    return reg != jvm::kNoRegister && registers_[reg].definitions == 1 ? registers_[reg].definition : nullptr;
  }
  bool is_counter(jvm::Register reg) const { return reg != jvm::kNoRegister && registers_[reg].is_counter; }
  std::optional<int64_t> constant(jvm::Register reg) const;
  // Whether a walk goes into the call's callee, or starts it.
  bool enters(const jvm::Op& op) const;
  // The string constants, nearest first, that choose among the messages of the statement at `mark`.
  std::vector<const jvm::Op*> message_texts(const jvm::Op& mark) const;

 private:
  struct BlockState {
    bool is_live = false;
    bool acts = false;  // it leads to something other than a throw
    bool is_covered = false;
    bool has_kept = false;
    uint32_t op_count = 0;
    uint32_t first_kept = kNowhere;
    std::span<const jvm::BodyEdge> edges;
  };
  struct RegisterState {
    const jvm::Op* definition = nullptr;
    uint8_t definitions = 0;  // 2 stands for more
    bool is_counter = false;
    bool is_needed = false;
  };

  void find_acting_blocks();
  void visit_block(uint32_t block);
  bool is_essential(uint32_t block, const jvm::Op& op) const;
  bool follows_need(const jvm::Op& op) const;
  bool need_operands(const jvm::Op& op);
  bool need(jvm::Register reg);
  bool follow_data();
  bool follow_control();

  const Pruning& pruning_;
  jvm::FunctionId function_;
  const jvm::Body* body_ = nullptr;
  std::vector<BlockState> blocks_;
  std::vector<RegisterState> registers_;
  std::vector<uint8_t> kept_;
};

}  // namespace logwright::logmap
