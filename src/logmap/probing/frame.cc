// Ref, Frame and Call: views of one instruction in one activation.
#include <algorithm>
#include <array>

#include "logmap/probing/tracer.h"

namespace logwright::logmap::probing {

using jvm::Opcode;

Opcode Ref::op() const { return value.kind == jvm::Value::Kind::kResult ? instruction().op : Opcode::kNop; }

const jvm::Instruction& Ref::instruction() const { return frame->code()[value.index]; }

jvm::MemberRef Ref::member() const { return frame->pool->member(instruction().index()); }

jvm::Constant Ref::constant() const {
  switch (op()) {
    case Opcode::kIconst:
      return {.kind = jvm::Constant::Kind::kInt, .integer = instruction().operand};
    case Opcode::kLconst:
      return {.kind = jvm::Constant::Kind::kLong, .integer = instruction().operand};
    case Opcode::kLdc:
      return frame->pool->constant(instruction().index());
    default:
      return {};
  }
}

Ref Ref::operand(std::uint32_t slot, std::string_view declared) const {
  return {frame, frame->body->operand(value.index, slot), value.index, declared};
}

const Ref* Frame::binding(jvm::Value value) const {
  const bool bound = value.kind == jvm::Value::Kind::kParameter && value.slot < arguments.size() &&
                     arguments[value.slot].frame != nullptr;
  return bound ? &arguments[value.slot] : nullptr;
}

Call::Call(const Frame& in, std::uint32_t instruction)
    : frame(&in),
      at(instruction),
      op(in.code()[at].op),
      target(in.pool->member(in.code()[at].index())),
      types(jvm::parameter_types(target.descriptor)) {}

std::optional<Call> Call::of(const Ref& origin) {
  if (!jvm::is_call(origin.op()) && origin.op() != Opcode::kInvokedynamic) return std::nullopt;
  return Call(*origin.frame, origin.value.index);
}

Ref Call::argument(std::size_t index) const {
  if (index >= types.size()) return {frame, {}, at};
  std::uint32_t slot = has_receiver() ? 1 : 0;
  for (std::size_t before = 0; before < index; ++before) slot += jvm::slots_of(types[before]);
  return {frame, frame->body->operand(at, slot), at, types[index]};
}

Refs Call::operands() const {
  Refs all;
  if (has_receiver()) all.push_back(receiver());
  for (std::size_t index = 0; index < types.size(); ++index) all.push_back(argument(index));
  return all;
}

std::string_view source_method_name(std::string_view name) {
  for (const std::string_view prefix : {"lambda$", "$anonfun$"}) {  // javac, scalac
    if (!name.starts_with(prefix)) continue;
    name = source_method_name(name.substr(prefix.size()));
    name = name.substr(0, name.find('$', 1));
    if (name == "new") return "<init>";
    return name == "static" ? "<clinit>" : name;
  }
  name = name.substr(0, name.find("$lambda", 1));  // kotlinc
  // scalac numbers the local methods that it lifts.
  const std::size_t last = name.find_last_not_of("0123456789");
  return last != std::string_view::npos && last > 0 && last + 1 < name.size() && name[last] == '$'
             ? name.substr(0, last)
             : name;
}

std::optional<Ref> passed_through(const Call& call) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 12> kIdentities{{
      {"java/util/Objects", "requireNonNull"},
      {"com/google/common/base/Preconditions", "checkNotNull"},
      {"scala/Predef$", "augmentString"},
      {"scala/Predef$", "wrapRefArray"},
      {"scala/Predef$", "genericWrapArray"},
      {"scala/Predef$", "any2stringadd"},
      {"scala/runtime/ScalaRunTime$", "wrapRefArray"},
      {"scala/runtime/ScalaRunTime$", "genericWrapArray"},
      {"org/apache/logging/log4j/util/Unbox", "box"},
      {"org/apache/spark/internal/LogEntry$", "from"},
      {"kotlin/coroutines/jvm/internal/Boxing", "boxInt"},
      {"kotlin/coroutines/jvm/internal/Boxing", "boxLong"},
  }};
  if (call.types.empty()) return std::nullopt;
  const auto& [owner, name, descriptor] = call.target;
  const bool boxes = call.types.size() == 1 && call.types[0].size() == 1 &&
                     ((name == "valueOf" && owner.starts_with("java/lang/") && owner != "java/lang/String") ||
                      (name.starts_with("boxTo") && owner == "scala/runtime/BoxesRunTime"));
  // Kotlin copies an array that it spreads into a call.
  const bool spreads = call.is("java/util/Arrays", "copyOf") && call.argument(1).op() == Opcode::kArraylength;
  if (boxes || spreads || std::ranges::find(kIdentities, std::pair(owner, name)) != kIdentities.end())
    return call.argument(0);
  return std::nullopt;
}

}  // namespace logwright::logmap::probing
