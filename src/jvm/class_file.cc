#include "jvm/class_file.h"

namespace logwright::jvm {
namespace {

constexpr std::uint32_t kClassMagic = 0xCAFEBABE;

// Calls `visit` with the body of each attribute of that name, until it returns false.
template <typename Visit>
void scan_attributes(std::string_view bytes, const ConstantPool& pool, std::string_view name, Visit visit) {
  if (bytes.empty()) {
    return;
  }
  ByteCursor cursor(bytes);
  for (unsigned count = cursor.u2(); count > 0; --count) {
    const std::string_view found = pool.utf8(cursor.u2());
    const std::string_view body = cursor.take(cursor.u4());
    if (found == name && !visit(body)) {
      return;
    }
  }
}

std::string_view required(std::string_view name) {
  if (name.empty()) {
    throw FormatError("a name refers to the wrong constant");
  }
  return name;
}

template <typename T>
std::vector<T> read_members(std::string_view bytes, ByteCursor& cursor, const ConstantPool& pool) {
  std::vector<T> members(cursor.u2());
  for (T& member : members) {
    member.access = {cursor.u2()};
    member.name = required(pool.utf8(cursor.u2()));
    member.descriptor = required(pool.utf8(cursor.u2()));
    member.attributes = Attributes(bytes, cursor);
  }
  return members;
}

}  // namespace

Attributes::Attributes(std::string_view bytes, ByteCursor& cursor) {
  const std::size_t start = cursor.position();
  for (unsigned count = cursor.u2(); count > 0; --count) {
    cursor.skip(2);
    cursor.skip(cursor.u4());
  }
  bytes_ = bytes.substr(start, cursor.position() - start);
}

std::string_view Attributes::find(const ConstantPool& pool, std::string_view name) const {
  std::string_view first;
  scan_attributes(bytes_, pool, name, [&](std::string_view body) {
    first = body;
    return false;
  });
  return first;
}

std::vector<std::string_view> Attributes::find_all(const ConstantPool& pool, std::string_view name) const {
  std::vector<std::string_view> all;
  scan_attributes(bytes_, pool, name, [&](std::string_view body) {
    all.push_back(body);
    return true;
  });
  return all;
}

ClassFile parse_class_file(std::string_view bytes) {
  ByteCursor cursor(bytes);
  if (cursor.u4() != kClassMagic) {
    throw FormatError("it does not start as a class file does");
  }
  ClassFile file;
  Class& header = file.header;
  cursor.skip(2);  // the minor version
  header.version = cursor.u2();
  header.pool = ConstantPool(bytes, cursor);
  const ConstantPool& pool = header.pool;

  header.access = {cursor.u2()};
  header.name = required(pool.class_name(cursor.u2()));
  file.super_name = pool.class_name(cursor.u2());
  file.interface_names.resize(cursor.u2());
  for (std::string_view& name : file.interface_names) {
    name = required(pool.class_name(cursor.u2()));
  }
  file.fields = read_members<Field>(bytes, cursor, pool);
  file.methods = read_members<Method>(bytes, cursor, pool);
  header.attributes = Attributes(bytes, cursor);

  if (const auto source = header.attributes.find(pool, "SourceFile"); !source.empty()) {
    header.source_file = pool.utf8(ByteCursor(source).u2());
  }
  if (const auto methods = header.attributes.find(pool, "BootstrapMethods"); !methods.empty()) {
    header.pool.read_bootstrap_methods(methods);
  }
  return file;
}

}  // namespace logwright::jvm
