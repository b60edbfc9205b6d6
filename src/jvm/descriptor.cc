#include "jvm/descriptor.h"

#include <algorithm>
#include <cstdint>

namespace logwright::jvm {
namespace {

// Calls `visit` with each parameter type, and returns what follows the list.
template <typename Visit>
std::string_view scan_parameters(std::string_view descriptor, Visit visit) {
  std::size_t at = 1;
  while (at < descriptor.size() && descriptor[at] != ')') {
    std::size_t last = descriptor.find_first_not_of('[', at);
    if (last != std::string_view::npos && descriptor[last] == 'L') {
      last = descriptor.find(';', last);
    }
    if (last == std::string_view::npos) {
      return {};
    }
    visit(descriptor.substr(at, last + 1 - at));
    at = last + 1;
  }
  return descriptor.substr(std::min(at + 1, descriptor.size()));
}

std::string_view primitive_name(char code) {
  switch (code) {
    case 'B':
      return "byte";
    case 'C':
      return "char";
    case 'D':
      return "double";
    case 'F':
      return "float";
    case 'I':
      return "int";
    case 'J':
      return "long";
    case 'S':
      return "short";
    case 'Z':
      return "boolean";
    default:
      return "void";
  }
}

// The UTF-16 surrogate that three bytes at `at` encode, or 0.
char32_t surrogate_at(std::string_view bytes, std::size_t at) {
  if (at + 3 > bytes.size() || bytes[at] != '\xED') {
    return 0;
  }
  const auto low_bits = [&](std::size_t i) { return static_cast<std::uint8_t>(bytes[i]) & 0x3FU; };
  const char32_t unit = 0xD000U | (low_bits(at + 1) << 6U) | low_bits(at + 2);
  return unit >= 0xD800 ? unit : 0;
}

}  // namespace

ParameterTypes parameter_types(std::string_view method_descriptor) {
  ParameterTypes types;
  scan_parameters(method_descriptor, [&](std::string_view type) { types.push_back(type); });
  return types;
}

std::string_view return_type(std::string_view method_descriptor) {
  return method_descriptor.substr(method_descriptor.rfind(')') + 1);
}

int slots_of(std::string_view type) {
  if (type == "V") {
    return 0;
  }
  return type == "J" || type == "D" ? 2 : 1;
}

int parameter_slots(std::string_view method_descriptor) {
  int slots = 0;
  scan_parameters(method_descriptor, [&](std::string_view type) { slots += slots_of(type); });
  return slots;
}

std::string_view class_of_type(std::string_view type) {
  return type.size() > 2 && type.front() == 'L' ? type.substr(1, type.size() - 2) : std::string_view();
}

std::string java_class_name(std::string_view internal_name) {
  std::string name = to_utf8(internal_name);
  std::ranges::replace(name, '/', '.');
  return name;
}

std::string java_type_name(std::string_view type) {
  const std::size_t dimensions = type.find_first_not_of('[');
  if (dimensions == std::string_view::npos) {
    return {};
  }
  type.remove_prefix(dimensions);
  std::string name =
      type.front() == 'L' ? java_class_name(class_of_type(type)) : std::string(primitive_name(type.front()));
  for (std::size_t i = 0; i < dimensions; ++i) {
    name += "[]";
  }
  return name;
}

std::string_view simple_name(std::string_view internal_name) {
  if (internal_name.ends_with('$')) {
    internal_name.remove_suffix(1);
  }
  return internal_name.substr(internal_name.find_last_of("/$") + 1);
}

std::string_view package_of(std::string_view internal_name) {
  const std::size_t slash = internal_name.rfind('/');
  return internal_name.substr(0, slash == std::string_view::npos ? 0 : slash);
}

void append_code_point(std::string& out, char32_t code) {
  if (code >= 0xD800 && code < 0xE000) {
    code = '?';
  }
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const unsigned continuations = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  out += static_cast<char>((0xFF80U >> continuations) | (code >> (6 * continuations)));
  for (unsigned i = continuations; i > 0; --i) {
    out += static_cast<char>(0x80U | ((code >> (6 * (i - 1))) & 0x3FU));
  }
}

std::string to_utf8(std::string_view modified_utf8) {
  std::string out;
  out.reserve(modified_utf8.size());
  for (std::size_t at = 0; at < modified_utf8.size();) {
    if (const char32_t high = surrogate_at(modified_utf8, at); high != 0) {
      const char32_t low = surrogate_at(modified_utf8, at + 3);
      const bool pair = high < 0xDC00 && low >= 0xDC00;
      append_code_point(out, pair ? 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00) : high);
      at += pair ? 6 : 3;
    } else if (modified_utf8.substr(at, 2) == "\xC0\x80") {
      out += '\0';
      at += 2;
    } else {
      out += modified_utf8[at++];
    }
  }
  return out;
}

}  // namespace logwright::jvm
