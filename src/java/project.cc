#include "java/project.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace logwright::java {
namespace {

constexpr std::size_t kMaxSupertypes = 24;

std::string_view without_arguments(std::string_view type) { return type.substr(0, type.find('<')); }

// The type of this file with a name such as `Inner` or `Outer.Inner`.
TypeRef declared_in(const SourceFile& file, std::string_view name) {
  const auto has_name = [&](std::string_view wanted) {
    return std::ranges::find(file.types(), wanted, &Type::name);
  };
  const auto found = has_name(after_last(name, "."));
  const bool is_ours = has_name(name.substr(0, name.find('.'))) != file.types().end();
  return found != file.types().end() && is_ours && !name.empty() ? TypeRef{&file, &*found} : TypeRef{};
}

}  // namespace

std::vector<std::string> qualified_names(const SourceFile& file, std::string_view written) {
  const std::string name(without_arguments(written));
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
  std::vector<TypeRef> types = {type};
  for (std::size_t next = 0; type && next < std::min(types.size(), kMaxSupertypes); ++next) {
    const auto [file, declaration] = types[next];
    for (const uint32_t index : declaration->members) {
      const Modifiers& modifiers = file->members()[index].modifiers;
      const bool is_visible = modifiers.is_private ? next == 0
                                                   : modifiers.is_public || modifiers.is_protected ||
                                                         file->package() == from.package();
      if (is_visible) found.push_back({file, &file->members()[index]});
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
