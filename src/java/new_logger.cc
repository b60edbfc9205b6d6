#include "java/new_logger.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "java/build_files.h"
#include "java/logger_api.h"
#include "java/usage.h"

namespace logwright::java {
namespace {

bool names(const SourceFile& file, std::string_view name) {
  const Tokens& tokens = file.tokens();
  for (uint32_t token = 0; token < tokens.size(); ++token) {
    const bool is_method = tokens.is(token + 1, '(') && is_lower(name[0]);
    if (tokens[token] == name && !is_method &&
        (!tokens.is(token - 1, '.') || tokens.is(token + 1, ';') || tokens[token - 2] == "this"))
      return true;
  }
  return false;
}

// The file's own, the project's commonest, the one that the build names, or else the JDK's.
const logging::Api& choose_api(const Method& method, const Habits& project) {
  const logging::ApiTable& table = method.language().apis;
  const auto can_declare = [](const logging::Api* api) {
    return api != nullptr && !api->declaration.type.empty();
  };
  if (can_declare(method.file_logs().api())) return *method.file_logs().api();
  for (const SourceFile::Import& import : method.file().imports()) {
    for (const logging::Api& api : table.apis()) {
      if (std::ranges::count(api.declaration.imports, import.name) > 0) return api;
    }
  }
  std::map<std::string, int> used = project.apis;
  std::erase_if(used, [&](const auto& entry) { return !can_declare(table.find(entry.first)); });
  return *table.find(used.empty() ? api_of_build(method.file().path()) : commonest(used, {}));
}

// An API whose methods are called on its class, if the file imports that class or is written for Android.
const logging::Api* static_api(const Method& method) {
  const logging::ApiTable& table = method.language().apis;
  bool is_for_android = false;
  for (const SourceFile::Import& import : method.file().imports()) {
    const logging::Api* api = table.find_by_logger_type(import.name);
    // Those with a level type are helpers that take a logger as an argument.
    if (api != nullptr && api->is_static && api->level_type.empty()) return api;
    is_for_android |= import.name.starts_with("android.") || import.name.starts_with("androidx.");
  }
  return is_for_android && method.file_logs().api() == nullptr ? table.find("android") : nullptr;
}

// A first static initialiser would change the serialVersionUID that Java computes.
bool has_computed_serial(const SourceFile& file, const Type& type) {
  const auto is_serializable = [](const std::string& super) {
    return super.ends_with("Serializable") || super.ends_with("Exception");
  };
  return type.kind == TypeKind::kClass && std::ranges::any_of(type.supers, is_serializable) &&
         std::ranges::none_of(
             type.members, [&](uint32_t index) { return file.members()[index].name == "serialVersionUID"; });
}

// The outermost class around the member that can have a static field in any version of Java. The fields of
// an interface are public, and those of an enum are set after its constructors have run.
const Type* home_of_field(const Method& method) {
  const SourceFile& file = method.file();
  const auto is_static_logger = [&](const Member& member) {
    return member.modifiers.is_static &&
           std::ranges::count(method.file_logs().logger_fields(), member.name) > 0;
  };
  const Type* home = nullptr;
  for (const Type* type = &method.owner(); type->kind != TypeKind::kImplicit;
       type = &file.types()[type->outer]) {
    if (std::ranges::any_of(type->members,
                            [&](uint32_t index) { return is_static_logger(file.members()[index]); }))
      return nullptr;
    if ((type->kind == TypeKind::kClass || type->kind == TypeKind::kRecord) &&
        (type->outer == 0 || type->modifiers.is_static) && !has_computed_serial(file, *type)) {
      home = type;
    }
  }
  return home;
}

// Empty if all the usual names are taken.
std::string field_name(const Method& method, const Type& home, const Habits& project) {
  const SourceFile& file = method.file();
  const std::vector<MemberRef> members = method.project().members({&file, &home}, file);
  for (const std::string& name :
       {commonest(project.receivers, {"LOG"}), std::string("LOG"), std::string("LOGGER")}) {
    // It must not hide an inherited field from subclasses.
    const bool is_inherited =
        std::ranges::any_of(members, [&](MemberRef found) { return found.member->name == name; });
    const bool is_lomboks = name == "log" && lombok_api(method.language().apis, file, home) != nullptr;
    if (Chain::parse(name).root == name && !names(file, name) && !is_inherited && !is_lomboks) return name;
  }
  return "";
}

}  // namespace

std::string name_in(const SourceFile& file, std::string qualified, std::vector<std::string>& imports) {
  std::ranges::replace(qualified, '$', '.');
  std::string simple(after_last(qualified, "."));
  const bool is_declared = std::ranges::count(file.types(), simple, &Type::name) > 0;
  if (!is_declared && std::ranges::count(qualified_names(file, simple), qualified) > 0) return simple;
  if (qualified.starts_with("java.lang.")) return qualified.substr(10);
  const bool is_bare_method = file.types().size() == 1 && file.imports().empty();
  if (is_bare_method || names(file, simple)) return qualified;
  imports.push_back(std::move(qualified));
  return simple;
}

Logger new_logger(const Method& method, const Habits& project) {
  const SourceFile& file = method.file();
  const logging::ApiTable& table = method.language().apis;
  if (file.types().size() == 1 && file.imports().empty() && !file.path().ends_with(".java"))
    return {.receiver = "log", .api = *table.find("slf4j")};

  if (const logging::Api* api = static_api(method); api != nullptr && project.apis.empty()) {
    Logger logger = logger_of(*api);
    logger.receiver = name_in(file, api->types[0], logger.imports);
    return logger;
  }
  const Type* home = home_of_field(method);
  const std::string name = home == nullptr ? "" : field_name(method, *home, project);
  const logging::Api* api = &choose_api(method, project);
  // A statement that starts with `new` would not be known as one. Spring brings commons-logging along.
  if (name.empty() && api->name == "spring") api = table.find("commons-logging");

  Logger logger = logger_of(*api);
  std::string type = api->declaration.type;
  std::string initializer = api->declaration.initializer;
  const std::size_t start = initializer.starts_with("new ") ? 4 : 0;
  const std::string factory = initializer.substr(start, initializer.find_first_of(".(") - start);
  for (const std::string& import : api->declaration.imports) {
    const std::string_view simple = after_last(import, ".");
    if (simple != factory && name.empty()) continue;
    const std::string written = name_in(file, import, logger.imports);
    if (simple == factory) initializer.replace(start, factory.size(), written);
    if (simple == api->declaration.type) type = written;
  }
  const Type* named = name.empty() ? &method.owner() : home;
  if (named->kind == TypeKind::kConstantBody) named = &file.types()[named->outer];
  initializer = absl::StrReplaceAll(initializer,
                                    {{"{class}", std::string(named->name.empty() ? "Object" : named->name)}});
  logger.receiver = name.empty() ? initializer : name;
  if (name.empty()) return logger;
  logger.declare_in = home;
  logger.field = fmt::format("private static final {} {} = {};", type, name, initializer);
  return logger;
}

}  // namespace logwright::java
