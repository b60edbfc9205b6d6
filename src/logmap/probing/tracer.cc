#include "logmap/probing/tracer.h"

#include <algorithm>

namespace logwright::logmap::probing {
namespace {

using jvm::MethodId;
using jvm::Opcode;

constexpr int kBudget = 4000;              // steps for one question
constexpr int kDeepestFrame = 14;          // activations on one chain
constexpr int kDeepestOrigin = 8;          // fields and calls on one chain
constexpr std::size_t kMostSubtypes = 64;  // that are searched for overrides
constexpr std::size_t kMostTargets = 4;    // of one call

bool is_supplier_method(const jvm::Method& method) {
  return method.descriptor == "()Ljava/lang/Object;" &&
         (method.name == "get" || method.name == "apply" || method.name == "invoke" || method.name == "call");
}

bool is_enum_constant(const jvm::Program& program, const Ref& origin) {
  const jvm::FieldId field =
      origin.op() == Opcode::kGetstatic ? program.resolve_field(origin.member()) : jvm::FieldId();
  return field && program[field].access.is_enum();
}

}  // namespace

Tracer::Body& Tracer::body(MethodId method) {
  std::unique_ptr<Body>& known = bodies_[method];
  if (!known) known = std::make_unique<Body>(Body{jvm::decode(program_, method)});
  return *known;
}

const jvm::Code& Tracer::code(MethodId method) {
  const Body& known = body(method);
  return known.flow ? known.flow->code() : known.code;
}

Frame& Tracer::new_frame(MethodId method, const Frame* parent) {
  Body& known = body(method);
  if (!known.flow) known.flow = std::make_unique<jvm::DataFlow>(program_, method, std::move(known.code));
  return frames_.emplace_back(Frame{method, known.flow.get(), &program_.pool(method), parent});
}

const Frame& Tracer::start(MethodId method) {
  frames_.clear();
  budget_ = kBudget;
  Frame& frame = new_frame(method, nullptr);
  bind_captures(frame, 0);
  return frame;
}

void Tracer::bind(Frame& frame, std::span<const Ref> operands) const {
  const jvm::Method& method = program_[frame.method];
  jvm::ParameterTypes types = jvm::parameter_types(method.descriptor);
  if (!method.access.is_static()) types.insert(types.begin(), "L");
  for (std::size_t index = 0; index < std::min(types.size(), operands.size()); ++index) {
    frame.arguments.insert(frame.arguments.end(), jvm::slots_of(types[index]), operands[index]);
  }
}

std::optional<jvm::Location> Tracer::lambda_site(MethodId method) {
  const jvm::ClassId owner = program_[method].owner;
  const auto [sites, fresh] = lambda_sites_.try_emplace(owner);
  for (const MethodId maker : fresh ? program_.methods(owner) : IdRange<MethodId>()) {
    if (program_[maker].name == "$deserializeLambda$") continue;
    const jvm::Code& made = code(maker);
    for (std::uint32_t at = 0; at < made.size(); ++at) {
      if (made[at].op != Opcode::kInvokedynamic) continue;
      const std::optional<jvm::Lambda> lambda = program_[owner].pool.lambda(made[at].index());
      if (!lambda) continue;
      // A compiler may let equal lambdas share a body, which then has no one site.
      const auto [site, first] =
          sites->second.emplace(program_.resolve_method(lambda->body.member), jvm::Location{maker, at});
      if (!first) site->second = {};
    }
  }
  const auto found = sites->second.find(method);
  return found != sites->second.end() && found->second.method ? std::optional(found->second) : std::nullopt;
}

void Tracer::bind_captures(Frame& frame, int depth) {
  const jvm::Method& method = program_[frame.method];
  if (depth > kDeepestFrame || source_method_name(method.name) == method.name) return;
  if (const std::optional<jvm::Location> site = lambda_site(frame.method)) {
    Frame& maker = new_frame(site->method, &frame);
    bind_captures(maker, depth + 1);
    bind(frame, Call(maker, site->instruction).operands());
  }
}

const Frame* Tracer::enter(MethodId method, std::span<const Ref> operands, const Frame* parent) {
  const Step step(*this);
  if (!method || !step || code(method).size() == 0) return nullptr;
  int depth = 0;
  for (const Frame* outer = parent; outer != nullptr; outer = outer->parent) {
    if (++depth > kDeepestFrame || (outer->method == method && outer != &root())) return nullptr;
  }
  Frame& frame = new_frame(method, parent);
  bind(frame, operands);
  if (!operands.empty()) prune_branches(frame);
  return &frame;
}

void Tracer::add_origins(const Ref& ref, int depth, Refs& out) {
  for (const jvm::Value source : ref.frame->body->sources(ref.value, ref.frame->dead)) {
    const Ref origin = ref.with(source);
    const std::optional<Call> call = jvm::is_call(origin.op()) ? Call::of(origin) : std::nullopt;
    std::optional<Ref> behind = call ? passed_through(*call) : std::nullopt;
    if (const Ref* argument = ref.frame->binding(source)) behind = *argument;
    if (behind && depth < 2 * kDeepestFrame && budget_-- > 0) {
      // A primitive parameter keeps its own type: the bytecode does not tell a char from an int.
      if (behind->type.empty()) behind->type = ref.type;
      add_origins(*behind, depth + 1, out);
    } else if (std::ranges::none_of(out, [&](const Ref& known) { return known.is(origin); })) {
      out.push_back(origin);
    }
  }
}

Refs Tracer::origins(const Ref& ref) {
  Refs out;
  add_origins(ref, 0, out);
  return out;
}

void Tracer::add_deep_origins(const Ref& ref, CallTest stop, bool assume_final, int depth, Refs& out) {
  for (const Ref& origin : origins(ref)) {
    Refs behind;
    if (depth < kDeepestOrigin && jvm::is_call(origin.op())) {
      const Call call = *Call::of(origin);
      if (const Frame* frame = stop(call) ? nullptr : callee(call)) behind = results(*frame);
    } else if (depth < kDeepestOrigin && !is_enum_constant(program_, origin)) {
      behind = stored_values(origin, assume_final);
    }
    if (behind.empty()) out.push_back(origin);
    for (const Ref& next : behind) add_deep_origins(next, stop, assume_final, depth + 1, out);
  }
}

Refs Tracer::deep_origins(const Ref& ref, CallTest stop, bool assume_final) {
  Refs out;
  add_deep_origins(ref, stop, assume_final, 0, out);
  return out;
}

Refs Tracer::deep_origins(const Ref& ref) {
  return deep_origins(ref, [](const Call&) { return false; });
}

std::optional<Ref> Tracer::only_origin(const Ref& ref) {
  const Refs all = origins(ref);
  return all.size() == 1 ? std::optional(all[0]) : std::nullopt;
}

std::optional<std::int64_t> Tracer::integer(const Ref& ref) {
  const std::optional<Ref> origin = only_origin(ref);
  const jvm::Constant constant = origin ? origin->constant() : jvm::Constant();
  const bool whole =
      constant.kind == jvm::Constant::Kind::kInt || constant.kind == jvm::Constant::Kind::kLong;
  return whole ? std::optional(constant.integer) : std::nullopt;
}

const Frame* Tracer::enter_lambda(const Ref& origin, std::span<const Ref> arguments) {
  const std::optional<jvm::Lambda> lambda = origin.frame->pool->lambda(origin.instruction().index());
  if (!lambda || lambda->body.kind == jvm::HandleKind::kNewInvokeSpecial) return nullptr;
  Refs operands = Call::of(origin)->operands();
  operands.insert(operands.end(), arguments.begin(), arguments.end());
  const auto& [kind, target] = lambda->body;
  const bool is_virtual =
      kind == jvm::HandleKind::kInvokeVirtual || kind == jvm::HandleKind::kInvokeInterface;
  return enter(is_virtual ? only_target(target) : program_.resolve_method(target), operands, origin.frame);
}

std::vector<MethodId> Tracer::targets(const jvm::MemberRef& called) const {
  const MethodId resolved = program_.resolve_method(called);
  if (!resolved) return {};
  std::vector<MethodId> found(program_[resolved].has_code() ? 1 : 0, resolved);
  if (program_[resolved].access.is_final() || program_[resolved].access.is_private()) return found;
  std::vector<jvm::ClassId> pending{program_.find_class(called.owner)};
  for (std::size_t next = 0; next < pending.size(); ++next) {
    const std::vector<jvm::ClassId>& subtypes = program_[pending[next]].subtypes;
    if (pending.size() + subtypes.size() > kMostSubtypes) return {};
    for (const jvm::ClassId subtype : subtypes) {
      pending.push_back(subtype);
      const MethodId method = program_.declared_method(subtype, called.name, called.descriptor);
      if (method && program_[method].has_code() && std::ranges::find(found, method) == found.end())
        found.push_back(method);
    }
  }
  return found;
}

MethodId Tracer::only_target(const jvm::MemberRef& called) const {
  const std::vector<MethodId> found = targets(called);
  if (found.size() != 1) return {};
  // Lambdas and proxies implement an interface without being among its subtypes.
  const MethodId resolved = program_.resolve_method(called);
  return program_.class_of(resolved).access.is_interface() && !program_[resolved].has_code() ? MethodId()
                                                                                             : found[0];
}

std::vector<const Frame*> Tracer::callees(const Call& call) {
  if (const Frame* only = callee(call)) return {only};
  if (call.op != Opcode::kInvokevirtual && call.op != Opcode::kInvokeinterface) return {};
  const std::vector<MethodId> methods = targets(call.target);
  if (methods.empty() || methods.size() > kMostTargets) return {};
  const jvm::ClassId declarer = program_[program_.resolve_method(call.target)].owner;
  if (program_[declarer].access.is_interface() && program_.methods(declarer).size() == 1) return {};
  std::vector<const Frame*> frames;
  for (const MethodId method : methods) {
    frames.push_back(enter(method, call.operands(), call.frame));
    if (frames.back() == nullptr) return {};
  }
  return frames;
}

std::optional<Call> Tracer::lambda_consumer(const Frame& frame) {
  const std::optional<jvm::Location> site = lambda_site(frame.method);
  if (!site) return std::nullopt;
  Frame& maker = new_frame(site->method, &frame);
  bind_captures(maker, 0);
  for (std::uint32_t at = site->instruction; at < maker.code().size(); ++at) {
    if (!jvm::is_call(maker.code()[at].op)) continue;
    const Call call(maker, at);
    const auto is_the_lambda = [&](const Ref& operand) {
      return maker.body->sources(operand.value, maker.dead) ==
             jvm::Values{jvm::Value::result(site->instruction)};
    };
    if (std::ranges::any_of(call.operands(), is_the_lambda)) return call;
  }
  return std::nullopt;
}

const Frame* Tracer::callee(const Call& call) {
  if (call.op == Opcode::kInvokedynamic) return nullptr;
  const Refs operands = call.operands();
  MethodId method = program_.resolve_method(call.target);
  if (call.op == Opcode::kInvokevirtual || call.op == Opcode::kInvokeinterface) {
    const std::optional<Ref> receiver = only_origin(call.receiver());
    if (receiver && receiver->op() == Opcode::kInvokedynamic && receiver->member().name == call.target.name) {
      return enter_lambda(*receiver, std::span(operands).subspan(1));
    }
    method = exact_target(call);
    if (!method) method = only_target(call.target);
  }
  return enter(method, operands, call.frame);
}

const Frame* Tracer::supplier(const Ref& origin) {
  if (origin.op() == Opcode::kInvokedynamic) return enter_lambda(origin, {});
  std::string_view type;
  if (origin.op() == Opcode::kNew) type = origin.frame->pool->class_name(origin.instruction().index());
  // Kotlin keeps one instance of a lambda that captures nothing.
  if (origin.op() == Opcode::kGetstatic && origin.member().name == "INSTANCE") type = origin.member().owner;
  const jvm::ClassId owner = program_.find_class(type);
  for (const MethodId method : owner ? program_.methods(owner) : IdRange<MethodId>()) {
    if (is_supplier_method(program_[method])) return enter(method, {&origin, 1}, origin.frame);
  }
  return nullptr;
}

Refs Tracer::results(const Frame& frame) {
  const jvm::ControlFlow& flow = frame.body->flow();
  std::vector<bool> ordinary(flow.blocks().size());
  Refs usual;
  Refs exceptional;
  for (const std::uint32_t index : flow.reverse_postorder()) {
    const jvm::Block& block = flow[index];
    ordinary[index] = index == 0 || std::ranges::any_of(block.predecessors,
                                                        [&](std::uint32_t from) { return ordinary[from]; });
    const jvm::Instruction& last = frame.code()[block.last()];
    if (jvm::is_return(last.op) && last.pops > 0 && !frame.dead.is_dead(index)) {
      (ordinary[index] ? usual : exceptional)
          .push_back({&frame, frame.body->operand(block.last(), 0), block.last()});
    }
  }
  return usual.empty() ? exceptional : usual;
}

}  // namespace logwright::logmap::probing
