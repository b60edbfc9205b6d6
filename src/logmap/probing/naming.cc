#include "logmap/probing/naming.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace logwright::logmap::probing {
namespace {

using jvm::Opcode;
using Kind = jvm::Value::Kind;

constexpr int kDeepestExpression = 8;
constexpr std::size_t kLongestExpression = 100;
constexpr std::string_view kObjectType = "Ljava/lang/Object;";

const jvm::LocalVariable* local_read_by(const Ref& ref) {
  if (ref.value.kind == Kind::kParameter) return ref.frame->code().local(ref.value.slot, 0);
  return jvm::is_load(ref.op()) ? ref.frame->code().local(ref.instruction().index(), ref.value.index)
                                : nullptr;
}

// The caller's argument, if `ref` reads a bound parameter; or the operand of a call that only hands it back.
std::optional<Ref> stands_for(const Ref& ref) {
  if (const std::optional<Call> call = jvm::is_call(ref.op()) ? Call::of(ref) : std::nullopt) {
    return passed_through(*call);
  }
  const jvm::Values sources = ref.frame->body->sources(ref.value, ref.frame->dead);
  const Ref* argument =
      sources.size() == 1 && ref.op() != Opcode::kCheckcast ? ref.frame->binding(sources[0]) : nullptr;
  return argument != nullptr ? std::optional(*argument) : std::nullopt;
}

// A class name as a descriptor. Views of the pool cannot be widened, so the few that are needed are kept.
std::string_view descriptor_of_class(std::string_view name) {
  thread_local absl::flat_hash_map<std::string, std::unique_ptr<std::string>> kept;
  if (name.starts_with('[')) return name;
  auto& descriptor = kept[std::string(name)];
  if (!descriptor) descriptor = std::make_unique<std::string>(fmt::format("L{};", name));
  return *descriptor;
}

std::string_view parameter_type(const jvm::Program& program, jvm::MethodId method, int slot) {
  if (!program[method].access.is_static() && slot-- == 0)
    return descriptor_of_class(program.class_of(method).name);
  for (const std::string_view type : jvm::parameter_types(program[method].descriptor)) {
    if (slot == 0) return type;
    slot -= jvm::slots_of(type);
  }
  return {};
}

std::string_view caught_type(const Ref& ref) {
  std::string_view type;
  for (const jvm::Handler& handler : ref.frame->code().handlers) {
    if (ref.frame->body->flow().block_of(handler.target) != ref.value.index) continue;
    if (handler.type.empty()) return "Ljava/lang/Throwable;";
    type = type.empty() || type == handler.type ? handler.type : "java/lang/Exception";
  }
  return descriptor_of_class(type);
}

std::string_view type_within(Tracer& tracer, const Ref& ref, int depth);

std::string_view type_made(Tracer& tracer, const Ref& ref, int depth) {
  const Opcode op = ref.op();
  if (ref.value.kind == Kind::kParameter)
    return parameter_type(tracer.program(), ref.frame->method, ref.value.slot);
  if (ref.value.kind == Kind::kCaught) return caught_type(ref);
  if (op == Opcode::kGetfield || op == Opcode::kGetstatic) return ref.member().descriptor;
  if (jvm::is_call(op) || op == Opcode::kInvokedynamic) return jvm::return_type(ref.member().descriptor);
  if (op == Opcode::kNew || op == Opcode::kCheckcast)
    return descriptor_of_class(ref.frame->pool->class_name(ref.instruction().index()));
  if (op == Opcode::kAnewarray) return "[Ljava/lang/Object;";
  if (op == Opcode::kLdc)
    return ref.constant().kind == jvm::Constant::Kind::kClass ? "Ljava/lang/Class;" : "Ljava/lang/String;";
  if (op == Opcode::kAaload) {
    const std::string_view array = type_within(tracer, ref.operand(0), depth + 1);
    return array.starts_with('[') ? array.substr(1) : std::string_view();
  }
  if (!jvm::is_load(op) && ref.value.kind != Kind::kMerge) return {};
  std::string_view common;
  for (const jvm::Value source : ref.frame->body->sources(ref.value, ref.frame->dead)) {
    if (ref.with(source).op() == Opcode::kAconstNull) continue;
    const std::string_view type = type_within(tracer, ref.with(source), depth + 1);
    if (!common.empty() && type != common) {
      return is_throwable(tracer.program(), common) && is_throwable(tracer.program(), type)
                 ? "Ljava/lang/Throwable;"
                 : "";
    }
    common = type;
  }
  return common;
}

std::string_view type_within(Tracer& tracer, const Ref& ref, int depth) {
  if (ref.type.size() == 1 || depth > kDeepestExpression) return ref.type;
  std::string_view type;
  if (const std::optional<Ref> inner = stands_for(ref)) type = type_within(tracer, *inner, depth + 1);
  const jvm::LocalVariable* local = local_read_by(ref);
  if ((type.empty() || type == kObjectType) && local != nullptr) type = local->type;
  if (type.empty() || type == kObjectType) type = type_made(tracer, ref, depth);
  return type.empty() || type == kObjectType ? ref.type : type;
}

class Namer {
 public:
  explicit Namer(Tracer& tracer) : tracer_(tracer) {}

  std::string name(const Ref& ref) {
    if (depth_ > kDeepestExpression) return {};
    ++depth_;
    std::string found;
    if (const std::optional<Ref> inner = stands_for(ref)) found = name(*inner);
    if (found.empty()) found = own_name(ref);
    --depth_;
    return found;
  }

 private:
  // Scala and Kotlin mark their copies of a variable: `block$1`, `$block`.
  static std::string source_name(std::string_view name) {
    if (name.starts_with("val$")) name.remove_prefix(4);
    if (const std::size_t expanded = name.rfind("$$"); expanded != std::string_view::npos)
      name.remove_prefix(expanded + 2);
    if (name.starts_with('$')) name.remove_prefix(1);
    name = name.substr(0, name.find('$'));
    return name == "outer" ? "this" : jvm::to_utf8(name);
  }

  static std::string select(const std::string& object, const std::string& member) {
    return object.empty() || object == "this" ? member : object + "." + member;
  }

  std::string own_name(const Ref& ref) {
    if (const jvm::LocalVariable* local = local_read_by(ref)) return source_name(local->name);
    const Opcode op = ref.op();
    if (ref.value.kind == Kind::kParameter) {
      return ref.value.slot == 0 && !tracer_.program()[ref.frame->method].access.is_static() ? "this" : "";
    }
    if (jvm::is_load(op)) {
      const jvm::Values sources = ref.frame->body->sources(ref.value, ref.frame->dead);
      return sources.size() == 1 ? name(ref.with(sources[0])) : "";
    }
    if (jvm::is_call(op)) return call_name(*Call::of(ref));
    if (op == Opcode::kCheckcast || jvm::in_range(op, Opcode::kI2l, Opcode::kI2s))
      return name(ref.operand(0));
    if (jvm::in_range(op, Opcode::kIadd, Opcode::kDrem)) return arithmetic_name(ref);
    if (op == Opcode::kArraylength) return select(name(ref.operand(0)), "length");
    if (jvm::in_range(op, Opcode::kIaload, Opcode::kSaload)) {
      const std::string array = name(ref.operand(0));
      return array.empty() ? "" : fmt::format("{}[{}]", array, or_dots(name(ref.operand(1))));
    }
    if (op == Opcode::kGetfield || op == Opcode::kGetstatic) return field_name(ref);
    return constant_name(ref.constant());
  }

  static std::string or_dots(const std::string& name) { return name.empty() ? "..." : name; }

  static std::string constant_name(const jvm::Constant& constant) {
    switch (constant.kind) {
      case jvm::Constant::Kind::kInt:
      case jvm::Constant::Kind::kLong:
        return std::to_string(constant.integer);
      case jvm::Constant::Kind::kFloat:
        return fmt::to_string(static_cast<float>(constant.real));
      case jvm::Constant::Kind::kDouble:
        return fmt::to_string(constant.real);
      case jvm::Constant::Kind::kString:
        return fmt::format("\"{}\"", jvm::to_utf8(constant.text));
      case jvm::Constant::Kind::kClass:
        return jvm::to_utf8(jvm::simple_name(constant.text)) + ".class";
      default:
        return {};
    }
  }

  std::string class_prefix(const Frame& frame, std::string_view owner) const {
    return owner == tracer_.program().class_of(frame.method).name ? ""
                                                                  : jvm::to_utf8(jvm::simple_name(owner));
  }

  std::string field_name(const Ref& ref) {
    const jvm::MemberRef field = ref.member();
    if (ref.op() == Opcode::kGetstatic) {
      const std::string owner = class_prefix(*ref.frame, field.owner);
      return field.name == "MODULE$" ? owner : select(owner, source_name(field.name));
    }
    // The boxes in which Scala and Kotlin keep a captured `var`.
    const bool boxed =
        field.owner.starts_with("scala/runtime/") || field.owner.starts_with("kotlin/jvm/internal/Ref");
    return boxed ? name(ref.operand(0)) : select(name(ref.operand(0)), source_name(field.name));
  }

  std::string arithmetic_name(const Ref& ref) {
    const int operation = (static_cast<int>(ref.op()) - static_cast<int>(Opcode::kIadd)) / 4;
    std::array<std::string, 2> sides;
    for (std::uint32_t side = 0; side < 2; ++side) {
      const Ref operand = ref.operand(side * ref.instruction().pops / 2);
      sides[side] = name(operand);
      if (sides[side].empty()) return {};
      if (jvm::in_range(operand.op(), Opcode::kIadd, Opcode::kDrem)) sides[side] = "(" + sides[side] + ")";
    }
    return fmt::format("{} {} {}", sides[0], "+-*/%"[operation], sides[1]);
  }

  std::string call_name(const Call& call) {
    const auto& [owner, method, descriptor] = call.target;
    if (method.starts_with("access$")) {
      const Frame* accessor = tracer_.callee(call);
      const Refs results = accessor != nullptr ? Tracer::results(*accessor) : Refs();
      return results.size() == 1 ? name(results[0]) : "";
    }
    if (owner.starts_with("java/lang/") && method.ends_with("Value") && call.types.empty())
      return name(call.receiver());
    if (owner == "scala/runtime/BoxesRunTime") return name(call.argument(0));
    if (owner == "java/lang/StringBuilder" && call.receiver().op() != Opcode::kAload) return {};
    std::vector<std::string> arguments;
    for (std::size_t index = 0; index < call.types.size(); ++index)
      arguments.push_back(or_dots(name(call.argument(index))));
    std::string list = fmt::to_string(fmt::join(arguments, ", "));
    if (list.size() > kLongestExpression / 2) list = "...";
    return select(call.has_receiver() ? name(call.receiver()) : class_prefix(*call.frame, owner),
                  fmt::format("{}({})", source_name(method), list));
  }

  Tracer& tracer_;
  int depth_ = 0;
};

}  // namespace

std::string_view static_type(Tracer& tracer, const Ref& ref) {
  const std::string_view type = type_within(tracer, ref, 0);
  return type.empty() ? kObjectType : type;
}

std::string expression_of(Tracer& tracer, const Ref& ref) {
  std::string name = Namer(tracer).name(ref);
  return name.size() > kLongestExpression ? "" : name;
}

logging::Variable variable_for(Tracer& tracer, const Ref& ref) {
  // A compiler passes the objects of a concatenation through String.valueOf.
  const std::optional<Call> call = Call::of(ref);
  const bool converts = call && call->is("java/lang/String", "valueOf") && call->types.size() == 1;
  const Ref value = converts ? call->argument(0) : ref;
  return {jvm::java_type_name(static_type(tracer, value)), expression_of(tracer, value)};
}

bool is_throwable(const jvm::Program& program, std::string_view type) {
  std::string_view name = jvm::class_of_type(type);
  for (jvm::ClassId id = program.find_class(name); id; id = program[id].super) {
    name = program[id].name;
    if (name == "java/lang/Throwable") break;
  }
  return name.ends_with("Exception") || name.ends_with("Throwable") ||
         (name.starts_with("java") && name.ends_with("Error"));
}

}  // namespace logwright::logmap::probing
