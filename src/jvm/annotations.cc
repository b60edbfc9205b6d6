#include "jvm/annotations.h"

#include <algorithm>

#include "jvm/descriptor.h"

namespace logwright::jvm {
namespace {

constexpr int kDeepestAnnotation = 32;

Annotation read_annotation(ByteCursor& cursor, const ConstantPool& pool, int depth);

Constant read_element_value(ByteCursor& cursor, const ConstantPool& pool, int depth) {
  if (depth > kDeepestAnnotation) throw FormatError("annotations are nested too deeply");
  switch (cursor.u1()) {
    case 'e':
      cursor.skip(2);  // the enum's type
      [[fallthrough]];
    case 's':
      return {.kind = Constant::Kind::kString, .text = pool.utf8(cursor.u2())};
    case '@':
      read_annotation(cursor, pool, depth + 1);
      return {};
    case '[':
      for (unsigned count = cursor.u2(); count > 0; --count) read_element_value(cursor, pool, depth + 1);
      return {};
    default:
      return pool.constant(cursor.u2());
  }
}

Annotation read_annotation(ByteCursor& cursor, const ConstantPool& pool, int depth) {
  Annotation annotation{class_of_type(pool.utf8(cursor.u2()))};
  for (unsigned count = cursor.u2(); count > 0; --count) {
    annotation.elements.push_back({pool.utf8(cursor.u2()), read_element_value(cursor, pool, depth)});
  }
  return annotation;
}

void read_annotation_list(ByteCursor& cursor, const ConstantPool& pool, std::vector<Annotation>& out) {
  for (unsigned count = cursor.u2(); count > 0; --count) out.push_back(read_annotation(cursor, pool, 0));
}

}  // namespace

Constant Annotation::operator[](std::string_view name) const {
  const auto found = std::ranges::find(elements, name, &Element::name);
  return found == elements.end() ? Constant() : found->value;
}

std::vector<Annotation> read_annotations(const Attributes& attributes, const ConstantPool& pool) try {
  std::vector<Annotation> all;
  for (const std::string_view name : {"RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations"}) {
    ByteCursor cursor(attributes.find(pool, name));
    if (!cursor.at_end()) read_annotation_list(cursor, pool, all);
  }
  return all;
} catch (const FormatError&) {
  return {};
}

std::vector<std::vector<Annotation>> read_parameter_annotations(const Attributes& attributes,
                                                                const ConstantPool& pool) try {
  std::vector<std::vector<Annotation>> all;
  for (const std::string_view name :
       {"RuntimeVisibleParameterAnnotations", "RuntimeInvisibleParameterAnnotations"}) {
    ByteCursor cursor(attributes.find(pool, name));
    const std::size_t count = cursor.at_end() ? 0 : cursor.u1();
    all.resize(std::max(all.size(), count));
    for (std::size_t index = 0; index < count; ++index) read_annotation_list(cursor, pool, all[index]);
  }
  return all;
} catch (const FormatError&) {
  return {};
}

}  // namespace logwright::jvm
