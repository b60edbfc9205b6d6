#include "jvm/calls/throws.h"

#include <algorithm>

namespace logwright::jvm {
namespace {

constexpr std::size_t kMostThrown = 12;

bool covers(const Types& types, Thrown wide, Thrown thrown) {
  return wide == thrown ||
         (wide.type && thrown.type && !wide.is_exact && types.is_subtype(thrown.type, wide.type));
}

}  // namespace

TypeId family_of(const Types& types, TypeId type) {
  const auto is_root = [&](TypeId id) { return !id || id == types.exception || id == types.throwable; };
  while (!is_root(type) && !is_root(types[type].super)) type = types[type].super;
  return type;
}

bool add_thrown(const Types& types, Throws& set, Thrown thrown) {
  if (std::ranges::binary_search(set, thrown)) return false;
  if (set.size() >= kMostThrown && thrown.type) {
    if (std::ranges::any_of(set, [&](Thrown other) { return covers(types, other, thrown); })) return false;
    thrown = {family_of(types, thrown.type)};
  }
  set.insert(std::ranges::lower_bound(set, thrown), thrown);
  return true;
}

bool add_thrown(const Types& types, Throws& set, std::span<const Thrown> more) {
  bool grew = false;
  for (const Thrown thrown : more) grew |= add_thrown(types, set, thrown);
  return grew;
}

bool may_be(const Types& types, Thrown thrown, TypeId wanted) {
  if (!thrown.type || !wanted) return thrown.type == wanted;
  return types.is_subtype(thrown.type, wanted) ||
         (!thrown.is_exact && types.is_caught_by(wanted, thrown.type));
}

}  // namespace logwright::jvm
