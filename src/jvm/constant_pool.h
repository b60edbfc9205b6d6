// A class's constant pool (JVMS 4.4), read in place: loading a class records where each entry
// starts and nothing more. Views point into the class's bytes and hold modified UTF-8.
// An index that is out of range or of another kind gives an empty result.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "jvm/byte_cursor.h"

namespace logwright::jvm {

// A field or method as an instruction names it. `owner` may be an array descriptor.
struct MemberRef {
  std::string_view owner;
  std::string_view name;
  std::string_view descriptor;
};

// The reference kinds of JVMS 5.4.3.5.
enum class HandleKind : std::uint8_t {
  kNone,
  kGetField,
  kGetStatic,
  kPutField,
  kPutStatic,
  kInvokeVirtual,
  kInvokeStatic,
  kInvokeSpecial,
  kNewInvokeSpecial,
  kInvokeInterface,
};

struct MethodHandle {
  HandleKind kind = HandleKind::kNone;
  MemberRef member;
};

// What `ldc` loads, or a bootstrap argument.
struct Constant {
  enum class Kind : std::uint8_t { kOther, kInt, kLong, kFloat, kDouble, kString, kClass };

  Kind kind = Kind::kOther;
  std::int64_t integer = 0;  // kInt, kLong
  double real = 0;           // kFloat, kDouble
  std::string_view text;     // kString; the internal name for kClass
};

// What an `invokedynamic` names.
struct DynamicCall {
  std::string_view name;
  std::string_view descriptor;
  MemberRef bootstrap;
  std::vector<std::uint16_t> arguments;  // pool indices
};

// An `invokedynamic` that makes a lambda or a method reference. Its operands are the captured
// values. `body` receives those first (the receiver among them), then the interface's arguments.
struct Lambda {
  std::string_view interface;
  std::string_view method_name;
  std::string_view method_descriptor;  // erased, as the interface declares it
  MethodHandle body;
};

class ConstantPool {
 public:
  enum class Tag : std::uint8_t {
    kNone = 0,
    kUtf8 = 1,
    kInteger = 3,
    kFloat = 4,
    kLong = 5,
    kDouble = 6,
    kClass = 7,
    kString = 8,
    kField = 9,
    kMethod = 10,
    kInterfaceMethod = 11,
    kNameAndType = 12,
    kMethodHandle = 15,
    kMethodType = 16,
    kDynamic = 17,
    kInvokeDynamic = 18,
    kModule = 19,
    kPackage = 20,
  };

  ConstantPool() = default;
  // Reads the pool at `cursor`, which runs over `class_bytes`. Throws FormatError.
  ConstantPool(std::string_view class_bytes, ByteCursor& cursor);
  void read_bootstrap_methods(std::string_view attribute);

  std::uint32_t size() const { return static_cast<std::uint32_t>(offsets_.size()); }
  Tag tag(std::uint32_t index) const {
    const bool used = index < offsets_.size() && offsets_[index] != 0;
    return used ? static_cast<Tag>(bytes_[offsets_[index]]) : Tag::kNone;
  }
  bool is_method(std::uint32_t index) const {
    return tag(index) == Tag::kMethod || tag(index) == Tag::kInterfaceMethod;
  }

  std::string_view utf8(std::uint32_t index) const;
  std::string_view class_name(std::uint32_t index) const;
  // For `invokedynamic` and dynamic constants, the name and descriptor with no owner.
  MemberRef member(std::uint32_t index) const;
  std::string_view member_name(std::uint32_t index) const;
  Constant constant(std::uint32_t index) const;
  MethodHandle method_handle(std::uint32_t index) const;
  DynamicCall dynamic_call(std::uint32_t index) const;
  std::optional<Lambda> lambda(std::uint32_t index) const;
  // The index of the method that is a lambda's body; 0 for any other `invokedynamic`.
  std::uint32_t lambda_body(std::uint32_t index) const;

 private:
  // A cursor just after the entry's tag.
  ByteCursor entry(std::uint32_t index) const { return ByteCursor(bytes_, offsets_[index] + 1); }

  std::string_view bytes_;
  std::vector<std::uint32_t> offsets_;
  std::vector<std::string_view> bootstrap_methods_;
};

}  // namespace logwright::jvm
