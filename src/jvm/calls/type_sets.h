// The classes that a value may be an instance of. Equal sets have one id, and operations are remembered.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <span>
#include <vector>

#include "jvm/calls/types.h"

namespace logwright::jvm {

using TypeSetId = Id<struct TypeSetTag>;

class TypeSets {
 public:
  // A larger set becomes kAny. This bounds the work, and keeps a hub from joining all that passes it.
  static constexpr std::size_t kLargest = 24;
  static constexpr TypeSetId kEmpty{0};
  // Any subtype of the type that the value is declared with.
  static constexpr TypeSetId kAny{1};
  // Its one member, "none", stands for all the classes of libraries.
  static constexpr TypeSetId kLibrary{2};

  explicit TypeSets(const Types& types);

  // Sorted. Not for kAny.
  std::span<const TypeId> operator[](TypeSetId id) const { return sets_[id]; }

  TypeSetId exactly(TypeId type);
  // What a value of that type may be if it comes from outside.
  TypeSetId instances_of(TypeId declared);
  TypeSetId unite(TypeSetId first, TypeSetId second) {
    if (first == second || second == kEmpty || first == kAny) return first;
    return first == kEmpty || second == kAny ? second : unite_members(first, second);
  }
  TypeSetId narrow(TypeSetId set, TypeId type);

 private:
  TypeSetId intern(std::vector<TypeId> members);
  TypeSetId unite_members(TypeSetId first, TypeSetId second);

  const Types& types_;
  IdVector<TypeSetId, std::vector<TypeId>> sets_;
  IdVector<TypeId, TypeSetId> exact_;
  IdVector<TypeId, TypeSetId> instances_;
  absl::flat_hash_map<std::vector<TypeId>, TypeSetId> ids_;
  absl::flat_hash_map<std::pair<TypeSetId, TypeSetId>, TypeSetId> unions_;
  absl::flat_hash_map<std::pair<TypeSetId, TypeId>, TypeSetId> narrowed_;
};

}  // namespace logwright::jvm
