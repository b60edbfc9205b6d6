// Names the values of a method's locals while its blocks are lowered one by one. Each store gets a register
// of its own, and merge() then joins those that reach a common load (Muchnick's webs). Stack slots that are
// live between blocks count as further locals.
#pragma once

#include <cstdint>
#include <vector>

#include "jvm/calls/body.h"
#include "jvm/control_flow.h"

namespace logwright::jvm {

class Webs {
 public:
  void reset(const ControlFlow& flow, uint32_t slot_count);
  // Parameters come first, and keep their numbers.
  void add_parameter(uint32_t slot);
  Register fresh();
  // Whether there were more values than a Register can name.
  bool overflowed() const { return parents_.size() >= kNoRegister; }

  Register read(uint32_t block, uint32_t slot);
  void write(uint32_t block, uint32_t slot, Register reg);

  void merge();
  Register find(Register reg);
  std::size_t size() const { return parents_.size(); }

 private:
  struct Place {
    uint32_t block;
    uint32_t slot;
  };
  struct Store {
    uint32_t slot;
    Register reg;
    uint32_t previous;  // in the same block
  };
  static constexpr uint32_t kNoStore = UINT32_MAX;

  std::size_t index(uint32_t block, uint32_t slot) const { return std::size_t{block} * slot_count_ + slot; }
  void join(Register first, Register second);
  void join_on_entry(uint32_t block, uint32_t slot, Register reg);

  const ControlFlow* flow_ = nullptr;
  uint32_t slot_count_ = 0;
  std::vector<Register> parents_;
  std::vector<Register> on_entry_;
  std::vector<Register> on_exit_;
  std::vector<Store> stores_;
  std::vector<uint32_t> last_store_;
  std::vector<Place> live_;  // on entry, and not yet traced into the predecessors
};

}  // namespace logwright::jvm
