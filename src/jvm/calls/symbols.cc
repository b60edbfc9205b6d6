#include "jvm/calls/symbols.h"

#include "base/parallel.h"
#include "jvm/descriptor.h"

namespace logwright::jvm {
namespace {

// Above the ordinal of any enum constant.
constexpr int32_t kFirstLibraryConstant = 1 << 16;

// Scala's lambdas implement `apply` under names such as `apply$mcV$sp`.
bool implements(const Lambda& lambda, const MemberRef& call) {
  const bool named = call.name == lambda.method_name ||
                     (call.name.starts_with("apply") && lambda.method_name.starts_with("apply$mc"));
  return named && parameter_types(call.descriptor).size() == parameter_types(lambda.method_descriptor).size();
}

}  // namespace

Symbols::Symbols(const Program& program) : program_(program), types_(program) {
  add_declared_slots();
  length_slot = slots_.add({.name = "length", .descriptor = "I", .is_final = true});
  size_slot = slots_.add({.name = "size()", .descriptor = "I"});
  pool_ids_.resize(program.classes().size());
  for (const ClassId id : program.classes()) {
    pool_ids_[id].resize(program[id].pool.size());
    for (uint32_t index = 0; index < pool_ids_[id].size(); ++index)
      pool_ids_[id][index] = intern_entry(id, index);
  }
  for (std::size_t index = 0; index < types_.size(); ++index) {
    const TypeId id(index);
    const Signature single = types_[id].single_method;
    if (!single.name.empty())
      single_methods_[id] = intern_method({types_[id].name, single.name, single.descriptor});
  }
  types_.link();
  parallel_for(slots_.size(), [&](std::size_t index) {
    Slot& slot = slots_[SlotId(index)];
    slot.type = types_.of_descriptor(slot.descriptor);
  });
  const std::size_t named = methods_.size();
  parallel_for(named, [&](std::size_t index) { describe_method(MethodRefId(index)); });
  for (std::size_t index = 0; index < methods_.size(); ++index) {
    if (index >= named) describe_method(MethodRefId(index));
    if (!methods_[MethodRefId(index)].resolved) describe_library_method(MethodRefId(index));
  }
}

void Symbols::add_declared_slots() {
  slots_.reserve(program_.fields().size() * 5 / 4);
  for (const ClassId owner : program_.classes()) {
    int32_t constants = 0;
    for (const FieldId id : program_.fields(owner)) {
      const Field& field = program_[id];
      Slot slot{.name = field.name,
                .descriptor = field.descriptor,
                .owner = TypeId(owner.value),
                .is_declared = true,
                .is_static = field.access.is_static(),
                .is_final = field.access.is_final(),
                .is_volatile = field.access.is_volatile()};
      if (field.access.is_enum()) slot.constant = ++constants;
      if (field.name == "$assertionsDisabled") slot.constant = 1;
      slots_.push_back(slot);
    }
  }
}

uint32_t Symbols::intern_entry(ClassId owner, uint32_t index) {
  const ConstantPool& pool = program_[owner].pool;
  switch (pool.tag(index)) {
    case Tag::kClass:
      return types_.intern(pool.class_name(index)).value;
    case Tag::kField:
      return intern_slot(pool.member(index)).value;
    case Tag::kMethod:
    case Tag::kInterfaceMethod:
      return intern_method(pool.member(index)).value;
    case Tag::kInvokeDynamic:
      return add_closure(owner, index).value;
    default:
      return TypeId::kNone;
  }
}

MethodRefId Symbols::intern_method(const MemberRef& member) {
  const TypeId owner = types_.intern(member.owner);
  const SelectorId selector =
      selectors_.try_emplace({member.name, member.descriptor}, selectors_.size()).first->second;
  const auto [entry, added] = method_ids_.try_emplace({owner, selector}, methods_.size());
  if (added) methods_.push_back({.member = member, .owner = owner, .selector = selector});
  return entry->second;
}

SlotId Symbols::intern_slot(const MemberRef& member) {
  if (const FieldId declared = program_.resolve_field(member)) return SlotId(declared.value);
  const TypeId owner = types_.intern(member.owner);
  const auto [entry, added] = library_slots_.try_emplace({owner, member.name}, slots_.size());
  if (added) {
    Slot slot{.name = member.name, .descriptor = member.descriptor, .owner = owner};
    // `TimeUnit.SECONDS` is a constant of its own, but `Boolean.TRUE` is also what boxing gives.
    const bool capitals = member.name.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
    if (capitals && class_of_type(member.descriptor) == member.owner && member.owner != "java/lang/Boolean") {
      slot.constant = kFirstLibraryConstant + static_cast<int32_t>(library_slots_.size());
    }
    slots_.push_back(slot);
  }
  return entry->second;
}

LambdaId Symbols::add_closure(ClassId host, uint32_t index) {
  const ConstantPool& pool = program_[host].pool;
  const std::optional<Lambda> lambda = pool.lambda(index);
  if (!lambda || lambda->body.kind < HandleKind::kInvokeVirtual) return {};
  Closure closure{.source = *lambda, .host = host};
  closure.type = types_.add_lambda(types_.intern(lambda->interface), LambdaId(closures_.size()));
  closure.method = intern_method({lambda->interface, lambda->method_name, lambda->method_descriptor});
  closure.body = intern_method(lambda->body.member);
  closure.captures.first = slots_.size();
  for (const std::string_view type : parameter_types(pool.member(index).descriptor)) {
    slots_.push_back({.name = "captured", .descriptor = type, .is_declared = true, .is_final = true});
  }
  closure.captures.last = slots_.size();
  return closures_.add(closure);
}

void Symbols::describe_method(MethodRefId id) {
  MethodRef& method = methods_[id];
  const MemberRef& member = method.member;
  const ClassId owner = types_[method.owner].loaded;
  method.result = types_.of_descriptor(return_type(member.descriptor));
  method.resolved = program_.resolve_method(owner, member.name, member.descriptor);
  if (!method.resolved || program_[method.resolved].has_code()) return;
  for (const std::string_view name : program_.declared_exceptions(method.resolved)) {
    if (const TypeId type = types_.find(name)) method.thrown.push_back(type);
  }
}

// Interning a callback may move the table, so no reference into it lasts across that.
void Symbols::describe_library_method(MethodRefId id) {
  MethodRef method = methods_[id];
  const Type& owner = types_[method.owner];
  std::vector<TypeId> above{method.owner};
  if (method.member.name != "<init>")
    above.insert(above.end(), owner.supertypes.begin(), owner.supertypes.end());
  std::erase_if(above, [&](TypeId type) { return !types_[type].is_jdk; });

  std::optional<JdkMethod> known;
  for (std::size_t index = 0; index < above.size() && !known; ++index) {
    known = find_jdk_class(types_[above[index]].name)->find({method.member.name, method.member.descriptor});
  }
  const bool is_array = owner.name.starts_with('[');
  if (is_array || types_.is_subtype(method.owner, types_.throwable)) {
    method.model = Model::kSafe;
  } else if (!above.empty()) {
    const bool is_enum =
        types_[above.front()].super && types_[types_[above.front()].super].name == "java/lang/Enum";
    const std::string_view name =
        is_enum && method.member.name == "ordinal" ? "java/lang/Enum" : types_[above.front()].name;
    method.model = model_of({name, method.member.name, method.member.descriptor});
  }
  // The enum of a missing jar: `switch` needs its ordinal.
  if (!owner.is_complete && method.member.name == "ordinal" && method.member.descriptor == "()I") {
    method.model = Model::kOrdinal;
  }
  method.throws_anything = !known && !owner.is_complete && method.model == Model::kOpaque;
  if (known && !is_array) {
    for (const std::string_view name : known->thrown) {
      // An exception that no code names can be caught only as one of its superclasses.
      std::string_view named = name;
      while (!types_.find(named)) named = find_jdk_class(named)->supertypes.front();
      const TypeId type = types_.find(named);
      method.throws_anything = method.throws_anything || type == types_.throwable;
      if (type != types_.throwable) method.thrown.push_back(type);
    }
    for (const JdkMethod::Callback& callback : known->callbacks) {
      const auto [name, descriptor] = callback.signature;
      method.callbacks.push_back(
          {callback.operand, callback.timing, intern_method({"java/lang/Object", name, descriptor})});
    }
  }
  methods_[id] = std::move(method);
}

MethodRefId Symbols::single_method(TypeId type) const {
  const auto found = single_methods_.find(type);
  return found == single_methods_.end() ? MethodRefId() : found->second;
}

FunctionId Symbols::dispatch(TypeId receiver, MethodRefId call) const {
  const MemberRef& member = methods_[call].member;
  ClassId owner = types_[receiver].loaded;
  if (const LambdaId lambda = types_[receiver].lambda) {
    if (implements(closures_[lambda].source, member)) return bridge(lambda);
    owner = types_[methods_[closures_[lambda].method].owner].loaded;
  }
  const MethodId found = program_.resolve_method(owner, member.name, member.descriptor);
  const bool runs = found && program_[found].has_code() && !program_[found].access.is_static();
  return runs ? FunctionId(found.value) : FunctionId();
}

}  // namespace logwright::jvm
