#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "logmap/probing/tracer.h"

namespace logwright::logmap::probing {

// Narrows a search for calls to the classes whose constant pool may name the method, so that most of a large
// program is never decoded.
class CallIndex {
 public:
  explicit CallIndex(const jvm::Program& program);

  // The classes that may call a method of one of these names, in order.
  std::vector<jvm::ClassId> callers_of(std::span<const std::string_view> names) const;

 private:
  std::vector<std::vector<std::uint32_t>> name_hashes_;
};

// One place where a class calls a method, or takes a reference to it.
struct CallSite {
  jvm::Location location;
  jvm::MemberRef target;
  bool is_reference = false;
};

// The sites in a class whose target `wanted` accepts, in the order of the code. It is asked once a constant.
// Methods that could not be searched are added to `damaged`.
std::vector<CallSite> find_call_sites(Tracer& tracer, jvm::ClassId type,
                                      absl::FunctionRef<bool(const jvm::MemberRef&)> wanted,
                                      std::vector<jvm::MethodId>* damaged = nullptr);

}  // namespace logwright::logmap::probing
