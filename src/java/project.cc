#include "java/project.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace logwright::java {
namespace {

constexpr std::size_t kMaxSupertypes = 24;

// `Outer<T>.Inner<U>` gives `Outer.Inner`.
std::string without_arguments(std::string_view type) {
  std::string name;
  int depth = 0;
  for (const char c : type) {
    depth += c == '<' ? 1 : 0;
    if (depth == 0) name += c;
    depth -= c == '>' ? 1 : 0;
  }
  return name;
}

// The type of this file with a name such as `Inner` or `Outer.Inner`.
TypeRef declared_in(const SourceFile& file, std::string_view name) {
  TypeRef found;
  for (const Type& type : file.types()) {
    std::string_view rest = name;
    const Type* part = &type;
    while (rest.size() > part->name.size() && part->outer != 0 && after_last(rest, ".") == part->name) {
      rest.remove_suffix(part->name.size() + 1);
      part = &file.types()[part->outer];
    }
    if (rest != part->name || rest.empty() || type.kind == TypeKind::kConstantBody) continue;
    if (part->outer == 0) return {&file, &type};
    // Of several nested types of one name, such as `Builder`, it is not known which is meant.
    if (found) return {};
    found = {&file, &type};
  }
  return found;
}

}  // namespace

std::vector<std::string> qualified_names(const SourceFile& file, std::string_view written) {
  const std::string name = without_arguments(written);
  if (name.empty() || absl::ascii_islower(name[0])) return {name};
  const std::string head = name.substr(0, name.find('.'));
  std::vector<std::string> names = {file.package().empty() ? name : file.package() + "." + name};
  for (const SourceFile::Import& import : file.imports()) {
    if (after_last(import.name, ".") == head) return {import.name + name.substr(head.size())};
    if (import.name.ends_with(".*")) names.push_back(import.name.substr(0, import.name.size() - 1) + name);
  }
  names.push_back("java.lang." + name);
  return names;
}

Project::Project(std::vector<std::string> paths) : paths_(std::move(paths)), entries_(paths_.size()) {
  for (uint32_t index = 0; index < paths_.size(); ++index) {
    const std::string_view name = after_last(paths_[index], "/");
    by_name_[std::string(name.substr(0, name.rfind('.')))].push_back(index);
  }
}

const SourceFile* Project::file(std::size_t index) const {
  Entry& entry = entries_[index];
  std::call_once(entry.once, [&] {
    try {
      entry.file = std::make_unique<SourceFile>(paths_[index], read_file(paths_[index]));
    } catch (const Error&) {
      entry.file = nullptr;
    }
  });
  return entry.file.get();
}

TypeRef Project::find_qualified(std::string_view name) const {
  for (std::size_t start = 0; start < name.size();) {
    const std::size_t end = std::min(name.find('.', start), name.size());
    if (const auto files = by_name_.find(std::string(name.substr(start, end - start)));
        files != by_name_.end()) {
      for (const uint32_t index : files->second) {
        const SourceFile* source = file(index);
        if (source != nullptr && source->package() == name.substr(0, start - (start > 0 ? 1 : 0))) {
          return declared_in(*source, name.substr(start));
        }
      }
    }
    start = end + 1;
  }
  return {};
}

TypeRef Project::find_type(const SourceFile& from, std::string_view written) const {
  if (written.empty() || written.ends_with("]")) return {};
  if (const TypeRef local = declared_in(from, without_arguments(written))) return local;
  if (paths_.empty()) return {};
  for (const std::string& name : qualified_names(from, written)) {
    if (const TypeRef found = find_qualified(name)) return found;
  }
  return {};
}

std::vector<MemberRef> Project::members(TypeRef type, const SourceFile& from) const {
  std::vector<MemberRef> found;
  std::vector<std::string_view> hidden;
  std::vector<TypeRef> types = {type};
  for (std::size_t next = 0; type && next < std::min(types.size(), kMaxSupertypes); ++next) {
    const auto [file, declaration] = types[next];
    for (const uint32_t index : declaration->members) {
      const Modifiers& modifiers = file->members()[index].modifiers;
      const bool is_visible = modifiers.is_private ? next == 0
                                                   : modifiers.is_public || modifiers.is_protected ||
                                                         file->package() == from.package();
      const Member& member = file->members()[index];
      // A field hides those of its name further up, even where it cannot be seen itself (JLS 8.3).
      const bool is_field = member.kind == MemberKind::kField;
      if (is_field && !is_visible) hidden.push_back(member.name);
      if (is_visible && (!is_field || std::ranges::count(hidden, member.name) == 0))
        found.push_back({file, &member});
    }
    for (const std::string& name : declaration->supers) {
      const TypeRef super = find_type(*file, name);
      if (super && std::ranges::find(types, super.type, &TypeRef::type) == types.end())
        types.push_back(super);
    }
  }
  return found;
}

}  // namespace logwright::java
