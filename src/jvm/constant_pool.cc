#include "jvm/constant_pool.h"

#include <bit>

#include "jvm/descriptor.h"

namespace logwright::jvm {

ConstantPool::ConstantPool(std::string_view class_bytes, ByteCursor& cursor)
    : bytes_(class_bytes), offsets_(cursor.u2(), 0) {
  for (std::size_t index = 1; index < offsets_.size(); ++index) {
    offsets_[index] = static_cast<std::uint32_t>(cursor.position());
    switch (static_cast<Tag>(cursor.u1())) {
      case Tag::kUtf8:
        cursor.skip(cursor.u2());
        break;
      case Tag::kClass:
      case Tag::kString:
      case Tag::kMethodType:
      case Tag::kModule:
      case Tag::kPackage:
        cursor.skip(2);
        break;
      case Tag::kMethodHandle:
        cursor.skip(3);
        break;
      case Tag::kInteger:
      case Tag::kFloat:
      case Tag::kField:
      case Tag::kMethod:
      case Tag::kInterfaceMethod:
      case Tag::kNameAndType:
      case Tag::kDynamic:
      case Tag::kInvokeDynamic:
        cursor.skip(4);
        break;
      case Tag::kLong:
      case Tag::kDouble:
        cursor.skip(8);
        ++index;  // these fill two entries
        break;
      default:
        throw FormatError("the constant pool has an entry of unknown kind");
    }
  }
}

void ConstantPool::read_bootstrap_methods(std::string_view attribute) {
  ByteCursor cursor(attribute);
  bootstrap_methods_.resize(cursor.u2());
  for (std::string_view& method : bootstrap_methods_) {
    const std::size_t start = cursor.position();
    cursor.skip(2);
    cursor.skip(2UL * cursor.u2());
    method = attribute.substr(start, cursor.position() - start);
  }
}

std::string_view ConstantPool::utf8(std::uint32_t index) const {
  if (tag(index) != Tag::kUtf8) {
    return {};
  }
  ByteCursor cursor = entry(index);
  return cursor.take(cursor.u2());
}

std::string_view ConstantPool::class_name(std::uint32_t index) const {
  return tag(index) == Tag::kClass ? utf8(entry(index).u2()) : std::string_view();
}

MemberRef ConstantPool::member(std::uint32_t index) const {
  const bool dynamic = tag(index) == Tag::kDynamic || tag(index) == Tag::kInvokeDynamic;
  if (!dynamic && !is_method(index) && tag(index) != Tag::kField) {
    return {};
  }
  ByteCursor cursor = entry(index);
  const std::uint16_t owner = cursor.u2();
  const std::uint16_t name_and_type = cursor.u2();
  if (tag(name_and_type) != Tag::kNameAndType) {
    return {};
  }
  cursor = entry(name_and_type);
  return {dynamic ? std::string_view() : class_name(owner), utf8(cursor.u2()), utf8(cursor.u2())};
}

std::string_view ConstantPool::member_name(std::uint32_t index) const {
  const std::uint16_t name_and_type =
      is_method(index) || tag(index) == Tag::kField ? entry(index).u4() & 0xFFFFU : 0;
  return tag(name_and_type) == Tag::kNameAndType ? utf8(entry(name_and_type).u2()) : std::string_view();
}

Constant ConstantPool::constant(std::uint32_t index) const {
  using Kind = Constant::Kind;
  switch (tag(index)) {
    case Tag::kInteger:
      return {.kind = Kind::kInt, .integer = static_cast<std::int32_t>(entry(index).u4())};
    case Tag::kLong:
      return {.kind = Kind::kLong, .integer = static_cast<std::int64_t>(entry(index).u8())};
    case Tag::kFloat:
      return {.kind = Kind::kFloat, .real = std::bit_cast<float>(entry(index).u4())};
    case Tag::kDouble:
      return {.kind = Kind::kDouble, .real = std::bit_cast<double>(entry(index).u8())};
    case Tag::kString:
      return {.kind = Kind::kString, .text = utf8(entry(index).u2())};
    case Tag::kClass:
      return {.kind = Kind::kClass, .text = class_name(index)};
    default:
      return {};
  }
}

MethodHandle ConstantPool::method_handle(std::uint32_t index) const {
  if (tag(index) != Tag::kMethodHandle) {
    return {};
  }
  ByteCursor cursor = entry(index);
  const auto kind = static_cast<HandleKind>(cursor.u1());
  return kind > HandleKind::kInvokeInterface ? MethodHandle() : MethodHandle{kind, member(cursor.u2())};
}

DynamicCall ConstantPool::dynamic_call(std::uint32_t index) const {
  if (tag(index) != Tag::kInvokeDynamic) {
    return {};
  }
  const MemberRef named = member(index);
  DynamicCall call{.name = named.name, .descriptor = named.descriptor};
  if (const std::uint16_t method = entry(index).u2(); method < bootstrap_methods_.size()) {
    ByteCursor cursor(bootstrap_methods_[method]);
    call.bootstrap = method_handle(cursor.u2()).member;
    call.arguments.resize(cursor.u2());
    for (std::uint16_t& argument : call.arguments) {
      argument = cursor.u2();
    }
  }
  return call;
}

// The arguments of both metafactory and altMetafactory begin with the interface method's type and the body.
std::uint32_t ConstantPool::lambda_body(std::uint32_t index) const {
  const std::size_t method =
      tag(index) == Tag::kInvokeDynamic ? entry(index).u2() : bootstrap_methods_.size();
  if (method >= bootstrap_methods_.size()) return 0;
  ByteCursor cursor(bootstrap_methods_[method]);
  const std::uint16_t bootstrap = cursor.u2();
  if (cursor.u2() < 2 || tag(cursor.u2()) != Tag::kMethodType) return 0;
  const std::uint16_t body = cursor.u2();
  if (tag(body) != Tag::kMethodHandle ||
      method_handle(bootstrap).member.owner != "java/lang/invoke/LambdaMetafactory")
    return 0;
  ByteCursor handle = entry(body);
  handle.skip(1);  // its kind
  return handle.u2();
}

std::optional<Lambda> ConstantPool::lambda(std::uint32_t index) const {
  if (lambda_body(index) == 0) return std::nullopt;
  const DynamicCall call = dynamic_call(index);
  return Lambda{.interface = class_of_type(return_type(call.descriptor)),
                .method_name = call.name,
                .method_descriptor = utf8(entry(call.arguments[0]).u2()),
                .body = method_handle(call.arguments[1])};
}

}  // namespace logwright::jvm
