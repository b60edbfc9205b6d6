// Sets of exception types, and where each goes among a block's handlers.
#pragma once

#include <absl/container/inlined_vector.h>

#include <span>

#include "jvm/calls/body.h"

namespace logwright::jvm {

struct Thrown {
  // None stands for the unchecked exceptions that a library does not declare. They are thrown only toward a
  // `catch` that an author wrote for them, and are of no class of the program.
  TypeId type;
  bool is_exact = false;  // otherwise any subtype too

  friend auto operator<=>(const Thrown&, const Thrown&) = default;
};

// Sorted.
using Throws = absl::InlinedVector<Thrown, 2>;

// The ancestor just below Exception or Throwable, such as IOException or RuntimeException.
TypeId family_of(const Types& types, TypeId type);

// Returns whether `set` grew. Past a cap, types give way to their superclasses.
bool add_thrown(const Types& types, Throws& set, Thrown thrown);
bool add_thrown(const Types& types, Throws& set, std::span<const Thrown> more);

// Whether a thrown value may be an instance of `wanted`; a `wanted` of none fits only the undeclared.
bool may_be(const Types& types, Thrown thrown, TypeId wanted);

// Calls `caught(handler, as)` for each handler that may get the exception, and returns whether it may
// also pass them all. `Handler` has the `type` and `by_author` of a BodyHandler.
template <typename Handler, typename Caught>
bool route(const Types& types, Thrown thrown, std::span<const Handler> handlers, Caught caught) {
  for (const Handler& handler : handlers) {
    if (!thrown.type) {
      const bool broad = types.is_subtype(types.runtime_exception, handler.type);
      const bool fits = types.is_unchecked(handler.type) && !types[handler.type].loaded;
      if (broad || fits) caught(handler, broad ? thrown : Thrown{handler.type});
      if (broad) return false;
    } else if (types.is_caught_by(thrown.type, handler.type)) {
      caught(handler, thrown);
      return false;
    } else if (!thrown.is_exact && types.is_caught_by(handler.type, thrown.type)) {
      caught(handler, Thrown{handler.type});
    }
  }
  return true;
}

}  // namespace logwright::jvm
