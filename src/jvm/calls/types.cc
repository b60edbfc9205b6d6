#include "jvm/calls/types.h"

#include <algorithm>

#include "base/parallel.h"
#include "jvm/descriptor.h"

namespace logwright::jvm {

// Until link(), `supertypes` holds the direct ones.
Types::Types(const Program& program) : program_(program) {
  types_.resize(program.classes().size());
  for (const ClassId id : program.classes()) {
    const Class& source = program[id];
    Type& type = types_[TypeId(id.value)];
    type.name = source.name;
    if (source.origin == Origin::kMissing) continue;
    type.loaded = id;
    type.is_interface = source.access.is_interface();
    type.is_complete = true;
    type.super = TypeId(source.super.value);
    if (type.super) type.supertypes.push_back(type.super);
    for (const ClassId interface : source.interfaces) type.supertypes.emplace_back(interface.value);
    if (!source.access.is_enum()) continue;
    for (const FieldId field : program.fields(id)) type.enum_constants += program[field].access.is_enum();
  }
  for (const ClassId id : program.classes()) {
    if (program[id].origin == Origin::kMissing) describe_library_type(TypeId(id.value));
  }
  object = intern("java/lang/Object");
  throwable = intern("java/lang/Throwable");
  exception = intern("java/lang/Exception");
  runtime_exception = intern("java/lang/RuntimeException");
  error = intern("java/lang/Error");
  null_pointer = intern("java/lang/NullPointerException");
  arithmetic = intern("java/lang/ArithmeticException");
  class_cast = intern("java/lang/ClassCastException");
  array_index = intern("java/lang/ArrayIndexOutOfBoundsException");
}

void Types::describe_library_type(TypeId id) {
  const std::optional<JdkClass> known = find_jdk_class(types_[id].name);
  if (!known) return;
  std::vector<TypeId> direct;
  for (const std::string_view name : known->supertypes) direct.push_back(intern(name));
  Type& type = types_[id];
  type.is_jdk = type.is_complete = true;
  type.is_interface = known->is_interface;
  type.single_method = known->single_method;
  if (!type.is_interface && !direct.empty()) type.super = direct.front();
  type.supertypes = std::move(direct);
}

TypeId Types::intern(std::string_view name) {
  if (const TypeId found = find(name)) return found;
  const TypeId id = types_.add({.name = name});
  by_name_.emplace(name, id);
  describe_library_type(id);
  return id;
}

TypeId Types::add_lambda(TypeId interface, LambdaId lambda) {
  return types_.add({.name = types_[interface].name,
                     .lambda = lambda,
                     .super = object,
                     .supertypes = {object, interface},
                     .is_complete = true});
}

void Types::link() {
  std::vector<std::vector<TypeId>> closed(size());
  parallel_for(size(), [&](std::size_t index) {
    std::vector<TypeId> list;
    const auto add = [&](TypeId id) {
      const bool fresh = std::ranges::find(list, id) == list.end();
      if (fresh) list.push_back(id);
      return fresh;
    };
    for (TypeId id(index); id && add(id);) id = types_[id].super;
    for (std::size_t next = 0; next < list.size(); ++next) {
      for (const TypeId direct : types_[list[next]].supertypes) add(direct);
    }
    add(object);
    closed[index].assign(list.begin() + 1, list.end());
  });
  for (const TypeId id : types_.ids()) {
    Type& type = types_[id];
    type.supertypes = std::move(closed[id.value]);
    const bool concrete =
        type.lambda || (type.loaded && !type.is_interface && !program_[type.loaded].access.is_abstract());
    if (concrete) type.instances.push_back(id);
    for (const TypeId super : type.supertypes) {
      type.is_complete = type.is_complete && types_[super].is_complete;
      if (concrete) types_[super].instances.push_back(id);
    }
  }
}

TypeId Types::find(std::string_view name) const {
  if (const ClassId id = program_.find_class(name)) return TypeId(id.value);
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? TypeId() : found->second;
}

TypeId Types::of_descriptor(std::string_view descriptor) const {
  return descriptor.starts_with('L') ? find(class_of_type(descriptor)) : TypeId();
}

bool Types::is_subtype(TypeId type, TypeId ancestor) const {
  const std::vector<TypeId>& all = types_[type].supertypes;
  return type == ancestor || std::ranges::find(all, ancestor) != all.end();
}

bool Types::may_overlap(TypeId first, TypeId second) const {
  const auto open = [&](TypeId id) { return types_[id].is_interface || !types_[id].is_complete; };
  return open(first) || open(second) || is_subtype(first, second) || is_subtype(second, first);
}

bool Types::is_caught_by(TypeId thrown, TypeId caught) const {
  if (caught == throwable || is_subtype(thrown, caught)) return true;
  return caught == exception && !is_subtype(thrown, throwable);
}

}  // namespace logwright::jvm
