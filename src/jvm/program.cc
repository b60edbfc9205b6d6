#include "jvm/program.h"

#include <algorithm>

#include <absl/container/flat_hash_set.h>

#include "base/hash.h"
#include "base/parallel.h"
#include "jvm/descriptor.h"

namespace logwright::jvm {
namespace {

std::uint32_t signature_of(std::string_view name, std::string_view descriptor) {
  return static_cast<std::uint32_t>(stable_hash(name, stable_hash(descriptor)));
}

void add_once(std::vector<ClassId>& list, ClassId id) {
  if (std::ranges::find(list, id) == list.end()) {
    list.push_back(id);
  }
}

}  // namespace

Program::Program(ProgramParts parts)
    : storage_(std::move(parts.storage)), containers_(std::move(parts.containers)) {
  std::vector<ClassFile*> files;
  files.reserve(parts.classes.size());
  for (ClassFile& file : parts.classes) {
    files.push_back(&file);
  }
  std::ranges::stable_sort(files, {}, [](const ClassFile* file) { return file->header.name; });

  classes_.reserve(files.size());
  class_by_name_.reserve(files.size());
  for (ClassFile* file : files) {
    class_by_name_.emplace(file->header.name, ClassId(classes_.size()));
    classes_.push_back(std::move(file->header));
  }
  link_hierarchy(files);
  list_supertypes();
  add_members(files);
  resources_ = std::move(parts.resources);
  std::ranges::stable_sort(resources_, {}, [](const Resource& resource) {
    return std::pair(package_of(resource.path), std::string_view(resource.path));
  });
}

void Program::link_hierarchy(std::span<ClassFile* const> files) {
  const auto link = [&](std::string_view name, ClassId subtype) {
    const auto [entry, missing] = class_by_name_.emplace(name, ClassId(classes_.size()));
    if (missing) {
      classes_.emplace_back().name = name;
    }
    return entry->second == subtype ? ClassId() : entry->second;
  };
  for (std::size_t index = 0; index < files.size(); ++index) {
    const ClassId id(index);
    if (!files[index]->super_name.empty()) {
      const ClassId super = link(files[index]->super_name, id);
      // Jars of different releases can make a cycle, which would hang a walk up the hierarchy.
      ClassId ancestor = super;
      while (ancestor && ancestor != id) {
        ancestor = (*this)[ancestor].super;
      }
      if (super && !ancestor) {
        classes_[index].super = super;
        classes_[super.value].subtypes.push_back(id);
      }
    }
    for (const std::string_view name : files[index]->interface_names) {
      if (const ClassId interface = link(name, id); interface) {
        classes_[index].interfaces.push_back(interface);
        classes_[interface.value].subtypes.push_back(id);
      }
    }
  }
}

void Program::list_supertypes() {
  supertypes_.resize(classes_.size());
  parallel_for(classes_.size(), [&](std::size_t index) {
    std::vector<ClassId> list{ClassId(index)};
    for (ClassId id = classes_[index].super; id; id = (*this)[id].super) {
      list.push_back(id);
    }
    for (std::size_t next = 0; next < list.size(); ++next) {
      for (const ClassId interface : (*this)[list[next]].interfaces) {
        add_once(list, interface);
      }
    }
    supertypes_[index].assign(list.begin() + 1, list.end());
  });
}

void Program::add_members(std::span<ClassFile* const> files) {
  first_method_.assign(classes_.size() + 1, 0);
  first_field_.assign(classes_.size() + 1, 0);
  for (std::size_t index = 0; index < classes_.size(); ++index) {
    const bool loaded = index < files.size();
    first_method_[index + 1] =
        first_method_[index] + static_cast<std::uint32_t>(loaded ? files[index]->methods.size() : 0);
    first_field_[index + 1] =
        first_field_[index] + static_cast<std::uint32_t>(loaded ? files[index]->fields.size() : 0);
  }
  methods_.resize(first_method_.back());
  signatures_.resize(first_method_.back());
  fields_.resize(first_field_.back());
  parallel_for(files.size(), [&](std::size_t index) {
    std::size_t at = first_method_[index];
    for (Method& method : files[index]->methods) {
      method.owner = ClassId(index);
      signatures_[at] = signature_of(method.name, method.descriptor);
      methods_[at++] = method;
    }
    at = first_field_[index];
    for (Field& field : files[index]->fields) {
      field.owner = ClassId(index);
      fields_[at++] = field;
    }
  });
}

std::string Program::display_name(MethodId id) const {
  return java_class_name(class_of(id).name) + "." + to_utf8((*this)[id].name);
}

std::vector<std::string_view> Program::declared_exceptions(MethodId id) const {
  const std::string_view attribute = (*this)[id].attributes.find(pool(id), "Exceptions");
  std::vector<std::string_view> names;
  for (std::size_t at = 2; at + 2 <= attribute.size(); at += 2) {
    names.push_back(pool(id).class_name(ByteCursor(attribute, at).u2()));
  }
  return names;
}

Constant Program::constant_value(FieldId id) const {
  const Field& field = (*this)[id];
  const ConstantPool& constants = (*this)[field.owner].pool;
  const std::string_view attribute = field.attributes.find(constants, "ConstantValue");
  return attribute.size() == 2 ? constants.constant(ByteCursor(attribute).u2()) : Constant();
}

ClassId Program::find_class(std::string_view internal_name) const {
  const auto found = class_by_name_.find(internal_name);
  return found == class_by_name_.end() ? ClassId() : found->second;
}

MethodId Program::declared_method(ClassId owner, const MemberRef& wanted, std::uint32_t signature) const {
  for (const MethodId id : methods(owner)) {
    if (signatures_[id.value] == signature && (*this)[id].name == wanted.name &&
        (*this)[id].descriptor == wanted.descriptor) {
      return id;
    }
  }
  return {};
}

MethodId Program::declared_method(ClassId owner, std::string_view name, std::string_view descriptor) const {
  return owner ? declared_method(owner, {{}, name, descriptor}, signature_of(name, descriptor)) : MethodId();
}

MethodId Program::resolve_method(ClassId owner, std::string_view name, std::string_view descriptor) const {
  if (!owner) {
    return {};
  }
  const MemberRef wanted{{}, name, descriptor};
  const std::uint32_t signature = signature_of(name, descriptor);
  if (const MethodId own = declared_method(owner, wanted, signature); own) {
    return own;
  }
  MethodId best;
  for (const ClassId super : supertypes(owner)) {
    const MethodId found = declared_method(super, wanted, signature);
    if (!found) {
      continue;
    }
    const Method& method = (*this)[found];
    if (!(*this)[super].access.is_interface()) {
      return found;
    }
    if (method.access.is_static() || method.access.is_private()) {
      continue;
    }
    if (!best || is_subtype(super, (*this)[best].owner) ||
        (method.has_code() && !(*this)[best].has_code() && !is_subtype((*this)[best].owner, super))) {
      best = found;
    }
  }
  return best;
}

MethodId Program::resolve_method(const MemberRef& reference) const {
  return resolve_method(find_class(reference.owner), reference.name, reference.descriptor);
}

FieldId Program::resolve_field(const MemberRef& reference) const {
  const auto declared_in = [&](ClassId owner) {
    for (const FieldId id : fields(owner)) {
      if ((*this)[id].name == reference.name && (*this)[id].descriptor == reference.descriptor) {
        return id;
      }
    }
    return FieldId();
  };
  const ClassId owner = find_class(reference.owner);
  if (!owner) {
    return {};
  }
  FieldId found = declared_in(owner);
  for (const ClassId super : supertypes(owner)) {
    found = found ? found : declared_in(super);
  }
  return found;
}

bool Program::is_subtype(ClassId type, ClassId ancestor) const {
  return type &&
         (type == ancestor || std::ranges::find(supertypes(type), ancestor) != supertypes(type).end());
}

std::span<const ClassId> Program::supertypes(ClassId type) const { return supertypes_[type.value]; }

std::vector<ClassId> Program::self_and_subtypes(ClassId type) const {
  std::vector<ClassId> all{type};
  absl::flat_hash_set<std::size_t> seen{type.value};
  for (std::size_t next = 0; next < all.size(); ++next) {
    for (const ClassId subtype : (*this)[all[next]].subtypes) {
      if (seen.insert(subtype.value).second) {
        all.push_back(subtype);
      }
    }
  }
  std::ranges::sort(all);
  return all;
}

std::span<const Resource> Program::resources_in(std::string_view folder) const {
  const auto first =
      std::partition_point(resources_.begin(), resources_.end(),
                           [&](const Resource& resource) { return package_of(resource.path) < folder; });
  return {first, std::find_if(first, resources_.end(),
                              [&](const Resource& resource) { return package_of(resource.path) != folder; })};
}

}  // namespace logwright::jvm
