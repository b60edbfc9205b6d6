// What a call can do to its caller, for a walk that does not go into the callee.
#pragma once

#include <cstdint>

#include "jvm/calls/call_graph.h"
#include "jvm/calls/throws.h"

namespace logwright::jvm {

// The values from `low` to `high`. The default is all of them.
struct Range {
  int64_t low = -kLargestValue;
  int64_t high = kLargestValue;

  friend bool operator==(const Range&, const Range&) = default;
};
inline constexpr Range kNotNull{1, kLargestValue};

// The values of a type, given as a field descriptor.
Range range_of(const Types& types, std::string_view descriptor);

// A set of slots as a Bloom filter with one hash function.
using SlotMask = uint64_t;
constexpr SlotMask mask_of(SlotId slot) { return SlotMask{1} << (slot.value % 64); }

struct Summary {
  Throws throws;
  SlotMask writes = 0;
  Range result{1, 0};  // empty until it returns
  bool returns = false;
  bool exits = false;         // it may end the process
  bool uses_outside = false;  // it runs code that the analysis cannot see
  bool uses_unknown = false;  // some of that is not the JDK's, and so may throw what nothing declares
};

// Returns whether `into` grew.
bool join_summary(const Types& types, Summary& into, const Summary& more);

class Summaries {
 public:
  explicit Summaries(const CallGraph& graph);

  const Summary& operator[](FunctionId id) const { return summaries_[id]; }
  // Of any operation of `function`'s body that is in `block`. A kThrow is not covered.
  Summary of_op(FunctionId function, uint32_t block, const Op& op) const;
  bool returns(const Call& call) const;
  // Of a library's method, for a caller that catches and declares nothing.
  Summary of_library(MethodRefId method) const;

 private:
  bool update(FunctionId id);
  Summary of_body(FunctionId id) const;
  void add_awaited(FunctionId function, uint32_t block, Throws& throws) const;

  const CallGraph& graph_;
  IdVector<FunctionId, Summary> summaries_;
};

}  // namespace logwright::jvm
