// The part of Tracer that rules out branches of a callee, given its arguments. This is what lets
// `log(message, null)` skip the wrapper's branch that attaches a throwable.
#include <algorithm>

#include "logmap/probing/naming.h"
#include "logmap/probing/tracer.h"

namespace logwright::logmap::probing {
namespace {

using jvm::Opcode;

constexpr std::size_t kMostBlocksPruned = 64;

// The six comparisons, in the order of their opcodes.
bool comparison_holds(int condition, std::int64_t left, std::int64_t right) {
  switch (condition) {
    case 0:
      return left == right;
    case 1:
      return left != right;
    case 2:
      return left < right;
    case 3:
      return left >= right;
    case 4:
      return left > right;
    default:
      return left <= right;
  }
}

}  // namespace

std::optional<bool> Tracer::is_null(const Ref& ref) {
  const Refs all = origins(ref);
  const auto is_the_null = [](const Ref& origin) { return origin.op() == Opcode::kAconstNull; };
  const auto is_an_object = [](const Ref& origin) {
    const Opcode op = origin.op();
    return op == Opcode::kLdc || op == Opcode::kNew || op == Opcode::kAnewarray ||
           op == Opcode::kInvokedynamic || origin.value.kind == jvm::Value::Kind::kCaught ||
           (jvm::is_call(op) && origin.member().descriptor.ends_with(")Ljava/lang/String;") &&
            (origin.member().owner.starts_with("java/lang/String") ||
             origin.member().owner == "java/util/ResourceBundle"));
  };
  if (!all.empty() && std::ranges::all_of(all, is_the_null)) return true;
  if (!all.empty() && std::ranges::all_of(all, is_an_object)) return false;
  return std::nullopt;
}

std::optional<std::uint32_t> Tracer::taken_successor(const Frame& frame, std::uint32_t at) {
  const jvm::Instruction& branch = frame.code()[at];
  const auto number = [&](std::uint32_t slot) -> std::optional<std::int64_t> {
    const Ref operand{&frame, frame.body->operand(at, slot), at};
    if (operand.op() == Opcode::kInstanceof &&
        static_type(*this, operand.operand(0)) == "Ljava/lang/String;") {
      const std::string_view tested = frame.pool->class_name(operand.instruction().index());
      return tested == "java/lang/String" || tested == "java/lang/CharSequence" ||
             tested == "java/lang/Comparable" || tested == "java/io/Serializable";
    }
    if (operand.op() != Opcode::kArraylength) return integer(operand);
    const std::optional<Refs> array = elements(operand.operand(0));
    return array ? std::optional<std::int64_t>(array->size()) : std::nullopt;
  };
  std::optional<bool> jumps;
  if (branch.op == Opcode::kIfnull || branch.op == Opcode::kIfnonnull) {
    const std::optional<bool> null = is_null({&frame, frame.body->operand(at, 0), at});
    if (null) jumps = *null == (branch.op == Opcode::kIfnull);
  } else if (jvm::in_range(branch.op, Opcode::kIfeq, Opcode::kIfIcmple)) {
    const int condition = static_cast<int>(branch.op) - static_cast<int>(Opcode::kIfeq);
    const std::optional<std::int64_t> left = number(0);
    const std::optional<std::int64_t> right = left && branch.pops == 2 ? number(1) : 0;
    if (left && right) jumps = comparison_holds(condition % 6, *left, *right);
  } else if (const auto key = branch.op == Opcode::kSwitch ? number(0) : std::nullopt) {
    const jvm::Switch& table = frame.code().switches[branch.index()];
    const auto row = std::ranges::find(table.cases, *key, &jvm::Switch::Case::key);
    return row == table.cases.end() ? table.default_target : row->target;
  }
  if (!jumps) return std::nullopt;
  return *jumps ? branch.index() : at + 1;
}

// One pass in reverse postorder. Back edges are still live when a branch is decided, so loops stay open.
void Tracer::prune_branches(Frame& frame) {
  const jvm::ControlFlow& flow = frame.body->flow();
  if (flow.blocks().size() > kMostBlocksPruned) return;
  for (const std::uint32_t index : flow.reverse_postorder()) {
    const jvm::Block& block = flow[index];
    const auto enters = [&](std::uint32_t from) {
      return !flow.is_back_edge(from, index) && !frame.dead.is_dead(from, index);
    };
    if (index != 0 && std::ranges::none_of(block.predecessors, enters) &&
        std::ranges::none_of(block.throwers, enters)) {
      frame.dead.kill_block(index);
    } else if (const auto taken =
                   block.successors.size() > 1 ? taken_successor(frame, block.last()) : std::nullopt) {
      for (const std::uint32_t to : block.successors) {
        if (to != flow.block_of(*taken)) frame.dead.kill_edge(index, to);
      }
    }
  }
}

}  // namespace logwright::logmap::probing
