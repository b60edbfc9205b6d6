#include "jvm/code.h"

#include <algorithm>
#include <array>
#include <limits>

#include "jvm/bytecode.h"

namespace logwright::jvm {
namespace {

// Turns byte offsets into instruction indices.
class OffsetMap {
 public:
  static constexpr std::uint32_t kInside = std::numeric_limits<std::uint32_t>::max();

  OffsetMap(const std::vector<std::uint32_t>& offsets, std::size_t length) : indices_(length + 1, kInside) {
    for (std::uint32_t index = 0; index < offsets.size(); ++index) {
      indices_[offsets[index]] = index;
    }
    indices_.back() = static_cast<std::uint32_t>(offsets.size());
  }

  // kInside unless an instruction starts, or the code ends, at `offset`.
  std::uint32_t find(std::uint32_t offset) const {
    return offset < indices_.size() ? indices_[offset] : kInside;
  }
  std::uint32_t boundary(std::uint32_t offset) const {
    if (find(offset) == kInside) {
      throw FormatError("a position is not that of an instruction");
    }
    return find(offset);
  }
  std::uint32_t target(std::uint32_t offset) const {
    return boundary(offset + 1 == indices_.size() ? kInside : offset);
  }

 private:
  std::vector<std::uint32_t> indices_;
};

void resolve_targets(const OffsetMap& offsets, Code& code) {
  for (Instruction& instruction : code.instructions) {
    if (names_target(instruction.op)) {
      instruction.operand = static_cast<std::int32_t>(offsets.target(instruction.index()));
    }
  }
  for (Switch& table : code.switches) {
    table.default_target = offsets.target(table.default_target);
    for (Switch::Case& row : table.cases) {
      row.target = offsets.target(row.target);
    }
  }
}

// The JVM does not verify debug tables closely, and bytecode rewriters leave stale rows in them.
void read_lines(std::string_view table, const OffsetMap& offsets, Code& code) {
  ByteCursor cursor(table);
  for (unsigned count = cursor.u2(); count > 0; --count) {
    const std::uint32_t at = offsets.find(cursor.u2());
    const std::uint16_t line = cursor.u2();
    if (at < code.size()) {
      code.instructions[at].line = line;
    }
  }
}

void read_locals(std::string_view table, const OffsetMap& offsets, const ConstantPool& pool, Code& code) {
  ByteCursor cursor(table);
  for (unsigned count = cursor.u2(); count > 0; --count) {
    const std::uint32_t start = cursor.u2();
    LocalVariable local{.begin = offsets.find(start), .end = offsets.find(start + cursor.u2())};
    local.name = pool.utf8(cursor.u2());
    local.type = pool.utf8(cursor.u2());
    local.slot = cursor.u2();
    if (local.begin <= code.size() && local.end <= code.size()) {
      code.locals.push_back(local);
    }
  }
}

// Checks the promises of code.h by following every path once.
void verify(const Code& code) {
  std::vector<int> depths(code.size(), -1);
  std::vector<std::uint32_t> pending;
  const auto reach = [&](std::uint32_t at, int depth) {
    if (at >= code.size() || depth > code.max_stack || (depths[at] >= 0 && depths[at] != depth)) {
      throw FormatError("the stack or the control flow is inconsistent");
    }
    if (depths[at] < 0) {
      depths[at] = depth;
      pending.push_back(at);
    }
  };
  reach(0, 0);
  for (const Handler& handler : code.handlers) {
    reach(handler.target, 1);
  }
  std::vector<std::uint32_t> successors;
  while (!pending.empty()) {
    const std::uint32_t at = pending.back();
    pending.pop_back();
    const Instruction& instruction = code[at];
    const int width = std::max({1, int{instruction.pops}, int{instruction.pushes}});
    if (instruction.pops > depths[at] ||
        (names_local(instruction.op) && instruction.operand + width > code.max_locals)) {
      throw FormatError("an operand is missing");
    }
    successors.clear();
    code.append_successors(at, successors);
    for (const std::uint32_t next : successors) {
      reach(next, depths[at] - instruction.pops + instruction.pushes);
    }
  }
}

Code read_code(std::string_view attribute, const ConstantPool& pool) {
  ByteCursor cursor(attribute);
  Code code;
  code.max_stack = cursor.u2();
  code.max_locals = cursor.u2();
  const std::string_view bytecode = cursor.take(cursor.u4());
  const OffsetMap offsets(read_bytecode(bytecode, pool, code), bytecode.size());
  resolve_targets(offsets, code);
  code.handlers.resize(cursor.u2());
  for (Handler& handler : code.handlers) {
    handler = {offsets.boundary(cursor.u2()), offsets.boundary(cursor.u2()), offsets.target(cursor.u2()),
               pool.class_name(cursor.u2())};
  }
  const Attributes attributes(attribute, cursor);
  for (const std::string_view table : attributes.find_all(pool, "LineNumberTable")) {
    read_lines(table, offsets, code);
  }
  std::uint16_t line = 0;
  for (Instruction& instruction : code.instructions) {
    line = instruction.line = instruction.line == 0 ? line : instruction.line;
  }
  for (const std::string_view table : attributes.find_all(pool, "LocalVariableTable")) {
    read_locals(table, offsets, pool, code);
  }
  verify(code);
  return code;
}

// A subroutine starts by storing its return address, and ends with the next `ret` of that local.
bool subroutine_ends_at(const Code& code, std::uint32_t start, std::uint32_t ret) {
  if (code[start].op != Opcode::kAstore || code[start].operand != code[ret].operand || ret < start) {
    return false;
  }
  for (std::uint32_t at = start + 1; at < ret; ++at) {
    if (code[at].op == Opcode::kAstore && code[at].operand == code[ret].operand) {
      return false;
    }
  }
  return true;
}

}  // namespace

const LocalVariable* Code::local(std::uint32_t slot, std::uint32_t at) const {
  const auto found = std::ranges::find_if(locals, [&](const LocalVariable& variable) {
    return variable.slot == slot && variable.begin <= at && at < variable.end;
  });
  return found == locals.end() ? nullptr : &*found;
}

void Code::append_successors(std::uint32_t at, std::vector<std::uint32_t>& out) const {
  const Instruction& instruction = instructions[at];
  if (falls_through(instruction.op)) {
    out.push_back(at + 1);
  }
  if (names_target(instruction.op)) {
    out.push_back(instruction.index());
  } else if (instruction.op == Opcode::kSwitch) {
    const Switch& table = switches[instruction.index()];
    for (const Switch::Case& row : table.cases) {
      out.push_back(row.target);
    }
    out.push_back(table.default_target);
  } else if (instruction.op == Opcode::kRet) {
    for (std::uint32_t call = 0; call < size(); ++call) {
      if (instructions[call].op == Opcode::kJsr &&
          subroutine_ends_at(*this, instructions[call].index(), at)) {
        out.push_back(call + 1);
      }
    }
  }
}

Code decode(const Program& program, MethodId method) {
  if (!program[method].has_code()) {
    return {};
  }
  try {
    const ConstantPool& pool = program.pool(method);
    return read_code(program[method].attributes.find(pool, "Code"), pool);
  } catch (const FormatError&) {
    return {.damaged = true};
  }
}

std::span<const std::uint8_t> shuffle_result(Opcode op) {
  struct Row {
    std::size_t size;
    std::array<std::uint8_t, 6> slots;
  };
  static constexpr std::array<Row, 9> kRows{{
      {0, {}},                  // pop
      {0, {}},                  // pop2
      {2, {0, 0}},              // dup
      {3, {1, 0, 1}},           // dup_x1
      {4, {2, 0, 1, 2}},        // dup_x2
      {4, {0, 1, 0, 1}},        // dup2
      {5, {1, 2, 0, 1, 2}},     // dup2_x1
      {6, {2, 3, 0, 1, 2, 3}},  // dup2_x2
      {2, {1, 0}},              // swap
  }};
  const Row& row = kRows.at(static_cast<std::size_t>(op) - static_cast<std::size_t>(Opcode::kPop));
  return {row.slots.data(), row.size};
}

}  // namespace logwright::jvm
