#include "java/logger_api.h"

#include <algorithm>

#include "base/text.h"
#include "java/names.h"

namespace logwright::java {
namespace {

using logging::Level;

// Describes a logger by its calls. Placeholders are used only if the code does so, since every API takes a
// plain text. A bare method has nothing to compile against, and is taken to use SLF4J.
logging::Api api_from_habits(const Method& method, const Habits& habits) {
  const logging::ApiTable& table = method.language().apis;
  const auto uses = [&](Style style) {
    return habits.styles.contains(style) || habits.styles_with_cause.contains(style);
  };
  const auto calls = [&](std::string_view name) {
    return std::ranges::any_of(habits.methods,
                               [&](const auto& names) { return names.contains(std::string(name)); });
  };
  if (calls("fine") || calls("finer") || calls("log") || (calls("severe") && uses(Style::kNumbered))) {
    const bool is_system = contains(method.file().text(), "System.Logger");
    if (!calls("finest") || calls("log")) return *table.find(is_system ? "system-logger" : "jul");
  }
  if (calls("debugf") || calls("tracef") || calls("debugv")) return *table.find("jboss");
  if (calls("atInfo") && uses(Style::kPercent)) return *table.find("flogger");
  const bool is_bare = method.file().types().size() == 1 && habits.styles.empty();
  logging::Api api = *table.find(uses(Style::kBraces) || is_bare ? "slf4j" : "commons-logging");
  api.name.clear();
  api.spellings.erase(Level::kFatal);
  if (!calls("trace") && api.dialect == logging::Dialect::kLiteral) api.spellings.erase(Level::kTrace);
  for (int index = 0; index < logging::kLevelCount; ++index) {
    const std::string name = commonest(habits.methods[index], {});
    if (name.empty() || api.methods.contains(name) || name.starts_with("at")) continue;
    api.methods[name] = {.level = static_cast<Level>(index), .dialect = api.dialect};
    api.spellings[static_cast<Level>(index)] = {.method = name};
  }
  return api;
}

// What the overloads of one name take.
struct Overloads {
  bool text = false;
  bool values = false;
  bool cause_last = false;
  bool cause_first = false;
};

Overloads overloads_of(const std::vector<MemberRef>& members, std::string_view name) {
  Overloads found;
  for (const auto [file, member] : members) {
    if (member->kind != MemberKind::kMethod || member->name != name) continue;
    const Tokens& tokens = file->tokens();
    const uint32_t open = tokens.at_offset(member->name.data() - file->text().data()) + 1;
    // A letter for each parameter: text, cause, values or other.
    std::string shape;
    for (const TokenRange parameter : tokens.split({open + 1, tokens.partner(open)}, ',')) {
      const std::string_view type = tokens[parameter.last - 2];
      shape += type == "..."                                        ? 'v'
               : type == "Throwable"                                ? 'c'
               : one_of(type, {"String", "Object", "CharSequence"}) ? 't'
                                                                    : 'o';
    }
    found.text |= shape == "t" || shape == "tv";
    found.values |= shape == "tv";
    found.cause_last |= shape == "tc" || shape == "tcv";
    found.cause_first |= shape == "ct" || shape == "ctv";
  }
  return found;
}

// Keeps to the methods that a logger class of the project declares.
void narrow_to_declaration(Logger& logger, const std::vector<MemberRef>& members) {
  logging::Api api = logger.api;
  api.spellings.clear();
  api.level_guard.clear();
  bool takes_values = true;
  const std::pair<std::string, Level> names[] = {
      {"trace", Level::kTrace}, {"debug", Level::kDebug},  {"info", Level::kInfo},  {"warning", Level::kWarn},
      {"warn", Level::kWarn},   {"severe", Level::kError}, {"error", Level::kError}};
  for (const auto& [name, level] : names) {
    const Overloads overloads = overloads_of(members, name);
    if (!overloads.text) continue;
    const auto usual = logger.api.spellings.find(level);
    const std::string guard = usual == logger.api.spellings.end() ? "" : usual->second.guard;
    const bool has_guard =
        std::ranges::any_of(members, [&](MemberRef found) { return found.member->name == guard; });
    api.spellings[level] = {.method = name, .guard = has_guard ? guard : ""};
    const bool is_first = overloads.cause_first && !overloads.cause_last;
    api.methods[name] = {
        .level = level,
        .throwable = is_first ? logging::ThrowablePosition::kFirst : logging::ThrowablePosition::kLast};
    if (!overloads.cause_first && !overloads.cause_last) logger.without_cause.insert(level);
    takes_values &= overloads.values;
  }
  if (api.spellings.empty()) return;
  api.name.clear();
  api.throwable_with_arguments = false;
  if (!takes_values) api.dialect = logging::Dialect::kLiteral;
  logger.api = std::move(api);
}

// The factory that `Type.method(…)` at a token calls, if the table has it.
std::pair<const logging::Api*, const logging::Factory*> factory_at(const Method& method,
                                                                   const SourceFile& file,
                                                                   const Tokens& tokens, uint32_t first) {
  uint32_t name = first;
  while (tokens.is(name + 1, '.')) name += 2;
  if (name == first) return {};
  for (const std::string& type : qualified_names(file, tokens.join({first, name - 1}))) {
    if (const auto found = method.language().apis.find_factory(type, tokens[name]); found.first != nullptr)
      return found;
  }
  return {};
}

Logger describe_type(const Method& method, const SourceFile& file, std::string_view type,
                     const Habits& habits) {
  if (const logging::Api* api = known_api(method, file, type)) return logger_of(*api);
  Logger logger{.api = api_from_habits(method, habits)};
  narrow_to_declaration(logger,
                        method.project().members(method.project().find_type(file, type), method.file()));
  return logger;
}

}  // namespace

const logging::Api* known_api(const Method& method, const SourceFile& file, std::string_view type) {
  const logging::ApiTable& table = method.language().apis;
  if (const logging::Api* api = api_of_type(table, file, type)) return api;
  const TypeRef declared = is_logger_name(type) ? method.project().find_type(file, type) : TypeRef{};
  for (const std::string& super : declared ? declared.type->supers : std::vector<std::string>{}) {
    if (const logging::Api* api = api_of_type(table, *declared.file, super)) return api;
  }
  return nullptr;
}

Logger logger_of(const logging::Api& api) {
  Logger logger{.api = api};
  // Android's `wtf` may end the process.
  if (api.name == "android") logger.api.spellings.erase(Level::kFatal);
  if (api.name == "akka") logger.without_cause = {Level::kDebug, Level::kInfo, Level::kWarn};
  return logger;
}

Logger describe_variable(const Method& method, const Variable& variable, const Habits& habits) {
  std::pair<const logging::Api*, const logging::Factory*> made;
  if (variable.field != nullptr && !variable.field->code.empty()) {
    made = factory_at(method, *variable.file, variable.file->tokens(), variable.field->code.first);
  } else if (variable.local != nullptr && !variable.local->values.empty()) {
    made = factory_at(method, method.file(), method.tokens(), variable.local->values[0].first);
  }
  if (variable.type.empty() && made.first != nullptr) return logger_of(*made.first);
  Logger logger = describe_type(method, *variable.file, variable.type, habits);
  if (made.second != nullptr) logger.api.dialect = made.second->dialect.value_or(logger.api.dialect);
  return logger;
}

Logger describe_expression(const Method& method, std::string_view receiver, const Habits& habits) {
  const SourceFile& file = method.file();
  const Project& project = method.project();
  if (receiver == "getLog()" && contains(file.text(), "org.apache.maven.plugin"))
    return logger_of(*method.language().apis.find("maven"));
  const Tokens tokens(receiver);
  if (const logging::Api* api = factory_at(method, file, tokens, 0).first) return logger_of(*api);

  // `getLogger()` of this class, or `Loggers.SERVER` of another.
  const bool is_qualified = tokens.is(1, '.');
  const TypeRef owner = is_qualified ? project.find_type(file, tokens[0]) : TypeRef{&file, &method.owner()};
  const uint32_t name = is_qualified ? 2 : 0;
  for (const auto [declaring, member] : project.members(owner, file)) {
    const bool is_call = member->kind == MemberKind::kMethod;
    if (member->name == tokens[name] && tokens.size() == name + (is_call ? 3 : 1))
      return describe_type(method, *declaring, member->type, habits);
  }
  return describe_type(method, file, is_upper(receiver[0]) ? receiver : "", habits);
}

}  // namespace logwright::java
