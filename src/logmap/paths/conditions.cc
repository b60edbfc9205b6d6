#include "logmap/paths/conditions.h"

#include <fmt/format.h>

#include <array>

#include "base/text.h"
#include "logmap/probing/naming.h"

namespace logwright::logmap {
namespace {

using jvm::Opcode;

// The call that a node was made from, if it was.
const jvm::Call* call_of(const jvm::CallGraph& calls, const FlowGraph& graph, const Node& node) {
  const jvm::Body& body = calls.body(graph.function);
  const bool is_call = node.op != Node::kNoRef && body.ops[node.op].kind == jvm::OpKind::kCall;
  return is_call ? &body.calls[body.ops[node.op].ref] : nullptr;
}

}  // namespace

std::string function_name(const jvm::CallGraph& calls, jvm::FunctionId function) {
  if (const jvm::MethodId method = calls.method(function)) return calls.program().display_name(method);
  const jvm::LambdaId lambda = calls.lambda(function);
  const jvm::MemberRef& member =
      calls.symbols()[lambda ? calls.symbols()[lambda].body : calls.dispatch(function)->method].member;
  return jvm::java_class_name(member.owner) + "." + jvm::to_utf8(member.name);
}

std::string short_function_name(const jvm::CallGraph& calls, jvm::FunctionId function) {
  const std::string name = function_name(calls, function);
  return name.substr(name.rfind('.', name.rfind('.') - 1) + 1);
}

std::string Conditions::of(Place place, const Move& move) {
  const FlowGraph& graph = graphs_[place.graph];
  const Node& node = graph.nodes[place.node];
  if (move.kind == Move::Kind::kRaise) return of_raise(graph, node, graph.raises(node)[move.index]);
  if (node.kind == NodeKind::kDispatch) {
    if (move.kind != Move::Kind::kCase) return "another class";
    const jvm::Type& receiver = calls_.types()[graph.cases(node)[move.index].receiver];
    return receiver.lambda ? "a lambda" : "a " + jvm::to_utf8(after_last(receiver.name, "/"));
  }
  const jvm::MethodId method = calls_.method(graph.function);
  const bool decides =
      node.kind == NodeKind::kBranch || node.kind == NodeKind::kSwitch || node.kind == NodeKind::kChoice;
  if (!decides || !method || node.op == Node::kNoRef) return {};

  const probing::Frame& frame = tracer_.start(method);
  const uint32_t at = calls_.body(graph.function).ops[node.op].instruction;
  const probing::Ref test{&frame, jvm::Value::result(at), at};
  const bool jumps = move.kind == Move::Kind::kOther;
  if (const jvm::Call* call = call_of(calls_, graph, node)) {
    if (call->timing == jvm::Timing::kDirect) return jumps ? "" : "it exits";
    return fmt::format("{}() {}", jvm::to_utf8(test.member().name),
                       jumps ? "runs no more" : "runs its function");
  }
  if (test.op() == Opcode::kSwitch) return of_switch(test, graph, node, move);
  return is_conditional(test.op()) ? of_branch(test, jumps) : "";
}

std::string Conditions::operand_text(const probing::Ref& operand) {
  if (operand.op() == Opcode::kAconstNull) return "null";
  if (operand.op() == Opcode::kInstanceof) {
    const std::string_view type = operand.frame->pool->class_name(operand.instruction().index());
    return fmt::format("({} instanceof {})", operand_text(operand.operand(0)),
                       jvm::to_utf8(jvm::simple_name(type)));
  }
  const jvm::Constant constant = operand.constant();
  if (constant.kind == jvm::Constant::Kind::kInt || constant.kind == jvm::Constant::Kind::kLong)
    return std::to_string(constant.integer);
  if (constant.kind == jvm::Constant::Kind::kFloat || constant.kind == jvm::Constant::Kind::kDouble)
    return fmt::format("{}", constant.real);
  if (constant.kind == jvm::Constant::Kind::kString) return '"' + jvm::to_utf8(constant.text) + '"';
  if (std::string name = probing::expression_of(tracer_, operand); !name.empty()) return name;
  if (is_load(operand.op())) return fmt::format("local{}", operand.instruction().operand);
  const std::optional<probing::Call> call = probing::Call::of(operand);
  if (!call) return "...";
  std::vector<std::string> arguments;
  for (std::size_t index = 0; index < call->types.size(); ++index)
    arguments.push_back(operand_text(call->argument(index)));
  return fmt::format("{}{}({})", call->has_receiver() ? operand_text(call->receiver()) + "." : "",
                     jvm::to_utf8(call->target.name), fmt::join(arguments, ", "));
}

std::string Conditions::of_branch(const probing::Ref& test, bool jumps) {
  constexpr std::array<std::string_view, 6> kSigns{"==", "!=", "<", ">=", ">", "<="};
  const Opcode op = test.op();
  const int first = static_cast<int>(op >= Opcode::kIfnull ? Opcode::kIfnull : Opcode::kIfeq);
  const int sign = (static_cast<int>(op) - first) % 6 ^ (jumps ? 0 : 1);
  probing::Ref left = test.operand(0);
  std::string right = op >= Opcode::kIfnull ? "null" : "0";
  if (in_range(op, Opcode::kIfIcmpeq, Opcode::kIfAcmpne)) {
    right = operand_text(test.operand(1));
  } else if (in_range(left.op(), Opcode::kLcmp, Opcode::kDcmpg)) {
    right = operand_text(left.operand(left.instruction().pops / 2));
    left = left.operand(0);
  } else if (op <= Opcode::kIfne &&
             (left.op() == Opcode::kInstanceof || probing::static_type(tracer_, left) == "Z")) {
    return (sign == 0 ? "!" : "") + operand_text(left);
  }
  return fmt::format("{} {} {}", operand_text(left), kSigns[sign], right);
}

std::string Conditions::of_switch(const probing::Ref& test, const FlowGraph& graph, const Node& node,
                                  const Move& move) {
  probing::Ref value = test.operand(0);
  if (value.op() == Opcode::kIaload) value = value.operand(1);
  const std::optional<probing::Call> call = probing::Call::of(value);
  // A switch on a string tests its hash, then equals(), and then a local that has no name.
  const bool is_hidden = is_load(value.op()) && !test.frame->code().locals.empty() &&
                         probing::expression_of(tracer_, value).empty();
  if (is_hidden || (call && call->is("java/lang/String", "hashCode"))) return {};
  const bool on_enum = call && call->target.name == "ordinal" && call->has_receiver();
  const std::string subject = operand_text(on_enum ? call->receiver() : value);
  if (move.kind != Move::Kind::kCase) return subject + " fits no case";
  const int64_t key = graph.cases(node)[move.index].key;
  if (const jvm::ClassId type = on_enum ? calls_.program().find_class(call->target.owner) : jvm::ClassId()) {
    for (const jvm::FieldId field : calls_.program().fields(type)) {
      const jvm::Slot& slot = calls_.symbols()[jvm::SlotId(field.value)];
      if (slot.constant == key + 1 && calls_.program()[field].access.is_enum())
        return subject + " == " + jvm::to_utf8(slot.name);
    }
  }
  return on_enum ? subject + " fits a case" : fmt::format("{} == {}", subject, key);
}

std::string Conditions::of_raise(const FlowGraph& graph, const Node& node, const Raise& raise) const {
  if (node.kind == NodeKind::kThrow || node.kind == NodeKind::kRethrow) return {};
  const std::string type = jvm::to_utf8(jvm::simple_name(calls_.types()[raise.as].name));
  const jvm::Call* call = call_of(calls_, graph, node);
  if (call == nullptr || !call->method) return type + " is thrown";
  const jvm::MemberRef& callee = calls_.symbols()[call->method].member;
  const std::string name = callee.name == "<init>" ? "new " + jvm::to_utf8(jvm::simple_name(callee.owner))
                                                   : jvm::to_utf8(callee.name);
  return fmt::format("{}() throws {}", name, type);
}

}  // namespace logwright::logmap
