#include "java/logger.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "base/text.h"
#include "java/names.h"
#include "java/usage.h"

namespace logwright::java {
namespace {

template <typename Key>
Key commonest(const std::map<Key, int>& counts, Key otherwise) {
  const auto best = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  return best == counts.end() ? otherwise : best->first;
}

// The API of a logger type: a known one, or a project's subtype of one.
const logging::Api* api_of(const Method& method, const SourceFile& file, std::string_view type) {
  const logging::ApiTable& table = method.language().apis;
  if (const logging::Api* api = api_of_type(table, file, type)) return api;
  const TypeRef declared = is_logger_name(type) ? method.project().find_type(file, type) : TypeRef{};
  for (const std::string& super : declared ? declared.type->supers : std::vector<std::string>{}) {
    if (const logging::Api* api = api_of_type(table, *declared.file, super)) return api;
  }
  return nullptr;
}

// Describes a logger by its calls. With no evidence against it, it is taken to be like SLF4J's.
logging::Api api_from_habits(const logging::ApiTable& table, const Habits& habits) {
  const Style style = commonest(habits.styles, Style::kBraces);
  const auto calls = [&](std::string_view name) {
    return std::ranges::any_of(habits.methods,
                               [&](const auto& names) { return names.contains(std::string(name)); });
  };
  if (calls("fine") || calls("finer") || calls("log") || (calls("severe") && style == Style::kNumbered)) {
    if (!calls("finest") || calls("log")) return *table.find("jul");
  }
  if (calls("debugf") || calls("tracef") || calls("debugv")) return *table.find("jboss");
  logging::Api api = *table.find(
      habits.styles.contains(Style::kBraces) || habits.styles.empty() ? "slf4j" : "commons-logging");
  api.name.clear();
  api.spellings.erase(logging::Level::kFatal);
  if (!calls("trace") && api.dialect == logging::Dialect::kLiteral)
    api.spellings.erase(logging::Level::kTrace);
  for (int index = 0; index < logging::kLevelCount; ++index) {
    const std::string name = commonest(habits.methods[index], {});
    if (name.empty() || api.methods.contains(name)) continue;
    api.methods[name] = {.level = static_cast<logging::Level>(index), .dialect = api.dialect};
    api.spellings[static_cast<logging::Level>(index)] = {.method = name};
  }
  return api;
}

class LoggerFinder {
 public:
  LoggerFinder(const Method& method, const Scope& scope, const Slot& slot, const Habits& project)
      : method_(method), scope_(scope), slot_(slot), project_(project), variables_(scope.at(slot)) {
    for (const LogCall& call : method.logs()) file_.add(call);
    for (const LogCall* call : method.other_logs()) file_.add(*call);
  }

  Logger find() {
    if (!use_called_one() && !use_variable() && !use_lombok()) make_one();
    const bool is_projects = logger_.api.name == commonest(project_.apis, {});
    const auto style = [&](auto Habits::*styles) {
      const Style usual = is_projects ? commonest(project_.*styles, Style::kNoValues) : Style::kNoValues;
      return commonest(file_.*styles, usual);
    };
    logger_.style = style(&Habits::styles);
    logger_.style_with_cause = commonest(
        file_.styles_with_cause, file_.styles.empty() ? style(&Habits::styles_with_cause) : logger_.style);
    for (int level = 0; level < logging::kLevelCount; ++level) {
      const Habits& habits = file_.at_level[level] > 0 || !is_projects ? file_ : project_;
      logger_.guards[level] =
          2 * habits.guarded[level] > habits.at_level[level] && !method_.guard_around(slot_);
    }
    return std::move(logger_);
  }

 private:
  bool use(std::string receiver, const logging::Api* api) {
    logger_.receiver = std::move(receiver);
    logger_.api = api != nullptr ? *api : api_from_habits(method_.language().apis, file_);
    return true;
  }

  // The receiver of the nearest statement, if it is in reach.
  bool try_receiver(const std::string& receiver, bool was_static) {
    const std::string name = receiver.starts_with("this.") ? receiver.substr(5) : receiver;
    const auto variable = std::ranges::find(variables_, name, &Variable::name);
    if (variable != variables_.end() && (variable->local != nullptr || variable->field != nullptr)) {
      const bool keeps_this = name != receiver && scope_.has_this(slot_) && variable->field != nullptr;
      return variable->is_readable && (is_logger_name(variable->type) || is_logger_name(name)) &&
             use(keeps_this ? receiver : variable->text(), api_of(method_, *variable->file, variable->type));
    }
    if (name == "log" && use_lombok()) return true;
    const std::string root = name.substr(0, name.find_first_of(".("));
    const bool is_static = was_static || absl::ascii_isupper(root[0]);
    const bool has_instance = !method_.member().modifiers.is_static && !slot_.no_instance;
    if ((!is_static && !has_instance) || scope_.precedes_statics() || is_declared_locally(root)) return false;
    const bool is_mojo = name == "getLog()" && contains(method_.file().text(), "org.apache.maven.plugin");
    return use(slot_.in_local_class ? name : receiver,
               is_mojo ? method_.language().apis.find("maven") : nullptr);
  }

  // Whether some method has a variable of this name, which is then no inherited logger.
  bool is_declared_locally(const std::string& name) const {
    const Tokens& tokens = method_.file().tokens();
    for (uint32_t token = 1; token < tokens.size(); ++token) {
      if (tokens[token] == name && tokens.is_identifier(token - 1) && !tokens.is(token + 1, '(')) return true;
    }
    return false;
  }

  bool use_called_one() {
    std::vector<const LogCall*> own;
    own.reserve(method_.logs().size());
    for (const LogCall& call : method_.logs()) own.push_back(&call);
    std::ranges::stable_sort(own, {}, [&](const LogCall* call) {
      return std::abs(static_cast<int>(call->tokens.first) - static_cast<int>(slot_.token));
    });
    for (const LogCall* call : own) {
      if (try_receiver(call->receiver, method_.member().modifiers.is_static)) return true;
    }
    std::map<std::string, int> counts;
    std::map<std::string, bool> in_static;
    for (const uint32_t index : method_.owner().members) {
      const Member& member = method_.file().members()[index];
      if (&member == &method_.member()) continue;
      for (const LogCall& call : method_.file_logs().calls_in(member.code)) {
        ++counts[call.receiver];
        in_static[call.receiver] |= member.modifiers.is_static;
      }
    }
    while (!counts.empty()) {
      const std::string receiver = commonest(counts, {});
      if (try_receiver(receiver, in_static[receiver])) return true;
      counts.erase(receiver);
    }
    return false;
  }

  bool use_variable() {
    return std::ranges::any_of(variables_, [&](const Variable& variable) {
      const logging::Api* api =
          variable.is_readable ? api_of(method_, *variable.file, variable.type) : nullptr;
      const bool may_be_unset = variable.field != nullptr && variable.field->code.empty() &&
                                !variable.field->modifiers.is_final &&
                                variable.field->modifiers.annotations.empty();
      return api != nullptr && !api->is_static && !may_be_unset && use(variable.text(), api);
    });
  }

  bool use_lombok() {
    const SourceFile& file = method_.file();
    if (scope_.precedes_statics() || std::ranges::count(variables_, "log", &Variable::name) > 0) return false;
    for (uint32_t type = method_.member().owner; type != 0; type = file.types()[type].outer) {
      if (const auto* api = lombok_api(method_.language().apis, file, file.types()[type]))
        return use("log", api);
    }
    return false;
  }

  void make_one() {
    const SourceFile& file = method_.file();
    const logging::ApiTable& table = method_.language().apis;
    const Type* top = &method_.owner();
    while (top->outer != 0) top = &file.types()[top->outer];
    if (top->kind == TypeKind::kImplicit && method_.project().paths().empty() && file.imports().empty()) {
      use("log", table.find("slf4j"));
      return;
    }
    // With no sign of a library, only the JDK's own logger is sure to compile.
    const logging::Api* api = method_.file_logs().api();
    if (api == nullptr || api->declaration.type.empty()) api = table.find(commonest(project_.apis, {}));
    if (api == nullptr || api->declaration.type.empty()) api = table.find("jul");

    const auto is_free = [&](const std::string& name) {
      for (uint32_t token = 0; token < file.tokens().size(); ++token) {
        if (file.tokens()[token] == name && !file.tokens().is(token + 1, '(')) return false;
      }
      return Chain::parse(name).root == name;
    };
    const bool takes_field = (top->kind == TypeKind::kClass || top->kind == TypeKind::kRecord) &&
                             lombok_api(table, file, *top) == nullptr &&
                             method_.file_logs().logger_fields().empty();
    for (const std::string& name :
         {commonest(project_.receivers, {"LOG"}), std::string("LOG"), std::string("LOGGER")}) {
      if (!takes_field || !is_free(name)) continue;
      logger_.declare_in = top;
      use(name, api);
      return;
    }
    // An interface or an enum has no place for a field that is private and set in time.
    const std::string_view name = top->name.empty() ? "Object" : top->name;
    use(declaration_for(*api, file, name, false).initializer, api);
  }

  const Method& method_;
  const Scope& scope_;
  const Slot& slot_;
  const Habits& project_;
  std::vector<Variable> variables_;
  Habits file_;
  Logger logger_;
};

}  // namespace

void Habits::add(const LogCall& call) {
  const auto level = static_cast<int>(call.message.level);
  if (call.style != Style::kNoValues && call.message.pattern() != "{}") {
    ++(call.message.cause.empty() ? styles : styles_with_cause)[call.style];
  }
  ++at_level[level];
  guarded[level] += call.guard.empty() ? 0 : 1;
  ++methods[level][std::string(call.method)];
  ++receivers[call.receiver];
}

Logger find_logger(const Method& method, const Scope& scope, const Slot& slot, const Habits& project) {
  return LoggerFinder(method, scope, slot, project).find();
}

std::string written_name(const SourceFile& file, std::string qualified) {
  std::ranges::replace(qualified, '$', '.');
  const std::string simple(after_last(qualified, "."));
  if (std::ranges::count(qualified_names(file, simple), qualified) > 0) return simple;
  return qualified.starts_with("java.lang.") ? qualified.substr(10) : qualified;
}

logging::Declaration declaration_for(const logging::Api& api, const SourceFile& file, std::string_view type,
                                     bool can_import) {
  logging::Declaration declaration = api.declaration;
  declaration.imports.clear();
  for (const std::string& import : api.declaration.imports) {
    const std::string simple(after_last(import, "."));
    if (written_name(file, import) == simple) continue;
    bool is_taken = !can_import;
    for (uint32_t token = 0; token < file.tokens().size(); ++token)
      is_taken |= file.tokens()[token] == simple;
    if (!is_taken) declaration.imports.push_back(import);
    if (is_taken && declaration.type == simple) declaration.type = import;
    const std::size_t at = declaration.initializer.starts_with("new ") ? 4 : 0;
    const std::string_view rest = std::string_view(declaration.initializer).substr(at);
    if (is_taken && rest.substr(0, rest.find_first_of(".(")) == simple)
      declaration.initializer.replace(at, simple.size(), import);
  }
  declaration.initializer = absl::StrReplaceAll(declaration.initializer, {{"{class}", std::string(type)}});
  return declaration;
}

}  // namespace logwright::java
