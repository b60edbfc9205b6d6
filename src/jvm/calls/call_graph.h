// Who calls whom, found by type propagation (Sundaresan et al., "Practical virtual method call resolution
// for Java", 2000): the classes of `new` flow through locals, parameters, results and fields, with no regard
// to order or context, and each virtual call goes to what the classes of its receiver declare.
//
// The program is usually a library, so a value from outside may be any concrete subtype of its type. If that
// is a type of the JDK, such as Object or Runnable, the call is left open rather than joined to everything.
#pragma once

#include <absl/functional/function_ref.h>

#include <span>
#include <string>
#include <vector>

#include "base/digraph.h"
#include "jvm/calls/body.h"
#include "jvm/calls/lowering.h"

namespace logwright::jvm {

// The function that a virtual call with several targets goes to.
struct Dispatch {
  struct Target {
    FunctionId function;  // none: a library's method
    TypeId receiver;      // if just one class leads here

    friend auto operator<=>(const Target&, const Target&) = default;
    template <typename Hash>
    friend Hash AbslHashValue(Hash hash, const Target& target) {
      return Hash::combine(std::move(hash), target.function, target.receiver);
    }
  };

  MethodRefId method;
  std::vector<Target> targets;
};

class CallGraph {
 public:
  // `marks_of` is called from several threads.
  CallGraph(const Program& program, absl::FunctionRef<std::vector<Mark>(MethodId)> marks_of);

  const Program& program() const { return symbols_.program(); }
  const Symbols& symbols() const { return symbols_; }
  const Types& types() const { return symbols_.types(); }

  std::size_t size() const { return bodies_.size() + dispatches_.size(); }
  IdRange<FunctionId> functions() const { return {0, static_cast<uint32_t>(size())}; }
  // Each of these three gives nothing for the other two kinds of function.
  MethodId method(FunctionId id) const {
    return id.value < program().methods().size() ? MethodId(id.value) : MethodId();
  }
  LambdaId lambda(FunctionId id) const {
    return !method(id) && id.value < bodies_.size() ? LambdaId(id.value - program().methods().size())
                                                    : LambdaId();
  }
  const Dispatch* dispatch(FunctionId id) const {
    return id.value < bodies_.size() ? nullptr : &dispatches_[id.value - bodies_.size()];
  }

  // Empty for a dispatch.
  const Body& body(FunctionId id) const { return dispatch(id) == nullptr ? bodies_[id] : no_body_; }
  std::string_view descriptor(FunctionId id) const;
  bool has_receiver(FunctionId id) const { return !method(id) || !program()[method(id)].access.is_static(); }
  // The methods that run first when `id` is called: itself, or what its bridges and dispatches lead to.
  std::vector<MethodId> methods_behind(FunctionId id) const;

  // The calls that `wanted` accepts, and the targets of each dispatch.
  Digraph edges(absl::FunctionRef<bool(FunctionId caller, const Call&)> wanted) const;
  // All that a function runs or starts.
  const Digraph& callees() const { return callees_; }
  const Digraph& callers() const { return callers_; }
  // Each function after its callees, unless they share a cycle.
  std::span<const uint32_t> bottom_up() const { return bottom_up_; }

 private:
  friend class Propagation;

  Symbols symbols_;
  IdVector<FunctionId, Body> bodies_;
  std::vector<Dispatch> dispatches_;
  Body no_body_;
  Digraph callees_;
  Digraph callers_;
  std::vector<uint32_t> bottom_up_;
};

// Whether the callee runs before the caller goes on, and can throw into it.
constexpr bool runs_inline(Timing timing) {
  return timing != Timing::kSpawn && timing != Timing::kFirstUse && timing != Timing::kUndecided;
}

}  // namespace logwright::jvm
