// Everything that the program's constant pools name, numbered once for the whole program, so that the
// later phases compare numbers and never text.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "jvm/calls/library_model.h"
#include "jvm/calls/types.h"

namespace logwright::jvm {

// Something that can be called. The first ones are the Program's methods, under the same numbers. Then come
// the bridges, one for each lambda, from its interface's method to its body; and then the dispatches, each
// of which picks one of the targets of a virtual call.
using FunctionId = Id<struct FunctionTag>;
using SelectorId = Id<struct SelectorTag>;
using MethodRefId = Id<struct MethodRefTag>;
// A field of the Program, under the same number; or a library's field, or a value that a lambda captures.
using SlotId = Id<struct SlotTag>;

struct MethodRef {
  struct Callback {
    uint32_t operand = 0;
    Timing timing = Timing::kOnce;
    MethodRefId method;
  };

  MemberRef member;
  TypeId owner;
  SelectorId selector;  // the name and descriptor
  MethodId resolved;    // none if a library declares it
  TypeId result;
  Model model = Model::kOpaque;
  bool throws_anything = false;  // it is from a missing jar, or it declares Throwable
  std::vector<TypeId> thrown;    // what it declares, if it has no code
  std::vector<Callback> callbacks;
};

struct Slot {
  std::string_view name;
  std::string_view descriptor;
  TypeId owner;
  TypeId type;
  bool is_declared = false;  // by a class of the program
  bool is_static = false;
  bool is_final = false;
  bool is_volatile = false;
  std::optional<int32_t> constant;  // an enum constant stands for its ordinal plus one
};

// A lambda is a class with a final slot for each captured value.
struct Closure {
  Lambda source;
  ClassId host;
  TypeId type;
  MethodRefId method;  // the interface's
  MethodRefId body;
  IdRange<SlotId> captures;
};

class Symbols {
 public:
  explicit Symbols(const Program& program);

  const Program& program() const { return program_; }
  const Types& types() const { return types_; }
  const MethodRef& operator[](MethodRefId id) const { return methods_[id]; }
  const Slot& operator[](SlotId id) const { return slots_[id]; }
  const Closure& operator[](LambdaId id) const { return closures_[id]; }
  IdRange<LambdaId> lambdas() const { return closures_.ids(); }
  std::size_t slot_count() const { return slots_.size(); }

  // The TypeId, MethodRefId, SlotId or LambdaId of a constant pool's entry. None if it is of another kind.
  template <typename IdType>
  IdType at(ClassId owner, uint32_t index) const {
    const std::vector<uint32_t>& ids = pool_ids_[owner];
    return index < ids.size() && holds(program_[owner].pool.tag(index), IdType()) ? IdType(ids[index])
                                                                                  : IdType();
  }
  // Whether any code has a call with this name and descriptor.
  bool is_named(const Method& method) const { return selectors_.contains({method.name, method.descriptor}); }
  // The call of the one abstract method of a JDK interface; none for any other type.
  MethodRefId single_method(TypeId type) const;

  FunctionId bridge(LambdaId id) const { return FunctionId(program_.methods().size() + id.value); }
  // What a virtual call runs on an instance of `receiver`. None if that is a library's method.
  FunctionId dispatch(TypeId receiver, MethodRefId call) const;

  // They stand for the length of an array and for the size of a collection.
  SlotId length_slot, size_slot;

 private:
  using Tag = ConstantPool::Tag;
  static bool holds(Tag tag, TypeId) { return tag == Tag::kClass; }
  static bool holds(Tag tag, MethodRefId) { return tag == Tag::kMethod || tag == Tag::kInterfaceMethod; }
  static bool holds(Tag tag, SlotId) { return tag == Tag::kField; }
  static bool holds(Tag tag, LambdaId) { return tag == Tag::kInvokeDynamic; }

  void add_declared_slots();
  uint32_t intern_entry(ClassId owner, uint32_t index);
  MethodRefId intern_method(const MemberRef& member);
  SlotId intern_slot(const MemberRef& member);
  LambdaId add_closure(ClassId host, uint32_t index);
  void describe_method(MethodRefId id);
  void describe_library_method(MethodRefId id);

  const Program& program_;
  Types types_;
  IdVector<MethodRefId, MethodRef> methods_;
  IdVector<SlotId, Slot> slots_;
  IdVector<LambdaId, Closure> closures_;
  IdVector<ClassId, std::vector<uint32_t>> pool_ids_;
  absl::flat_hash_map<std::pair<std::string_view, std::string_view>, SelectorId> selectors_;
  absl::flat_hash_map<std::pair<TypeId, SelectorId>, MethodRefId> method_ids_;
  absl::flat_hash_map<std::pair<TypeId, std::string_view>, SlotId> library_slots_;
  absl::flat_hash_map<TypeId, MethodRefId> single_methods_;
};

}  // namespace logwright::jvm
