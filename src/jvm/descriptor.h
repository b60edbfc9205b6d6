// Names and descriptors (JVMS 4.2, 4.3). Inside the analysis a class has its internal name
// (`java/util/Map$Entry`) and a type is a field descriptor (`I`, `[Ljava/lang/String;`).
// These functions accept any bytes: a malformed descriptor gives a useless answer, never a fault.
#pragma once

#include <string>
#include <string_view>

#include <absl/container/inlined_vector.h>

namespace logwright::jvm {

using ParameterTypes = absl::InlinedVector<std::string_view, 8>;

// `(IJ)V` gives `I`, `J`. The receiver is not among them.
ParameterTypes parameter_types(std::string_view method_descriptor);
std::string_view return_type(std::string_view method_descriptor);

// The stack or local slots that a value takes: 0 for `V`, 2 for `J` and `D`, otherwise 1.
int slots_of(std::string_view type);
int parameter_slots(std::string_view method_descriptor);

// `La/B;` gives `a/B`. Primitives and arrays give an empty view.
std::string_view class_of_type(std::string_view type);

// `a/B$C` gives `a.B$C`, as Class.getName() does.
std::string java_class_name(std::string_view internal_name);
// `[La/B;` gives `a.B[]`, and `I` gives `int`.
std::string java_type_name(std::string_view type);
// `a/B$C` gives `C`, and `a/B$` (a Scala object) gives `B`.
std::string_view simple_name(std::string_view internal_name);
// `a/b/C` gives `a/b`.
std::string_view package_of(std::string_view internal_name);

// Converts the modified UTF-8 of class files to UTF-8. A lone surrogate becomes `?`, as Java's
// own encoder makes it.
std::string to_utf8(std::string_view modified_utf8);
void append_code_point(std::string& out, char32_t code);

}  // namespace logwright::jvm
