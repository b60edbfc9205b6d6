#include "jvm/calls/webs.h"

#include <algorithm>

namespace logwright::jvm {

void Webs::reset(const ControlFlow& flow, uint32_t slot_count) {
  flow_ = &flow;
  slot_count_ = slot_count;
  parents_.clear();
  stores_.clear();
  live_.clear();
  on_entry_.assign(flow.blocks().size() * slot_count, kNoRegister);
  on_exit_.assign(on_entry_.size(), kNoRegister);
  last_store_.assign(flow.blocks().size(), kNoStore);
}

void Webs::add_parameter(uint32_t slot) {
  const Register reg = fresh();
  if (slot < slot_count_) join_on_entry(0, slot, reg);
}

Register Webs::fresh() {
  if (!overflowed()) parents_.push_back(static_cast<Register>(parents_.size()));
  return static_cast<Register>(parents_.size() - 1);
}

Register Webs::read(uint32_t block, uint32_t slot) {
  const std::size_t at = index(block, slot);
  if (on_exit_[at] != kNoRegister) return on_exit_[at];
  if (on_entry_[at] == kNoRegister) join_on_entry(block, slot, fresh());
  return on_entry_[at];
}

void Webs::write(uint32_t block, uint32_t slot, Register reg) {
  on_exit_[index(block, slot)] = reg;
  stores_.push_back({slot, reg, last_store_[block]});
  last_store_[block] = static_cast<uint32_t>(stores_.size() - 1);
}

void Webs::join_on_entry(uint32_t block, uint32_t slot, Register reg) {
  Register& known = on_entry_[index(block, slot)];
  if (known != kNoRegister) return join(known, reg);
  known = reg;
  live_.push_back({block, slot});
}

void Webs::merge() {
  while (!live_.empty()) {
    const auto [block, slot] = live_.back();
    live_.pop_back();
    const Register reg = on_entry_[index(block, slot)];
    for (const uint32_t before : (*flow_)[block].predecessors) {
      const Register stored = on_exit_[index(before, slot)];
      stored == kNoRegister ? join_on_entry(before, slot, reg) : join(stored, reg);
    }
    // An exception may come before or after any store.
    for (const uint32_t thrower : (*flow_)[block].throwers) {
      join_on_entry(thrower, slot, reg);
      for (uint32_t at = last_store_[thrower]; at != kNoStore; at = stores_[at].previous) {
        if (stores_[at].slot == slot) join(stores_[at].reg, reg);
      }
    }
  }
}

Register Webs::find(Register reg) {
  if (reg == kNoRegister) return reg;
  while (parents_[reg] != reg) reg = parents_[reg] = parents_[parents_[reg]];
  return reg;
}

void Webs::join(Register first, Register second) {
  first = find(first);
  second = find(second);
  parents_[std::max(first, second)] = std::min(first, second);
}

}  // namespace logwright::jvm
