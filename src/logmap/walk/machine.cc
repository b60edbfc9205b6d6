#include "logmap/walk/machine.h"

#include <algorithm>

#include "jvm/opcode.h"

namespace logwright::logmap {
namespace {

using jvm::Opcode;

// Each new object has an address of its own, above all strings and boxes of small numbers.
constexpr int64_t kFirstAddress = int64_t{1} << 44;
// Older facts and clobbers are not searched, and count as unknown.
constexpr int kLongestSearch = 48;
// Slots are their own keys.
constexpr uint64_t kFunctionKey = uint64_t{1} << 32;

std::optional<int64_t> fold(Opcode op, int64_t a, int64_t b) {
  const bool is_long = (static_cast<int>(op) & 1) != 0;
  const auto left = static_cast<uint64_t>(a);
  const auto right = static_cast<uint64_t>(b);
  const uint64_t shift = right & (is_long ? 63U : 31U);
  const auto wrap = [&](uint64_t value) {
    return is_long ? std::clamp(static_cast<int64_t>(value), -jvm::kLargestValue, jvm::kLargestValue)
                   : static_cast<int32_t>(value);
  };
  if (in_range(op, Opcode::kLcmp, Opcode::kDcmpg)) return a < b ? -1 : a > b ? 1 : 0;
  if (op == Opcode::kI2b) return static_cast<int8_t>(a);
  if (op == Opcode::kI2c) return static_cast<uint16_t>(a);
  if (op == Opcode::kI2s) return static_cast<int16_t>(a);
  // Clamping has changed these.
  if (op > Opcode::kLxor || std::max(std::abs(a), std::abs(b)) >= jvm::kLargestValue) return std::nullopt;
  switch (static_cast<Opcode>(static_cast<int>(op) & ~1)) {
    case Opcode::kIadd:
      return wrap(left + right);
    case Opcode::kIsub:
      return wrap(left - right);
    case Opcode::kImul:
      return wrap(left * right);
    case Opcode::kIdiv:
      return b == 0 ? std::nullopt : std::optional(wrap(a / b));
    case Opcode::kIrem:
      return b == 0 ? std::nullopt : std::optional(wrap(a % b));
    case Opcode::kIneg:
      return wrap(-left);
    case Opcode::kIshl:
      return wrap(left << shift);
    case Opcode::kIshr:
      return a >> shift;
    case Opcode::kIushr:
      return wrap((is_long ? left : static_cast<uint32_t>(left)) >> shift);
    case Opcode::kIand:
      return a & b;
    case Opcode::kIor:
      return a | b;
    case Opcode::kIxor:
      return a ^ b;
    default:
      return std::nullopt;
  }
}

}  // namespace

void Machine::reset(Fields fields) {
  fields_ = fields;
  blame_ = kNone;
  pinned_ = {};
  closed_clobbers_ = 0;
  registers_.clear();
  cells_.assign(1, {{0, 0}});
  notes_.clear();
  tests_.clear();
  relations_.clear();
  facts_.clear();
  buckets_.fill(kNone);
  clobbers_.clear();
  register_trail_.clear();
  cell_trail_.clear();
}

void Machine::restore(const Checkpoint& checkpoint) {
  for (; register_trail_.size() > checkpoint.register_trail; register_trail_.pop_back()) {
    registers_[register_trail_.back().first] = register_trail_.back().second;
  }
  for (; cell_trail_.size() > checkpoint.cell_trail; cell_trail_.pop_back())
    cells_[cell_trail_.back().first] = cell_trail_.back().second;
  for (; facts_.size() > checkpoint.facts; facts_.pop_back())
    buckets_[facts_.back().key % kBuckets] = facts_.back().previous;
  registers_.resize(checkpoint.registers);
  cells_.resize(checkpoint.cells);
  notes_.resize(checkpoint.notes);
  tests_.resize(checkpoint.tests);
  relations_.resize(checkpoint.relations);
  clobbers_.resize(closed_clobbers_ = checkpoint.clobbers);
  pinned_ = checkpoint;
}

Value Machine::new_object(jvm::TypeId type) {
  const auto cell = static_cast<uint32_t>(cells_.size());
  closed_clobbers_ = static_cast<uint32_t>(clobbers_.size());
  cells_.push_back(
      {.range = {kFirstAddress + cell, kFirstAddress + cell}, .type = type, .born = closed_clobbers_});
  return {cell};
}

Value Machine::new_exception(jvm::Thrown thrown, uint32_t tag) {
  const Value value = new_object(thrown.is_exact ? thrown.type : jvm::TypeId());
  cells_.back().born = kNone;
  cells_.back().tag = tag;
  if (!thrown.is_exact) add_note(value.cell, 1, thrown.type);
  return value;
}

bool Machine::run_on_operands(uint32_t base, const Step& step) {
  const Value a = read(base, step.a);
  Value result;
  switch (step.kind) {
    case StepKind::kAssign:
      result = {a.cell, std::clamp(a.offset, -jvm::kLargestValue, jvm::kLargestValue)};
      break;
    case StepKind::kCompute:
      result = compute(step, a, read(base, step.b));
      break;
    case StepKind::kEquals:
      result = new_test({{a, static_cast<jvm::Compare>(step.detail), read(base, step.b)}});
      break;
    case StepKind::kInstanceOf:
      // A constant has no cell to keep the answer in.
      result = a.offset == 0 ? new_test({{a}, jvm::TypeId(step.ref)})
                             : remembered(2 * kFunctionKey + step.ref, a, {}, {0, 1});
      break;
    case StepKind::kCast:
      cast(result = a, jvm::TypeId(step.ref));
      break;
    case StepKind::kNew:
      result = new_object(jvm::TypeId(step.ref));
      break;
    case StepKind::kGet:
      result = get(step, a);
      break;
    case StepKind::kPut:
      add_fact(step.ref, a, {}, read(base, step.b), true);
      return true;
    case StepKind::kNotNull: {
      const Outcomes found = outcomes_against(a, jvm::Compare::kNotEqual, 0);
      if (found == kEither) assume_against(a, jvm::Compare::kNotEqual, 0);
      return found != kMayFail;
    }
    default:
      result = unknown(step.range);
  }
  write(base, step.result, result);
  return true;
}

void Machine::cast(Value value, jvm::TypeId type) {
  const int64_t count = types_[type].enum_constants;
  if (count > 0 && value.offset == 0 && lowest(value) <= count && highest(value) > count)
    change(value.cell).range.high = count;
}

bool Machine::clobbered_since(uint32_t count, uint32_t slot) const {
  if (clobbers_.size() - count > kLongestSearch) return true;
  const jvm::SlotMask mask = mask_of(jvm::SlotId(slot));
  return std::any_of(clobbers_.begin() + count, clobbers_.end(),
                     [&](jvm::SlotMask slots) { return (slots & mask) != 0; });
}

void Machine::add_fact(uint64_t key, Value a, Value b, Value value, bool is_written) {
  uint32_t& bucket = buckets_[key % kBuckets];
  closed_clobbers_ = static_cast<uint32_t>(clobbers_.size());
  facts_.push_back({key, a, b, value, bucket, closed_clobbers_, is_written});
  bucket = static_cast<uint32_t>(facts_.size() - 1);
}

Value Machine::get(const Step& step, Value object) {
  if (fields_ == Fields::kUnstable) return unknown(step.range);
  const bool is_final = (step.detail & kFinalSlot) != 0;
  const bool is_static = (step.detail & kStaticSlot) != 0;
  bool is_untouched = (step.detail & kSlotStartsKnown) != 0;
  int searched = 0;
  for (uint32_t at = buckets_[step.ref % kBuckets]; at != kNone; at = facts_[at].previous) {
    const Fact& fact = facts_[at];
    const bool is_it = fact.key == step.ref && same(fact.a, object);
    if (is_it && ((is_final && (fact.is_written || cells_[object.cell].born == kNone)) ||
                  !clobbered_since(fact.clobbers, step.ref))) {
      return fact.value;
    }
    // A new object is none of the values that were there before it.
    const bool distinct = cells_[std::max(fact.a.cell, object.cell)].born != kNone;
    if (is_it || ++searched > kLongestSearch ||
        (fact.key == step.ref && fact.is_written && !is_final && !distinct)) {
      is_untouched = false;
      break;
    }
  }
  const uint32_t born = !is_static ? cells_[object.cell].born : fields_ == Fields::kAsAtStart ? 0 : kNone;
  if (is_untouched && ((is_static && is_final) || (born != kNone && !clobbered_since(born, step.ref))))
    return {0, step.b.offset};
  const Value value = unknown(step.range);
  add_fact(step.ref, object, {}, value, false);
  return value;
}

Value Machine::remembered(uint64_t key, Value a, Value b, jvm::Range range) {
  uint32_t at = buckets_[key % kBuckets];
  for (int searched = 0; at != kNone && searched < kLongestSearch; at = facts_[at].previous, ++searched) {
    if (facts_[at].key == key && same(facts_[at].a, a) && same(facts_[at].b, b)) return facts_[at].value;
  }
  const Value value = unknown(range);
  add_fact(key, a, b, value, false);
  return value;
}

Value Machine::compute(const Step& step, Value a, Value b) {
  if (step.detail == 0) return remembered(3 * kFunctionKey + step.ref, a, b, step.range);
  const auto op = static_cast<Opcode>(step.detail);
  if (is_constant(a) && is_constant(b)) {
    if (const std::optional<int64_t> value = fold(op, lowest(a), lowest(b))) return {0, *value};
  }
  const auto is = [&](Opcode of_ints) { return (step.detail & ~1) == static_cast<int>(of_ints); };
  const auto shifted = [](Value value, int64_t by) {
    return Value{value.cell, std::clamp(value.offset + by, -jvm::kLargestValue, jvm::kLargestValue)};
  };
  if ((is(Opcode::kIadd) || is(Opcode::kIsub)) && is_constant(b))
    return shifted(a, is(Opcode::kIadd) ? lowest(b) : -lowest(b));
  if (is(Opcode::kIadd) && is_constant(a)) return shifted(b, lowest(a));

  jvm::Range range;
  if (in_range(op, Opcode::kLcmp, Opcode::kDcmpg)) {
    range = {-1, 1};
  } else if (is(Opcode::kIand) && lowest(b) >= 0) {
    range = {0, highest(b)};
  } else if ((is(Opcode::kIor) || is(Opcode::kIxor)) && std::min(lowest(a), lowest(b)) >= 0 &&
             std::max(highest(a), highest(b)) <= 1) {
    range = {0, 1};
  } else if (is(Opcode::kIrem) && lowest(b) > 0) {
    range = {lowest(a) >= 0 ? 0 : 1 - highest(b), highest(b) - 1};
  }
  return remembered(kFunctionKey + step.detail, a, b, range);
}

}  // namespace logwright::logmap
