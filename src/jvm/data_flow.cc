#include "jvm/data_flow.h"

#include <algorithm>

#include "jvm/descriptor.h"

namespace logwright::jvm {

void DeadEdges::kill_block(std::uint32_t block) {
  if (block >= blocks_.size()) blocks_.resize(block + 1);
  blocks_[block] = true;
}

bool DeadEdges::is_dead(std::uint32_t from, std::uint32_t to) const {
  return is_dead(from) || std::ranges::find(edges_, std::pair(from, to)) != edges_.end();
}

DataFlow::DataFlow(const Program& program, MethodId method, Code code)
    : code_(std::move(code)),
      flow_(code_),
      parameter_slots_(parameter_slots(program[method].descriptor) +
                       (program[method].access.is_static() ? 0 : 1)),
      first_operand_(code_.size() + 1),
      exit_stacks_(flow_.blocks().size()) {
  for (std::uint32_t at = 0; at < code_.size(); ++at) {
    first_operand_[at + 1] = first_operand_[at] + code_[at].pops;
    if (is_store(code_[at].op) || code_[at].op == Opcode::kIinc) stores_.emplace_back(code_[at].index(), at);
  }
  std::ranges::sort(stores_);
  operands_.resize(first_operand_.back());
  for (const std::uint32_t block : flow_.reverse_postorder()) run_block(block);
}

std::vector<Value> DataFlow::entry_stack(std::uint32_t index) const {
  const Block& block = flow_[index];
  if (!block.throwers.empty()) return {{Value::Kind::kCaught, 0, index}};
  std::vector<Value> stack(block.stack_depth);
  for (std::size_t slot = 0; slot < stack.size(); ++slot) {
    const auto agrees = [&](std::uint32_t from) {
      return !flow_.is_back_edge(from, index) &&
             exit_stacks_[from][slot] == exit_stacks_[block.predecessors[0]][slot];
    };
    stack[slot] = std::ranges::all_of(block.predecessors, agrees)
                      ? exit_stacks_[block.predecessors[0]][slot]
                      : Value{Value::Kind::kMerge, static_cast<std::uint16_t>(slot), index};
  }
  return stack;
}

void DataFlow::run_block(std::uint32_t index) {
  thread_local std::vector<Value> stack;
  const std::vector<Value> entry = entry_stack(index);
  stack.assign(entry.begin(), entry.end());
  for (std::uint32_t at = flow_[index].begin; at < flow_[index].end; ++at) {
    const Instruction& instruction = code_[at];
    Value* const popped = operands_.data() + first_operand_[at];
    std::copy(stack.end() - instruction.pops, stack.end(), popped);
    stack.resize(stack.size() - instruction.pops);
    if (is_shuffle(instruction.op)) {
      for (const std::uint8_t slot : shuffle_result(instruction.op)) stack.push_back(popped[slot]);
    } else {
      stack.insert(stack.end(), instruction.pushes, Value::result(at));
    }
  }
  exit_stacks_[index] = stack;
}

Value DataFlow::operand(std::uint32_t at, std::uint32_t slot) const {
  return slot < code_[at].pops ? operands_[first_operand_[at] + slot] : Value();
}

std::span<const std::pair<std::uint32_t, std::uint32_t>> DataFlow::stores_of(std::uint32_t slot) const {
  return {std::ranges::lower_bound(stores_, std::pair(slot, 0U)),
          std::ranges::lower_bound(stores_, std::pair(slot + 1, 0U))};
}

bool DataFlow::is_reassigned(std::uint32_t slot) const {
  return stores_of(slot).size() > (slot < parameter_slots_ ? 0 : 1);
}

Value DataFlow::stored_by(std::uint32_t at) const {
  return code_[at].op == Opcode::kIinc ? Value::result(at) : operand(at, 0);
}

void DataFlow::add_definitions(std::uint32_t load, const DeadEdges& dead, Values& out) const {
  const std::uint32_t slot = code_[load].index();
  const auto stores = stores_of(slot);
  if (!is_reassigned(slot))
    return out.push_back(stores.empty() ? Value::parameter(slot) : stored_by(stores[0].second));

  // The stores of a block that come before `end`.
  const auto stores_in = [&](std::uint32_t block, std::uint32_t end) {
    return std::span(std::ranges::lower_bound(stores, std::pair(slot, flow_[block].begin)),
                     std::ranges::lower_bound(stores, std::pair(slot, end)));
  };
  std::vector<bool> entered(flow_.blocks().size());
  std::vector<std::uint32_t> pending;  // blocks whose value on entry is wanted
  const auto enter = [&](std::uint32_t block) {
    if (!entered[block]) pending.push_back(block);
    entered[block] = true;
  };
  const auto look_before = [&](std::uint32_t block, std::uint32_t end) {
    const auto found = stores_in(block, end);
    found.empty() ? enter(block) : out.push_back(stored_by(found.back().second));
  };
  look_before(flow_.block_of(load), load);
  for (std::size_t next = 0; next < pending.size(); ++next) {
    const std::uint32_t block = pending[next];
    if (block == 0 && slot < parameter_slots_) out.push_back(Value::parameter(slot));
    for (const std::uint32_t from : flow_[block].predecessors) {
      if (!dead.is_dead(from, block)) look_before(from, flow_[from].end);
    }
    // An exception can leave a block before any of its instructions.
    for (const std::uint32_t from : flow_[block].throwers) {
      if (dead.is_dead(from)) continue;
      for (const auto& store : stores_in(from, flow_[from].last())) out.push_back(stored_by(store.second));
      enter(from);
    }
  }
}

Values DataFlow::sources(Value value, const DeadEdges& dead) const {
  Values found;
  absl::InlinedVector<Value, 8> seen{value};
  Values copied;
  for (std::size_t next = 0; next < seen.size(); ++next) {
    const Value current = seen[next];
    const Opcode op = current.kind == Value::Kind::kResult ? code_[current.index].op : Opcode::kNop;
    copied.clear();
    if (is_load(op)) {
      add_definitions(current.index, dead, copied);
    } else if (op == Opcode::kCheckcast) {
      copied.push_back(operand(current.index, 0));
    } else if (current.kind == Value::Kind::kMerge) {
      for (const std::uint32_t from : flow_[current.index].predecessors) {
        if (!dead.is_dead(from, current.index)) copied.push_back(exit_stacks_[from][current.slot]);
      }
    } else {
      found.push_back(current);
    }
    for (const Value copy : copied) {
      if (std::ranges::find(seen, copy) == seen.end()) seen.push_back(copy);
    }
  }
  std::ranges::stable_sort(found, {}, &Value::index);
  return found;
}

}  // namespace logwright::jvm
