#include "java/scope.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>

#include <algorithm>

#include "java/names.h"

namespace logwright::java {
namespace {

// Whether the class makes an instance of itself before it has set this static field.
bool is_set_after_an_instance(const SourceFile& file, const Member& field) {
  const Type& type = file.types()[field.owner];
  return std::ranges::any_of(type.members, [&](uint32_t index) {
    const Member& other = file.members()[index];
    if (!other.modifiers.is_static || other.kind == MemberKind::kMethod) return false;
    for (uint32_t token = other.code.first; token < std::min(other.code.last, field.tokens.first); ++token) {
      if (file.tokens()[token] == "new" && file.tokens()[token + 1] == type.name) return true;
    }
    return false;
  });
}

// The fields that the local classes around a node inherit hide the variables outside them.
void hide_by_inherited(const Method& method, Node node, bool has_instance, std::vector<Variable>& variables) {
  if (!lies_in_local_class(node)) return;
  while (node && node.kind() != "class_body") node = node.parent();
  hide_by_inherited(method, node.parent(), has_instance, variables);
  const Node super = node.parent().field("type") ? node.parent().field("type")
                                                 : node.parent().field("superclass").first_child();
  const Project& project = method.project();
  std::vector<MemberRef> members =
      project.members(project.find_type(method.file(), super.text()), method.file());
  std::ranges::reverse(members);
  for (const auto [file, member] : members) {
    if (member->kind != MemberKind::kField || member->modifiers.is_private) continue;
    const auto hidden = std::ranges::find(variables, member->name, &Variable::name);
    if (hidden == variables.end() ||
        (hidden->local != nullptr && node.tokens().contains(hidden->local->token)))
      continue;
    *hidden = {.name = hidden->name,
               .type = member->type,
               .file = file,
               .field = member,
               .is_readable = has_instance || member->modifiers.is_static};
  }
}

}  // namespace

bool lies_in_local_class(Node node) {
  while (node && !one_of(node.kind(), {"class_body", "enum_body", "interface_body"})) node = node.parent();
  return node && node.parent().parent().parent();
}

bool is_variable_use(Node identifier) {
  const Node parent = identifier.parent();
  if (identifier.kind() != "identifier" ||
      one_of(identifier.role(), {"name", "field", "key", "parameters"})) {
    return false;
  }
  if (parent.kind() == "method_reference") return parent.first_child() == identifier;
  return !one_of(parent.kind(), {"labeled_statement", "break_statement", "continue_statement", "switch_label",
                                 "inferred_parameters", "scoped_identifier", "type_pattern", "record_pattern",
                                 "record_pattern_component", "ERROR"});
}

Scope::Scope(const Method& method) : method_(method) {
  const SourceFile& file = method.file();
  absl::flat_hash_set<std::string_view> seen;
  std::vector<std::string_view> ambiguous;
  bool is_static_only = false;
  for (uint32_t index = method.member().owner;; index = file.types()[index].outer) {
    const Type& type = file.types()[index];
    const auto first_of_type = std::ssize(fields_);
    for (const MemberRef found : method.project().members({&file, &type}, file)) {
      if (found.member->kind != MemberKind::kField) continue;
      if (seen.insert(found.member->name).second) {
        fields_.push_back({found, is_static_only, index != method.member().owner});
      } else if (found.file->types()[found.member->owner].kind == TypeKind::kInterface) {
        // A name that is inherited twice is ambiguous (JLS 8.3).
        const auto first = std::ranges::find(
            fields_, found.member->name, [](const Field& field) { return field.declaration.member->name; });
        if (first - fields_.begin() >= first_of_type &&
            &first->declaration.file->types()[first->declaration.member->owner] != &type)
          ambiguous.push_back(found.member->name);
      }
    }
    is_static_only |= type.modifiers.is_static;
    if (index == 0) break;
  }
  std::erase_if(fields_, [&](const Field& field) {
    return std::ranges::count(ambiguous, field.declaration.member->name) > 0;
  });
  const Node call = method.root().field("body").child_of_kind("explicit_constructor_invocation");
  delegates_ = call.field("constructor").kind() == "this";
  find_undeclared();
}

void Scope::find_undeclared() {
  method_.root().for_each([&](Node node) {
    const Node parent = node.parent();
    const bool follows_this = node.role() == "field" && parent.field("object").kind() == "this";
    if (node.kind() != "identifier" || (!follows_this && !is_variable_use(node))) return;
    const std::string name = node.text();
    const bool is_constant = name.size() > 1 && std::ranges::none_of(name, absl::ascii_islower);
    const bool may_be_type_or_package = absl::ascii_isupper(name[0])
                                            ? !is_constant || node.role() == "object"
                                            : parent.kind() == "field_access" && node.role() == "object";
    const auto has_name = [&](const Field& field) { return field.declaration.member->name == name; };
    if (may_be_type_or_package || parent.kind() == "method_reference" || lies_in_local_class(node) ||
        std::ranges::any_of(fields_, has_name) || std::ranges::count(undeclared_, name) > 0 ||
        (!follows_this && std::ranges::count(method_.locals(), name, &Local::name) > 0)) {
      return;
    }
    undeclared_.push_back(name);
  });
}

bool Scope::has_this(const Slot& slot) const {
  return !method_.member().modifiers.is_static && !slot.no_instance && !slot.in_local_class;
}

bool Scope::precedes_statics() const {
  const TypeKind kind = method_.owner().kind;
  const Member& member = method_.member();
  return (kind == TypeKind::kEnum || kind == TypeKind::kConstantBody) && member.kind != MemberKind::kMethod &&
         (!member.modifiers.is_static || member.kind == MemberKind::kEnumConstant);
}

bool Scope::can_read(const Field& field, const Slot& slot) const {
  const Member& member = method_.member();
  const Member& declared = *field.declaration.member;
  const bool is_static = declared.modifiers.is_static;
  if (!is_static && (field.is_static_only || member.modifiers.is_static || slot.no_instance)) return false;
  if (member.kind == MemberKind::kMethod) return true;

  // What remains runs while the object or the class is being set up.
  const bool is_own = field.declaration.file == &method_.file() && declared.owner == member.owner;
  if (is_static && precedes_statics() && (is_own || method_.owner().kind == TypeKind::kConstantBody))
    return false;
  if (!is_own) return true;
  if (is_static && !member.modifiers.is_static) return !is_set_after_an_instance(method_.file(), declared);
  // The parameters of a compact constructor have the names of the record's fields.
  if (method_.root().kind() == "compact_constructor_declaration") return slot.closure == 0;
  const bool is_forward =
      member.kind != MemberKind::kConstructor && declared.tokens.first >= member.tokens.first;
  const bool is_assigned = std::ranges::count(slot.facts.assigned_fields, declared.name) > 0;
  return !is_forward && (!declared.code.empty() || is_assigned || delegates_);
}

std::vector<Variable> Scope::at(const Slot& slot) const {
  std::vector<Variable> variables;
  absl::flat_hash_set<std::string_view> local_names;
  for (auto index = slot.scope.rbegin(); index != slot.scope.rend(); ++index) {
    const Local& local = method_.locals()[*index];
    if (!local_names.insert(local.name).second) continue;
    const bool can_capture =
        local.closure == slot.closure || local.spare_assignments >= 0 || local.kind == LocalKind::kField;
    variables.push_back({.name = local.name,
                         .type = local.type,
                         .file = &method_.file(),
                         .local = &local,
                         .is_readable = can_capture && std::ranges::count(slot.facts.assigned, *index) > 0});
  }
  for (const Field& field : fields_) {
    const Member& declared = *field.declaration.member;
    const bool is_hidden = local_names.contains(declared.name);
    if (is_hidden && (field.is_outer || !has_this(slot) || declared.modifiers.is_static)) continue;
    variables.push_back({.name = std::string(declared.name),
                         .type = declared.type,
                         .file = field.declaration.file,
                         .field = &declared,
                         .needs_this = is_hidden,
                         .is_readable = can_read(field, slot)});
  }
  for (const std::string& name : undeclared_) {
    const bool is_hidden = local_names.contains(name);
    const bool is_set = method_.member().kind == MemberKind::kMethod ||
                        std::ranges::count(slot.facts.assigned_fields, name) > 0;
    if (slot.no_instance || !is_set || (is_hidden && !has_this(slot))) continue;
    variables.push_back({.name = name, .file = &method_.file(), .needs_this = is_hidden});
  }
  if (slot.in_local_class) hide_by_inherited(method_, slot.block, !slot.no_instance, variables);
  return variables;
}

}  // namespace logwright::java
