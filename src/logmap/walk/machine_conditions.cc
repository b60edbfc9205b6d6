#include <algorithm>

#include "logmap/walk/machine.h"

namespace logwright::logmap {
namespace {

using jvm::Compare;

// Only the latest relations are searched, and what one tells is passed on this many times.
constexpr std::size_t kRelationsSearched = 32;
constexpr int kDeepestSpread = 3;

// For `b compare a`.
Compare mirrored(Compare compare) {
  constexpr std::array kMirrors{Compare::kEqual,       Compare::kNotEqual, Compare::kGreater,
                                Compare::kLessOrEqual, Compare::kLess,     Compare::kGreaterOrEqual};
  return kMirrors[static_cast<std::size_t>(compare)];
}

Machine::Outcomes outcomes_from(bool may_fail, bool may_hold) {
  return static_cast<Machine::Outcomes>((may_fail ? Machine::kMayFail : 0) |
                                        (may_hold ? Machine::kMayHold : 0));
}

Machine::Outcomes negated(Machine::Outcomes outcomes) {
  return outcomes_from((outcomes & Machine::kMayHold) != 0, (outcomes & Machine::kMayFail) != 0);
}

// Of comparing some number from `low` to `high` with zero.
Machine::Outcomes outcomes_in(int64_t low, int64_t high, Compare compare) {
  const bool at_low = holds(low, compare, 0);
  if (at_low != holds(high, compare, 0) || (low < 0 && high > 0)) return Machine::kEither;
  return at_low ? Machine::kMayHold : Machine::kMayFail;
}

}  // namespace

Machine::Cell& Machine::change(uint32_t cell) {
  if (cell < pinned_.cells) cell_trail_.emplace_back(cell, cells_[cell]);
  if (blame_ != kNone) cells_[cell].blame = blame_;
  return cells_[cell];
}

uint32_t Machine::blame(Value value) const {
  const Cell& cell = cells_[value.cell];
  return cell.test == kNone ? cell.blame : blame(tests_[cell.test].condition.a);
}

void Machine::add_note(uint32_t cell, int64_t number, jvm::TypeId type) {
  notes_.push_back({number, type, cells_[cell].last_note});
  change(cell).last_note = static_cast<uint32_t>(notes_.size() - 1);
}

bool Machine::excludes(uint32_t cell, int64_t number) const {
  for (uint32_t at = cells_[cell].last_note; at != kNone; at = notes_[at].previous) {
    if (notes_[at].number == number && !notes_[at].type) return true;
  }
  return false;
}

Value Machine::new_test(const Test& test) {
  const Outcomes known = outcomes_of_test(test);
  if (known != kEither) return {0, known == kMayHold ? 1 : 0};
  const Value value = unknown({0, 1});
  cells_.back().test = static_cast<uint32_t>(tests_.size());
  tests_.push_back(test);
  return value;
}

// Both sides are unknown, and differ.
Condition Machine::as_difference(const Condition& condition) {
  const auto [a, compare, b] = condition;
  if (a.cell > b.cell) return as_difference({b, mirrored(compare), a});
  const Value bound{0, b.offset - a.offset};
  for (const Relation& known : std::span(relations_).last(std::min(relations_.size(), kRelationsSearched))) {
    if (known.first == a.cell && known.second == b.cell) return {{known.difference}, compare, bound};
  }
  const Value difference =
      unknown({lowest({a.cell}) - highest({b.cell}), highest({a.cell}) - lowest({b.cell})});
  relations_.push_back({a.cell, b.cell, difference.cell});
  for (const uint32_t cell : {a.cell, b.cell, difference.cell}) change(cell).is_related = true;
  return {difference, compare, bound};
}

Machine::Outcomes Machine::outcomes(const Condition& condition) {
  const auto [a, compare, b] = condition;
  if (is_constant(b)) return outcomes_against(a, compare, lowest(b));
  if (is_constant(a)) return outcomes_against(b, mirrored(compare), lowest(a));
  if (a.cell == b.cell) return holds(a.offset, compare, b.offset) ? kMayHold : kMayFail;
  const Outcomes by_range = outcomes_in(lowest(a) - highest(b), highest(a) - lowest(b), compare);
  return by_range != kEither ? by_range : outcomes(as_difference(condition));
}

Machine::Outcomes Machine::outcomes_against(Value value, Compare compare, int64_t number) {
  const Cell& cell = cells_[value.cell];
  number -= value.offset;
  const Outcomes by_range = outcomes_in(cell.range.low - number, cell.range.high - number, compare);
  if (by_range != kEither) return by_range;
  if (cell.test != kNone) {
    const Outcomes of_test = outcomes_of_test(tests_[cell.test]);
    return holds(1, compare, number) ? of_test : negated(of_test);
  }
  if (compare > Compare::kNotEqual || !excludes(value.cell, number)) return kEither;
  return compare == Compare::kEqual ? kMayFail : kMayHold;
}

Machine::Outcomes Machine::outcomes_of_test(Test test) {
  if (!test.type) return outcomes(test.condition);
  const Value value = test.condition.a;
  const Outcomes not_null = outcomes_against(value, Compare::kNotEqual, 0);
  if (not_null == kMayFail || !may_be_instance(value, test.type, false)) return kMayFail;
  bool is_one = exact_type(value) && types_.is_subtype(exact_type(value), test.type);
  for (uint32_t at = cells_[value.cell].last_note; at != kNone && !is_one; at = notes_[at].previous) {
    is_one = notes_[at].type && notes_[at].number != 0 && types_.is_subtype(notes_[at].type, test.type);
  }
  return is_one ? not_null : kEither;
}

bool Machine::may_be_instance(Value value, jvm::TypeId type, bool exactly) const {
  if (value.offset != 0) return true;
  const jvm::TypeId known = exact_type(value);
  if (known && (types_[known].is_complete || types_[type].loaded))
    return exactly ? known == type : types_.is_subtype(known, type);
  for (uint32_t at = cells_[value.cell].last_note; at != kNone; at = notes_[at].previous) {
    const Note& note = notes_[at];
    if (!note.type) continue;
    if (note.number == 0 && types_.is_subtype(type, note.type)) return false;
    const bool fits = exactly && types_[type].is_complete ? types_.is_subtype(type, note.type)
                                                          : types_.may_overlap(type, note.type);
    if (note.number != 0 && !fits) return false;
  }
  return true;
}

void Machine::assume_instance(Value value, jvm::TypeId type, bool exactly) {
  if (value.offset != 0 || value.cell == 0) return;
  if (exactly) {
    change(value.cell).type = type;
  } else {
    add_note(value.cell, 1, type);
  }
}

void Machine::assume(const Condition& condition) {
  const auto [a, compare, b] = condition;
  if (is_constant(b)) return assume_against(a, compare, lowest(b));
  if (is_constant(a)) return assume_against(b, mirrored(compare), lowest(a));
  if (a.cell != b.cell) assume(as_difference(condition));
}

// Each cell of a relation is bounded by the other two.
void Machine::spread(uint32_t cell, int depth) {
  for (std::size_t index = relations_.size() - std::min(relations_.size(), kRelationsSearched);
       index < relations_.size(); ++index) {
    const auto [first, second, difference] = relations_[index];
    if (cell != first && cell != second && cell != difference) continue;
    // Bounds `target` to `left + sign * right`.
    const auto bound = [&](uint32_t target, uint32_t left, int64_t sign, uint32_t right) {
      if (target == cell || cells_[target].test != kNone) return;
      bool changed = false;
      const auto limit = [&](Compare compare, int64_t number) {
        if (outcomes_against({target}, compare, number) != kEither) return;
        narrow(target, compare, number);
        changed = true;
      };
      const jvm::Range of_left = cells_[left].range;
      const jvm::Range of_right = cells_[right].range;
      limit(Compare::kGreaterOrEqual, of_left.low + sign * (sign > 0 ? of_right.low : of_right.high));
      limit(Compare::kLessOrEqual, of_left.high + sign * (sign > 0 ? of_right.high : of_right.low));
      // With one of the two known, each value that the other lacks rules out one.
      const bool left_known = is_constant({left});
      for (uint32_t at = cells_[left_known ? right : left].last_note;
           (left_known || is_constant({right})) && at != kNone; at = notes_[at].previous) {
        const int64_t lacked = notes_[at].number;
        if (!notes_[at].type)
          limit(Compare::kNotEqual, left_known ? of_left.low + sign * lacked : lacked + sign * of_right.low);
      }
      if (changed && depth < kDeepestSpread) spread(target, depth + 1);
    };
    bound(first, second, 1, difference);
    bound(second, first, -1, difference);
    bound(difference, first, -1, second);
  }
}

void Machine::assume_against(Value value, Compare compare, int64_t number) {
  if (is_constant(value)) return;
  number -= value.offset;
  if (const uint32_t test = cells_[value.cell].test; test != kNone) {
    if (holds(0, compare, number) != holds(1, compare, number))
      assume_test(tests_[test], holds(1, compare, number));
    return;
  }
  narrow(value.cell, compare, number);
  if (cells_[value.cell].is_related) spread(value.cell, 0);
}

void Machine::narrow(uint32_t cell, Compare compare, int64_t number) {
  jvm::Range range = cells_[cell].range;
  switch (compare) {
    case Compare::kEqual:
      range = {number, number};
      break;
    case Compare::kNotEqual:
      if (number > range.low && number < range.high) return add_note(cell, number, {});
      range = {range.low + (range.low == number ? 1 : 0), range.high - (range.high == number ? 1 : 0)};
      break;
    case Compare::kLess:
    case Compare::kLessOrEqual:
      range.high = std::min(range.high, compare == Compare::kLess ? number - 1 : number);
      break;
    default:
      range.low = std::max(range.low, compare == Compare::kGreater ? number + 1 : number);
  }
  // Both ends stay values that the cell may have.
  while (range.low < range.high && excludes(cell, range.low)) ++range.low;
  while (range.low < range.high && excludes(cell, range.high)) --range.high;
  change(cell).range = range;
}

void Machine::assume_test(Test test, bool result) {
  if (outcomes_of_test(test) != kEither) return;
  const auto [a, compare, b] = test.condition;
  if (!test.type) return assume({a, result ? compare : negation(compare), b});
  if (result) assume_against(a, Compare::kNotEqual, 0);
  add_note(a.cell, result ? 1 : 0, test.type);
}

}  // namespace logwright::logmap
