// Annotations of a class or a member, visible at run time or not (JVMS 4.7.16).
#pragma once

#include <string_view>
#include <vector>

#include "jvm/class_file.h"

namespace logwright::jvm {

struct Annotation {
  struct Element {
    std::string_view name;
    Constant value;  // an enum constant is its name, as a string; arrays and nested annotations are kOther
  };
  std::string_view type;  // an internal name
  std::vector<Element> elements;

  Constant operator[](std::string_view name) const;
};

// A malformed attribute counts as absent, as it does for the JVM.
std::vector<Annotation> read_annotations(const Attributes& attributes, const ConstantPool& pool);
// For each parameter of a method; empty if none has any.
std::vector<std::vector<Annotation>> read_parameter_annotations(const Attributes& attributes,
                                                                const ConstantPool& pool);

}  // namespace logwright::jvm
