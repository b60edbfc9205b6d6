#include "jvm/calls/type_sets.h"

#include <algorithm>

namespace logwright::jvm {

TypeSets::TypeSets(const Types& types) : types_(types), exact_(types.size()), instances_(types.size()) {
  intern({});
  sets_.emplace_back();
  intern({TypeId()});
}

TypeSetId TypeSets::intern(std::vector<TypeId> members) {
  if (members.size() > kLargest) return kAny;
  const auto [entry, added] = ids_.try_emplace(members, sets_.size());
  if (added) sets_.push_back(std::move(members));
  return entry->second;
}

TypeSetId TypeSets::exactly(TypeId type) {
  if (!types_[type].loaded && !types_[type].lambda) return kLibrary;
  if (!exact_[type]) exact_[type] = intern({type});
  return exact_[type];
}

TypeSetId TypeSets::instances_of(TypeId declared) {
  if (!declared) return kLibrary;
  if (!instances_[declared]) {
    const Type& type = types_[declared];
    const bool listed =
        (type.loaded || type.lambda) && !is_language_library(type.name) && type.instances.size() <= kLargest;
    instances_[declared] = type.instances.empty() ? kLibrary : listed ? intern(type.instances) : kAny;
  }
  return instances_[declared];
}

TypeSetId TypeSets::unite_members(TypeSetId first, TypeSetId second) {
  TypeSetId& united = unions_[{std::min(first, second), std::max(first, second)}];
  if (!united) {
    std::vector<TypeId> members;
    std::ranges::set_union(sets_[first], sets_[second], std::back_inserter(members));
    united = intern(std::move(members));
  }
  return united;
}

TypeSetId TypeSets::narrow(TypeSetId set, TypeId type) {
  if (set == kEmpty) return set;
  const TypeSetId widest = instances_of(type);
  if (set == kAny || set == widest || widest == kLibrary) return widest;
  TypeSetId& narrowed = narrowed_[{set, type}];
  if (!narrowed) {
    std::vector<TypeId> members = sets_[set];
    std::erase_if(members, [&](TypeId member) {
      if (types_[type].loaded) return !member || !types_.is_subtype(member, type);
      return member && types_[member].is_complete && !types_.is_subtype(member, type);
    });
    narrowed = intern(std::move(members));
  }
  return narrowed;
}

}  // namespace logwright::jvm
