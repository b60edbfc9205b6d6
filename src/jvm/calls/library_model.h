// What some JDK methods compute, as far as it decides conditions. The generated table cannot know this.
#pragma once

#include <cstdint>

#include "jvm/constant_pool.h"

namespace logwright::jvm {

enum class Model : uint8_t {
  kOpaque,      // any result; may throw an unchecked exception
  kSafe,        // any result; throws nothing
  kCreates,     // the same, and the result is not null
  kHasNext,     // safe, and a loop that it controls ends
  kChanges,     // opaque, and may change the size of a collection
  kExits,       // never returns
  kReflects,    // may call any method
  kEquals,      // whether its two operands are the same value
  kWraps,       // boxes its operand, or makes an Optional of it
  kUnwraps,     // the reverse
  kEmpty,       // an Optional of null
  kIsPresent,   // of an Optional
  kIsAbsent,    // of an Optional
  kIsNull,      // Objects.isNull
  kIsNotNull,   // Objects.nonNull
  kRequires,    // returns its first operand, which must not be null
  kOrdinal,     // of an enum constant
  kTextHash,    // String.hashCode
  kTextEmpty,   // String.isEmpty
  kPure,        // the same operands give the same result
  kSize,        // of a collection
  kSizeIsZero,  // of a collection
};

// `method.owner` is the JDK class that is named by the call, or the nearest one above it.
Model model_of(const MemberRef& method);

}  // namespace logwright::jvm
