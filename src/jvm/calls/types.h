// One hierarchy over the program's classes, its lambdas, the JDK's classes and those of missing jars.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/ids.h"
#include "jvm/jdk/jdk_table.h"
#include "jvm/program.h"

namespace logwright::jvm {

// A class of the Program has the same number as a type.
using TypeId = Id<struct TypeTag>;
using LambdaId = Id<struct LambdaTag>;

struct Type {
  std::string_view name;  // a lambda has its interface's
  ClassId loaded;         // if its class file is there
  LambdaId lambda;
  TypeId super;
  std::vector<TypeId> supertypes;  // all of them: superclasses nearest first, then interfaces
  std::vector<TypeId> instances;   // the program's concrete classes and lambdas that are of this type
  Signature single_method;         // of a JDK interface that has just one
  uint16_t enum_constants = 0;
  bool is_interface = false;
  bool is_jdk = false;
  bool is_complete = false;  // none of its supertypes is from a missing jar
};

// Given or not, the libraries of these languages are as common as the JDK, and are treated alike.
inline bool is_language_library(std::string_view name) {
  return name.starts_with("scala/") || name.starts_with("kotlin/");
}

class Types {
 public:
  explicit Types(const Program& program);

  // Building, from one thread.
  TypeId intern(std::string_view name);
  TypeId add_lambda(TypeId interface, LambdaId lambda);
  void link();

  std::size_t size() const { return types_.size(); }
  const Type& operator[](TypeId id) const { return types_[id]; }
  TypeId find(std::string_view name) const;
  // The class of a field descriptor; none for primitives, arrays and classes that no code names.
  TypeId of_descriptor(std::string_view descriptor) const;

  bool is_subtype(TypeId type, TypeId ancestor) const;
  // Whether one object could be of both types.
  bool may_overlap(TypeId first, TypeId second) const;
  // is_subtype for exceptions: one from a missing jar counts as a checked exception.
  bool is_caught_by(TypeId thrown, TypeId caught) const;
  bool is_unchecked(TypeId thrown) const {
    return is_subtype(thrown, runtime_exception) || is_subtype(thrown, error);
  }

  TypeId object, throwable, exception, runtime_exception, error;
  TypeId null_pointer, arithmetic, class_cast, array_index;

 private:
  void describe_library_type(TypeId id);

  IdVector<TypeId, Type> types_;
  absl::flat_hash_map<std::string_view, TypeId> by_name_;
  const Program& program_;
};

}  // namespace logwright::jvm
