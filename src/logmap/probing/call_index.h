#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "logmap/probing/tracer.h"

namespace logwright::logmap::probing {

using MethodTest = absl::FunctionRef<bool(const jvm::MemberRef&)>;

// A class whose constant pool names methods of interest.
struct User {
  jvm::ClassId type;
  std::vector<std::uint32_t> constants;  // their indices, in order
};

// Narrows a search for calls to the classes that name the method, so that most of a large program is never
// decoded.
class CallIndex {
 public:
  explicit CallIndex(const jvm::Program& program);

  // The users of the methods that have one of these names and pass `wanted`, in the order of the classes.
  std::vector<User> users_of(std::span<const std::string_view> names, MethodTest wanted) const;

 private:
  struct Reference {
    std::uint16_t name_hash;
    std::uint16_t constant;
  };

  const jvm::Program& program_;
  std::vector<std::vector<Reference>> references_;
};

// One place where a class calls a method, or takes a reference to it.
struct CallSite {
  jvm::Location location;
  jvm::MemberRef target;
  bool is_reference = false;
};

// In the order of the code. Methods that could not be searched are added to `damaged`.
std::vector<CallSite> find_call_sites(Tracer& tracer, const User& user,
                                      std::vector<jvm::MethodId>* damaged = nullptr);

}  // namespace logwright::logmap::probing
