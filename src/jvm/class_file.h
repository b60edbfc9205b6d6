// Classes, methods and fields as their class files declare them (JVMS 4). All views point into
// bytes that the Program owns. Method bodies stay undecoded until someone asks (see code.h).
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "jvm/constant_pool.h"
#include "jvm/ids.h"

namespace logwright::jvm {

// The newest class file version that this reader was checked against: Java 25.
inline constexpr int kNewestClassVersion = 69;

struct Access {
  std::uint16_t flags = 0;

  bool is_public() const { return (flags & 0x0001U) != 0; }
  bool is_private() const { return (flags & 0x0002U) != 0; }
  bool is_protected() const { return (flags & 0x0004U) != 0; }
  bool is_static() const { return (flags & 0x0008U) != 0; }
  bool is_final() const { return (flags & 0x0010U) != 0; }
  bool is_volatile() const { return (flags & 0x0040U) != 0; }  // of a field
  bool is_bridge() const { return (flags & 0x0040U) != 0; }    // of a method
  bool is_native() const { return (flags & 0x0100U) != 0; }
  bool is_interface() const { return (flags & 0x0200U) != 0; }
  bool is_abstract() const { return (flags & 0x0400U) != 0; }
  bool is_synthetic() const { return (flags & 0x1000U) != 0; }
  bool is_enum() const { return (flags & 0x4000U) != 0; }
};

// The undecoded attributes of a class or a member, from their count onwards.
class Attributes {
 public:
  Attributes() = default;
  // Passes over the attributes at `cursor`, which runs over `bytes`. Throws FormatError.
  Attributes(std::string_view bytes, ByteCursor& cursor);

  // The body of the first attribute of that name, or an empty view.
  std::string_view find(const ConstantPool& pool, std::string_view name) const;
  std::vector<std::string_view> find_all(const ConstantPool& pool, std::string_view name) const;

 private:
  std::string_view bytes_;
};

struct Member {
  std::string_view name;
  std::string_view descriptor;
  Attributes attributes;
  ClassId owner;
  Access access;
};

struct Field : Member {};

struct Method : Member {
  bool has_code() const { return !access.is_abstract() && !access.is_native(); }
  bool is_constructor() const { return name == "<init>"; }
  bool is_static_initializer() const { return name == "<clinit>"; }
};

enum class Origin : std::uint8_t {
  kOwn,      // given as CODE
  kLibrary,  // given with --lib
  kMissing,  // named as a supertype but not given, as the JDK's are: only `name` is known
};

struct Class {
  std::string_view name;
  std::string_view source_file;  // empty without debug information
  ConstantPool pool;
  Attributes attributes;
  Access access;
  std::uint16_t version = 0;
  Origin origin = Origin::kMissing;
  std::uint32_t container = 0;  // indexes Program::containers()

  ClassId super;  // none for java/lang/Object and for missing classes
  std::vector<ClassId> interfaces;
  std::vector<ClassId> subtypes;  // direct ones
};

// One parsed class file, before it is linked into a Program.
struct ClassFile {
  Class header;
  std::string_view super_name;
  std::vector<std::string_view> interface_names;
  std::vector<Field> fields;
  std::vector<Method> methods;
};

// Throws FormatError. The result points into `bytes`.
ClassFile parse_class_file(std::string_view bytes);

}  // namespace logwright::jvm
