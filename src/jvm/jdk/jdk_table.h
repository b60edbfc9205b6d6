// What the analysis knows of the JDK without reading it. GenerateTable.java writes the table, which is
// compiled in. It has a line for each class, followed by an indented one for each method that matters:
//
//   NAME  FLAGS  SUPERTYPES  [SINGLE ABSTRACT METHOD]      flags: c class, i interface, f final
//     SIGNATURE  [CHECKED EXCEPTIONS]  [CALLBACKS]         a callback: operand, Timing, signature
//
// Fields are separated by one space, and the items of a list by commas.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace logwright::jvm {

// When a call runs its callee. The values are the table's marks.
enum class Timing : char {
  kDirect = ' ',     // an ordinary call
  kOnce = '1',       // doPrivileged
  kMaybe = '?',      // computeIfAbsent
  kEach = '*',       // forEach; neighbours that come from one instruction share one loop
  kFilter = '%',     // the same, and the element may go no further
  kPresent = '+',    // if an Optional has a value
  kAbsent = '-',     // if it has none
  kSpawn = '!',      // in another thread
  kFirstUse = 'i',   // a static initialiser
  kUndecided = 'u',  // a function is handed to code that is not known to call it
};

// A method's name and descriptor.
struct Signature {
  std::string_view name;
  std::string_view descriptor;
};

struct JdkMethod {
  struct Callback {
    uint32_t operand = 0;  // counts the receiver
    Timing timing = Timing::kOnce;
    Signature signature;
  };

  std::vector<std::string_view> thrown;
  std::vector<Callback> callbacks;
};

struct JdkClass {
  bool is_interface = false;
  bool is_final = false;
  absl::InlinedVector<std::string_view, 4> supertypes;  // the direct ones, the superclass first
  Signature single_method;
  std::string_view method_lines;

  // Among the methods that this class declares.
  std::optional<JdkMethod> find(Signature signature) const;
};

std::optional<JdkClass> find_jdk_class(std::string_view internal_name);

}  // namespace logwright::jvm
