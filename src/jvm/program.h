// All the classes of the code under analysis, in flat tables. A Program never changes once it is
// loaded (see loader.h), so any number of threads may read it. Ids depend only on the input:
// loaded classes are in the order of their names, and members in the order of their class file.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "jvm/class_file.h"
#include "jvm/ids.h"

namespace logwright::jvm {

// A file that is not a class, kept because messages may come from it.
struct Resource {
  std::string path;  // from the class path's root, such as `a/b/LocalStrings.properties`
  std::string_view bytes;
};

// What the loader hands to a Program.
struct ProgramParts {
  std::vector<ClassFile> classes;  // no two with one name
  std::vector<Resource> resources;
  std::vector<std::string> containers;
  std::vector<std::shared_ptr<const void>> storage;  // owns what the views point into
};

class Program {
 public:
  explicit Program(ProgramParts parts);

  const Class& operator[](ClassId id) const { return classes_[id.value]; }
  const Method& operator[](MethodId id) const { return methods_[id.value]; }
  const Field& operator[](FieldId id) const { return fields_[id.value]; }

  IdRange<ClassId> classes() const { return {0, static_cast<std::uint32_t>(classes_.size())}; }
  IdRange<MethodId> methods() const { return {0, static_cast<std::uint32_t>(methods_.size())}; }
  IdRange<FieldId> fields() const { return {0, static_cast<std::uint32_t>(fields_.size())}; }
  IdRange<MethodId> methods(ClassId id) const {
    return {first_method_[id.value], first_method_[id.value + 1]};
  }
  IdRange<FieldId> fields(ClassId id) const { return {first_field_[id.value], first_field_[id.value + 1]}; }

  const Class& class_of(MethodId id) const { return (*this)[(*this)[id].owner]; }
  const ConstantPool& pool(MethodId id) const { return class_of(id).pool; }
  bool is_own(MethodId id) const { return class_of(id).origin == Origin::kOwn; }
  // `a.B.run`, for people.
  std::string display_name(MethodId id) const;
  // The internal names in the method's `throws` clause.
  std::vector<std::string_view> declared_exceptions(MethodId id) const;
  // The field's ConstantValue attribute; Kind::kOther if it has none.
  Constant constant_value(FieldId id) const;

  // The look-ups below return "none" when there is no answer among the loaded classes.

  ClassId find_class(std::string_view internal_name) const;
  MethodId declared_method(ClassId owner, std::string_view name, std::string_view descriptor) const;
  // The method that `owner` declares or inherits: from the nearest class, or else from the most
  // specific interface, a default method first. For the class named by a call this is resolution
  // (JVMS 5.4.3.3); for the class of a receiver it is the method that a virtual call runs.
  MethodId resolve_method(ClassId owner, std::string_view name, std::string_view descriptor) const;
  MethodId resolve_method(const MemberRef& reference) const;
  FieldId resolve_field(const MemberRef& reference) const;

  // Whether `type` is `ancestor` or inherits from it. What a missing class inherits is unknown.
  bool is_subtype(ClassId type, ClassId ancestor) const;
  // All the supertypes of `type`, without itself: superclasses nearest first, then interfaces.
  std::span<const ClassId> supertypes(ClassId type) const;
  // `type` and all that inherits from it, in the order of their ids.
  std::vector<ClassId> self_and_subtypes(ClassId type) const;

  // The jars and folders that the classes came from. A nested jar is `outer.war!/lib/inner.jar`.
  const std::vector<std::string>& containers() const { return containers_; }
  // The `.properties` files in one folder of the class path, such as `a/b`, in the order of their paths.
  std::span<const Resource> resources_in(std::string_view folder) const;

 private:
  void add_members(std::span<ClassFile* const> files);
  void link_hierarchy(std::span<ClassFile* const> files);
  void list_supertypes();
  MethodId declared_method(ClassId owner, const MemberRef& wanted, std::uint32_t signature) const;

  std::vector<std::shared_ptr<const void>> storage_;
  std::vector<std::string> containers_;
  std::vector<Class> classes_;
  std::vector<Method> methods_;
  std::vector<Field> fields_;
  std::vector<std::uint32_t> signatures_;  // a hash of each method's name and descriptor
  std::vector<std::uint32_t> first_method_;
  std::vector<std::uint32_t> first_field_;
  std::vector<std::vector<ClassId>> supertypes_;
  absl::flat_hash_map<std::string_view, ClassId> class_by_name_;
  std::vector<Resource> resources_;  // by folder, then by path
};

}  // namespace logwright::jvm
