#pragma once

#include <compare>
#include <cstdint>

#include "base/ids.h"

namespace logwright::jvm {

using ClassId = Id<struct ClassTag>;
using MethodId = Id<struct MethodTag>;
using FieldId = Id<struct FieldTag>;

// One instruction of a program. `instruction` indexes `Code::instructions`.
struct Location {
  MethodId method;
  std::uint32_t instruction = 0;

  friend auto operator<=>(const Location&, const Location&) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, Location at) {
    return Hash::combine(std::move(hash), at.method, at.instruction);
  }
};

}  // namespace logwright::jvm
