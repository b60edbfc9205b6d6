// What a walk has assumed so far. A value is an unknown plus a constant; each unknown is a cell with a range,
// a list of values and types that it is or is not, and perhaps its exact class. Taking one side of a branch
// narrows cells, so the other side of the same condition is then infeasible, in any activation that the value
// has travelled to. No solver is needed: a relation between two unknowns is a cell for their difference.
//
// Everything is appended or trailed, so going back to a checkpoint costs only what was done since.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "logmap/flow/flow_graph.h"

namespace logwright::logmap {

struct Value {
  uint32_t cell = 0;  // 0 is always zero
  int64_t offset = 0;
};

struct Condition {
  Value a;
  jvm::Compare compare = jvm::Compare::kEqual;
  Value b;
};

class Machine {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;
  // Bits.
  enum Outcomes : uint8_t { kMayFail = 1, kMayHold = 2, kEither = 3 };

  struct Checkpoint {
    uint32_t registers = 0, cells = 0, notes = 0, tests = 0, relations = 0, facts = 0, clobbers = 0,
             register_trail = 0, cell_trail = 0;
  };
  // What fields hold before the walk has touched them.
  enum class Fields : uint8_t {
    kUnknown,
    kAsAtStart,  // the process has just started
    kUnstable,   // nothing is known, and nothing is remembered
  };

  explicit Machine(const jvm::Types& types) : types_(types) {}

  void reset(Fields fields);
  Checkpoint checkpoint() {
    const auto size = [](const auto& table) { return static_cast<uint32_t>(table.size()); };
    closed_clobbers_ = size(clobbers_);
    return pinned_ = {size(registers_), size(cells_),          size(notes_),
                      size(tests_),     size(relations_),      size(facts_),
                      size(clobbers_),  size(register_trail_), size(cell_trail_)};
  }
  void restore(const Checkpoint& checkpoint);
  // Cells that are narrowed from now on remember this, so that a dead end can name the choice to undo.
  void set_blame(uint32_t choice) { blame_ = choice; }
  uint32_t blame(Value value) const;

  // Returns the first of `count` new registers, which are all zero.
  uint32_t add_registers(uint32_t count) {
    const auto base = static_cast<uint32_t>(registers_.size());
    for (uint32_t index = 0; index < count; ++index) registers_.emplace_back();
    return base;
  }
  Value read(uint32_t base, const Operand& operand) {
    if (operand.reg == jvm::kNoRegister) return unknown({});
    const Value value = registers_[base + operand.reg];
    return {value.cell, value.offset + operand.offset};
  }
  int64_t number(uint32_t base, jvm::Register reg) const { return registers_[base + reg].offset; }
  void write(uint32_t base, jvm::Register reg, Value value) {
    if (base + reg < pinned_.registers) register_trail_.push_back({base + reg, registers_[base + reg]});
    registers_[base + reg] = value;
  }

  // Sets the parameters of an activation of `callee`. Those with no argument are unknown.
  void pass(std::span<const Operand> arguments, uint32_t caller_base, const FlowGraph& callee,
            uint32_t base) {
    for (const Parameter& parameter : callee.parameters) {
      const bool is_given =
          parameter.index < arguments.size() && arguments[parameter.index].reg != jvm::kNoRegister;
      write(base, parameter.reg,
            is_given ? read(caller_base, arguments[parameter.index]) : unknown(parameter.range));
    }
  }

  Value unknown(jvm::Range range) {
    if (range.low == range.high) return {0, range.low};
    cells_.push_back({range});
    return {static_cast<uint32_t>(cells_.size() - 1)};
  }
  Value new_object(jvm::TypeId type);
  // `tag` is the caller's, for tag_of().
  Value new_exception(jvm::Thrown thrown, uint32_t tag);
  uint32_t tag_of(Value value) const { return cells_[value.cell].tag; }
  bool is_constant(Value value) const {
    return cells_[value.cell].range.low == cells_[value.cell].range.high;
  }
  int64_t lowest(Value value) const { return cells_[value.cell].range.low + value.offset; }
  int64_t highest(Value value) const { return cells_[value.cell].range.high + value.offset; }

  // Any step but a kGuard. False if it dereferences null.
  bool run(uint32_t base, const Step& step) {
    if (step.kind == StepKind::kClobber) {
      clobber(static_cast<jvm::SlotMask>(step.a.offset));
    } else if (step.kind == StepKind::kUnknown) {
      write(base, step.result, unknown(step.range));
    } else {
      return run_on_operands(base, step);
    }
    return true;
  }
  // Facts about fields that are not final expire.
  void clobber(jvm::SlotMask slots) {
    if (clobbers_.size() == closed_clobbers_) clobbers_.push_back(0);
    clobbers_.back() |= slots;
  }

  Outcomes outcomes(const Condition& condition);
  // It must be possible.
  void assume(const Condition& condition);

  jvm::TypeId exact_type(Value value) const {
    return value.offset == 0 ? cells_[value.cell].type : jvm::TypeId();
  }
  // Of a value that is not null.
  bool may_be_instance(Value value, jvm::TypeId type, bool exactly) const;
  void assume_instance(Value value, jvm::TypeId type, bool exactly);

 private:
  struct Cell {
    jvm::Range range;
    uint32_t last_note = kNone;
    uint32_t test = kNone;  // it is 1 if that holds, else 0
    jvm::TypeId type;
    uint32_t born = kNone;  // of a new object: how many clobbers came before it
    uint32_t blame = kNone;
    uint32_t tag = kNone;
    bool is_related = false;
  };
  // Without a type, the cell is not `number`. With one, `number` says whether it is an instance.
  struct Note {
    int64_t number;
    jvm::TypeId type;
    uint32_t previous;
  };
  // `difference` is `first` less `second`, and `first` is the older cell.
  struct Relation {
    uint32_t first, second, difference;
  };
  // With a type, whether `condition.a` is an instance of it.
  struct Test {
    Condition condition;
    jvm::TypeId type;
  };
  // The value of a slot of `a`, or of a pure function of `a` and `b`.
  struct Fact {
    uint64_t key;
    Value a, b, value;
    uint32_t previous;  // in its bucket
    uint32_t clobbers;  // how many came before it
    bool is_written;
  };
  static constexpr std::size_t kBuckets = 128;

  bool run_on_operands(uint32_t base, const Step& step);
  Cell& change(uint32_t cell);
  void add_note(uint32_t cell, int64_t number, jvm::TypeId type);
  bool excludes(uint32_t cell, int64_t number) const;
  bool same(Value first, Value second) const {
    return (first.cell == second.cell && first.offset == second.offset) ||
           (is_constant(first) && is_constant(second) && lowest(first) == lowest(second));
  }
  Outcomes outcomes_against(Value value, jvm::Compare compare, int64_t number);
  Outcomes outcomes_of_test(Test test);
  void assume_against(Value value, jvm::Compare compare, int64_t number);
  void narrow(uint32_t cell, jvm::Compare compare, int64_t number);
  void spread(uint32_t cell, int depth);
  void assume_test(Test test, bool result);
  Condition as_difference(const Condition& condition);
  Value new_test(const Test& test);

  void add_fact(uint64_t key, Value a, Value b, Value value, bool is_written);
  Value remembered(uint64_t key, Value a, Value b, jvm::Range range);
  bool clobbered_since(uint32_t count, uint32_t slot) const;
  Value get(const Step& step, Value object);
  Value compute(const Step& step, Value a, Value b);
  void cast(Value value, jvm::TypeId type);

  const jvm::Types& types_;
  Fields fields_ = Fields::kUnknown;
  uint32_t blame_ = kNone;
  Checkpoint pinned_;             // the latest: what is older must be trailed
  uint32_t closed_clobbers_ = 0;  // something has counted these, so a new clobber may not join the last
  std::vector<Value> registers_;
  std::vector<Cell> cells_;
  std::vector<Note> notes_;
  std::vector<Test> tests_;
  std::vector<Relation> relations_;
  std::vector<Fact> facts_;
  std::array<uint32_t, kBuckets> buckets_{};
  std::vector<jvm::SlotMask> clobbers_;
  std::vector<std::pair<uint32_t, Value>> register_trail_;
  std::vector<std::pair<uint32_t, Cell>> cell_trail_;
};

}  // namespace logwright::logmap
