#include "logmap/probing/catalog.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/text.h"
#include "jvm/descriptor.h"
#include "logmap/probing/message_logger.h"

namespace logwright::logmap::probing {
namespace {

using logging::Api;
using logging::LogMethod;

constexpr std::string_view kString = "Ljava/lang/String;";

std::string_view simple_type(std::string_view type) { return jvm::simple_name(jvm::class_of_type(type)); }

std::string internal_name(std::string name) {
  std::ranges::replace(name, '.', '/');
  return name;
}

int find_level_parameter(const Api& api, const jvm::ParameterTypes& types, bool needed) {
  const bool numbered =
      needed && !api.level_constants.empty() && is_digit(api.level_constants.begin()->first[0]);
  const auto found = std::ranges::find_if(types, [&](std::string_view type) {
    const std::string_view name = simple_type(type);
    return name.ends_with("Level") || name == "Priority" || (numbered && type == "I") ||
           (!name.empty() && name == after_last(api.level_type, ".$"));
  });
  return found == types.end() ? -1 : static_cast<int>(found - types.begin());
}

// The rules are those that api.h states.
Roles assign_roles(const Api& api, const LogMethod& method, const jvm::ParameterTypes& types,
                   bool wants_level) {
  Roles roles{.level = find_level_parameter(api, types, wants_level)};
  int skipped = 0;
  const int count = static_cast<int>(types.size());
  for (int index = 0; index < count; ++index) {
    const bool is_string = types[index] == kString;
    const std::string_view name = simple_type(types[index]);
    const std::string_view next = index + 1 < count ? types[index + 1] : "";
    if ((name == "Throwable" || name == "Exception") && roles.throwable < 0) {
      roles.throwable = index;
      continue;
    }
    if (api.is_static && index == 0 && name == "Logger") roles.logger = index;
    if (index == roles.level || index == roles.logger) continue;
    if (roles.message < 0) {
      // JBoss Logging may take the name of the calling class before an Object that is the message.
      const bool names_caller =
          is_string && ((roles.bundle < 0 && skipped++ < method.skip) ||
                        (next == "Ljava/lang/Object;" && method.dialect == logging::Dialect::kLiteral));
      if (index < roles.level || name.ends_with("Marker") || names_caller) continue;
      if (name == "ResourceBundle" || (method.bundle_key && is_string && next == kString)) {
        roles.bundle = index;
        continue;
      }
    }
    if (roles.message >= 0 || (!method.text.empty() && (!is_string || method.skip > 0))) {
      roles.arguments.push_back(index);
    } else {
      roles.message = index;
    }
  }
  return roles;
}

// A subtype may overload a level's name with something that is not a logging method.
bool has_logging_shape(const Api& api, const ApiCall& call, const jvm::MemberRef& method, bool inherited) {
  const jvm::ParameterTypes types = jvm::parameter_types(method.descriptor);
  const std::string_view message = call.roles.message >= 0 ? types[call.roles.message] : "";
  if (api.mixin) return is_supplier_type(message) && method.descriptor.ends_with(")V");
  if (simple_type(message) == "LogRecord") return true;
  if (simple_type(message) == "Consumer") return false;
  if (!call.level && call.roles.level < 0) return false;
  if (!call.method->text.empty()) return true;
  if (inherited && (!method.descriptor.ends_with(")V") || (!message.empty() && !is_text_type(message))))
    return false;
  return call.roles.message >= 0 || call.roles.throwable >= 0;
}

ApiCall classify_logger_method(const Api& api, const jvm::MemberRef& method, bool inherited) {
  if (const auto found = api.methods.find(method.name); found != api.methods.end()) {
    const LogMethod& known = found->second;
    ApiCall call{ApiCall::Kind::kLog, &api, known.level, &known};
    call.roles = assign_roles(api, known, jvm::parameter_types(method.descriptor), !known.level);
    if (has_logging_shape(api, call, method, inherited)) return call;
  }
  for (const auto& [names, kind] :
       {std::pair(&api.guards, ApiCall::Kind::kGuard), {&api.fluent.starts, ApiCall::Kind::kStart}}) {
    const auto found = names->find(method.name);
    if (found == names->end() || method.descriptor.ends_with(")Z") != (kind == ApiCall::Kind::kGuard))
      continue;
    return {.kind = kind,
            .api = &api,
            .level = found->second,
            .roles = {
                .level = find_level_parameter(api, jvm::parameter_types(method.descriptor), !found->second)}};
  }
  return {};
}

ApiCall classify_builder_method(const Api& api, const jvm::MemberRef& method) {
  if (method.name != api.fluent.emit && method.name != api.fluent.emit_printf)
    return {ApiCall::Kind::kStep, &api};
  ApiCall call{ApiCall::Kind::kEmit, &api};
  const int count = static_cast<int>(jvm::parameter_types(method.descriptor).size());
  call.roles.message = count > 0 ? 0 : -1;
  for (int index = 1; index < count; ++index) call.roles.arguments.push_back(index);
  return call;
}

}  // namespace

bool is_supplier_type(std::string_view type) {
  const std::string_view name = simple_type(type);
  return name.ends_with("Supplier") || name == "Function0" || name == "Callable" || name == "LazyArg" ||
         type == "Lorg/apache/spark/internal/LogEntry;";
}

bool is_text_type(std::string_view type) {
  const std::string_view name = simple_type(type);
  return name == "String" || name == "Object" || name == "CharSequence" || name == "StringBuilder" ||
         name == "StringBuffer" || name == "MessageWithContext" || is_supplier_type(type) ||
         (name.ends_with("Message") && contains(type, "log"));
}

Catalog::Catalog(const jvm::Program& program, const logging::ApiTable& apis)
    : program_(program), apis_(apis), class_apis_(program.classes().size()) {
  for (const Api& api : apis.apis()) {
    index_names(api);
    auto& dialects = backend_dialects_[&api];
    for (const bool only_present : {true, false}) {
      for (const logging::Backend& backend :
           dialects.empty() ? api.backends : std::vector<logging::Backend>()) {
        const bool counts = !only_present || program.find_class(internal_name(backend.type));
        if (counts && std::ranges::find(dialects, backend.dialect) == dialects.end())
          dialects.push_back(backend.dialect);
      }
    }
  }
  std::vector<std::vector<jvm::MethodId>> annotated(class_apis_.size());
  parallel_for(class_apis_.size(), [&](std::size_t index) {
    const jvm::Class& type = program[jvm::ClassId(index)];
    class_apis_[index] = {apis.find_by_logger_type(type.name), apis.find_by_builder_type(type.name)};
    if (type.access.is_interface())
      annotated[index] = find_annotated_log_methods(program, jvm::ClassId(index));
  });
  for (const std::vector<jvm::MethodId>& methods : annotated) {
    for (const jvm::MethodId method : methods) {
      annotated_.insert(method);
      names_.insert(program[method].name);
    }
  }
}

void Catalog::index_names(const Api& api) {
  for (const auto& [name, method] : api.methods) names_.insert(name);
  for (const auto& [name, level] : api.guards) names_.insert(name);
  for (const auto& [name, level] : api.fluent.starts) names_.insert(name);
  for (const std::string& name : api.fluent.prefixes) names_.insert(name);
  for (const auto& [name, suffix] : api.fluent.suffixes) names_.insert(name);
  for (const logging::Factory& factory : api.factories) factory_names_.insert(factory.method);
  const logging::Fluent& fluent = api.fluent;
  for (const std::string* name :
       {&fluent.emit, &fluent.emit_printf, &fluent.cause, &fluent.message, &fluent.argument}) {
    if (!name->empty()) names_.insert(*name);
  }
}

std::vector<std::string_view> Catalog::names() const {
  std::vector<std::string_view> names(names_.begin(), names_.end());
  names.insert(names.end(), factory_names_.begin(), factory_names_.end());
  return names;
}

ApiCall Catalog::classify_by_type(const jvm::MemberRef& method, ClassApis apis, bool inherited) const {
  if (apis.builder != nullptr) return classify_builder_method(*apis.builder, method);
  return apis.logger != nullptr ? classify_logger_method(*apis.logger, method, inherited) : ApiCall();
}

// A class that inherits a trait through a class of a missing jar still calls the trait's methods on itself.
// It is taken to do so if that missing class is from the trait's own project.
ApiCall Catalog::classify_unseen_mixin(const jvm::MemberRef& method, jvm::ClassId owner) const {
  for (const Api& api : apis_.apis()) {
    if (!api.mixin || !api.methods.contains(method.name)) continue;
    const std::string trait = internal_name(api.types.front());
    const std::string_view project = jvm::package_of(jvm::package_of(trait));
    const auto is_missing_part = [&](jvm::ClassId id) {
      return program_[id].origin == jvm::Origin::kMissing && program_[id].name.starts_with(project);
    };
    const bool unseen =
        owner ? is_missing_part(owner) || std::ranges::any_of(program_.supertypes(owner), is_missing_part)
              : method.owner.starts_with(project);
    if (unseen) return classify_logger_method(api, method, true);
  }
  return {};
}

ApiCall Catalog::classify(const jvm::MemberRef& method) const {
  if (factory_names_.contains(method.name)) {
    const auto [api, factory] = apis_.find_factory(method.owner, method.name);
    if (api != nullptr) return {.kind = ApiCall::Kind::kFactory, .api = api, .factory = factory};
  }
  if (!names_.contains(method.name)) return {};
  const jvm::ClassId owner = program_.find_class(method.owner);
  if (!annotated_.empty() && annotated_.contains(program_.resolve_method(method))) {
    return {ApiCall::Kind::kAnnotated, apis_.find("jboss")};
  }
  const ClassApis own =
      owner ? class_apis_[owner.value]
            : ClassApis{apis_.find_by_logger_type(method.owner), apis_.find_by_builder_type(method.owner)};
  ApiCall call = classify_by_type(method, own, false);
  for (const jvm::ClassId super : owner ? program_.supertypes(owner) : std::span<const jvm::ClassId>()) {
    if (call.kind == ApiCall::Kind::kNone) call = classify_by_type(method, class_apis_[super.value], true);
  }
  return call.kind != ApiCall::Kind::kNone ? call : classify_unseen_mixin(method, owner);
}

bool Catalog::is_adapter(jvm::ClassId id) const {
  const auto is_api = [&](jvm::ClassId type) {
    const ClassApis apis = class_apis_[type.value];
    return apis.builder != nullptr || (apis.logger != nullptr && (!apis.logger->mixin || type == id));
  };
  return is_api(id) || std::ranges::any_of(program_.supertypes(id), is_api) ||
         program_[id].name.ends_with("_$logger");
}

absl::InlinedVector<logging::Dialect, 2> Catalog::dialects(const Api& api, logging::Dialect declared) const {
  if (declared != api.dialect || api.backends.empty()) return {declared};
  return backend_dialects_.at(&api);
}

std::optional<logging::Level> Catalog::level_named(std::string_view name) const {
  for (const Api& api : apis_.apis()) {
    if (const auto found = api.level_constants.find(name); found != api.level_constants.end())
      return found->second;
  }
  return logging::parse_level(name);
}

}  // namespace logwright::logmap::probing
