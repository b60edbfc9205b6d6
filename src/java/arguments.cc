#include "java/arguments.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>

#include <algorithm>

#include "base/text.h"
#include "java/names.h"

namespace logwright::java {
namespace {

constexpr const char* kThreadName = "Thread.currentThread().getName()";

struct JdkAccessor {
  std::string_view types;  // simple names, each between spaces
  std::string_view step;
  std::string_view result;
};

constexpr std::string_view kCollections =
    " List ArrayList LinkedList Set HashSet LinkedHashSet TreeSet SortedSet Collection Queue Deque "
    "ArrayDeque "
    "BlockingQueue Map HashMap LinkedHashMap TreeMap SortedMap ConcurrentMap ConcurrentHashMap ";
constexpr JdkAccessor kJdkAccessors[] = {
    {kCollections, "size()", "int"},
    {" [] ", "length", "int"},
    {" Throwable ", "getMessage()", "String"},
    {" File ", "getAbsolutePath()", "String"},
    {" File Class Thread Method ", "getName()", "String"},
    {" Class ", "getSimpleName()", "String"},
    {" Entry ", "getKey()", ""},
    {" Entry ", "getValue()", ""},
    {" AtomicInteger AtomicLong AtomicBoolean AtomicReference ", "get()", ""},
    {" Duration ", "toMillis()", "long"},
};

// A type as the table names it. Other libraries have a `Queue` or a `Duration` too, and those get no name.
std::string jdk_name(std::string_view type, const SourceFile* file) {
  if (type.ends_with("]")) return " [] ";
  if (is_throwable_type(type)) return " Throwable ";
  const std::string simple = simple_type(type);
  const auto is_of_jdk = [&](const std::string& name) {
    return name.starts_with("java.lang.")
               ? one_of(simple, {"Class", "Thread"}) || name.starts_with("java.lang.reflect.")
               : name.starts_with("java.");
  };
  const bool is_jdk = file == nullptr || file->types().size() == 1 ||
                      std::ranges::any_of(qualified_names(*file, type), is_of_jdk);
  return is_jdk ? " " + simple + " " : "none";
}

// Outside a few APIs of the JDK and of Jakarta, accessors of these names declare no exception.
bool throws_nothing_by_custom(const Chain& chain, const SourceFile& file) {
  const auto is_plain = [](const std::string& step) {
    return !step.ends_with("()") ||
           one_of(step, {"getId()", "getName()", "getKey()", "id()", "name()", "key()", "topic()"});
  };
  return std::ranges::all_of(chain.steps, is_plain) &&
         std::ranges::none_of(file.imports(), [](const SourceFile::Import& import) {
           return import.name.starts_with("javax.") || import.name.starts_with("jakarta.") ||
                  import.name.starts_with("java.rmi.");
         });
}

// Whether its place in the code, and not its type's name, shows it to be an exception.
bool is_failure(const Variable& variable) {
  return variable.local != nullptr && variable.local->is_throwable &&
         (variable.local->kind == LocalKind::kCaught || variable.type.empty());
}

bool is_identifying(std::string_view accessor) {
  const auto words = split_words(accessor);
  return !words.empty() && one_of(absl::AsciiStrToLower(std::string(words.back())),
                                  {"id", "name", "size", "length", "path", "state", "type", "address", "uri",
                                   "key", "identifier", "url", "status", "version"});
}

// Whether a method only returns a field or the value of another accessor.
bool only_reads(const SourceFile& file, const Member& method) {
  const Tokens& tokens = file.tokens();
  const TokenRange body = method.code;
  if (body.empty()) return is_accessor_name(method.name);
  if (tokens[body.first + 1] != "return") return false;
  const Chain chain = Chain::parse(tokens.join({body.first + 2, body.last - 2}));
  return !chain.root.empty() && std::ranges::all_of(chain.steps, [&](std::string_view step) {
    return !step.ends_with("()") || is_accessor_name(step.substr(0, step.size() - 2)) ||
           (step == "get()" && is_accessor_name(method.name));
  });
}

// Whether another statement may run this member, by an accessor or by toString. Its own statements must then
// call nothing of the object, or the two could call each other without end.
bool is_run_by_statements(const Method& method) {
  const SourceFile& file = method.file();
  const Member& own = method.member();
  if (own.name == "toString" ||
      (!own.has_parameters && own.kind == MemberKind::kMethod && only_reads(file, own)))
    return true;
  return std::ranges::any_of(file.members(), [&](const Member& member) {
    if (member.name != "toString") return false;
    const std::string_view code = file.text_of(member.code);
    return contains(code, " " + std::string(own.name) + "(") ||
           contains(code, "(" + std::string(own.name) + "(") ||
           contains(code, "this." + std::string(own.name) + "(");
  });
}

}  // namespace

// A declaration in the project overrules the look of the name.
bool Arguments::is_throwable(std::string_view type, const SourceFile* file) const {
  constexpr int kMostSuperclasses = 12;
  for (int depth = 0; file != nullptr && depth < kMostSuperclasses; ++depth) {
    const TypeRef declared = method_.project().find_type(*file, type);
    if (!declared) break;
    if (declared.type->kind != TypeKind::kClass || declared.type->supers.empty()) return false;
    type = declared.type->supers[0];
    file = declared.file;
  }
  return is_throwable_type(type) || type == "Error";
}

Arguments::Step Arguments::resolve(const Step& receiver, const std::string& step) const {
  const bool is_call = step.ends_with("()");
  const std::string_view name = std::string_view(step).substr(0, step.size() - (is_call ? 2 : 0));
  if (step == "getClass()" && !is_primitive_type(receiver.type)) return {Step::kSafe, "Class", receiver.file};
  const TypeRef type =
      receiver.file != nullptr ? method_.project().find_type(*receiver.file, receiver.type) : TypeRef{};
  for (const JdkAccessor& accessor : kJdkAccessors) {
    if (accessor.step == step && contains(accessor.types, jdk_name(receiver.type, receiver.file)) &&
        (!type || is_throwable(receiver.type, receiver.file))) {
      return {Step::kSafe, std::string(accessor.result), receiver.file};
    }
  }
  for (const auto [file, member] : method_.project().members(type, method_.file())) {
    const Type& owner = file->types()[member->owner];
    if (member->name != name || member->has_parameters) continue;
    const bool is_component = owner.kind == TypeKind::kRecord && member->kind == MemberKind::kField;
    if (is_call && is_component && !member->modifiers.is_static) return {Step::kSafe, member->type, file};
    if (member->kind != (is_call ? MemberKind::kMethod : MemberKind::kField)) continue;
    const bool is_pure = !is_call || (only_reads(*file, *member) && !member->declares_exceptions &&
                                      !member->is_generic && member->type != "void");
    const bool is_visible = member->modifiers.is_public || file == &method_.file();
    return {!is_pure ? Step::kUnsafe : is_visible ? Step::kSafe : Step::kUnknown, member->type, file};
  }
  return {};
}

std::vector<std::string> Arguments::accessors(const Variable& variable) const {
  constexpr std::size_t kMost = 4;
  std::vector<std::string> steps;
  const TypeRef type = method_.project().find_type(*variable.file, variable.type);
  for (const auto [file, member] : method_.project().members(type, method_.file())) {
    const bool is_component = type.type->kind == TypeKind::kRecord && member->kind == MemberKind::kField;
    if ((member->kind == MemberKind::kMethod || is_component) && !member->has_parameters &&
        !member->modifiers.is_static && is_identifying(member->name)) {
      steps.push_back(std::string(member->name) + "()");
    }
  }
  std::ranges::stable_sort(steps, {}, &std::string::size);
  steps.resize(std::min(steps.size(), kMost));
  return steps;
}

bool Arguments::can_dereference(const Variable& root, const std::string& text, const Slot& slot) const {
  if (text == "this" || text.ends_with("getClass()")) return true;
  if (root.needs_this) return false;
  if (usage_.can_dereference(text, root.local == nullptr, slot)) return true;
  if (text != root.name || root.field == nullptr || !root.field->modifiers.is_final) return false;
  const auto dereferences = [&](const LogCall* call) {
    return std::ranges::any_of(call->message.values,
                               [&](const std::string& value) { return value.starts_with(text + "."); });
  };
  return root.file->tokens()[root.field->code.first] == "new" ||
         (std::ranges::any_of(method_.other_logs(), dereferences) && !usage_.is_doubted(text, true));
}

bool Arguments::is_loggable(const Variable& variable, const Slot& slot) const {
  if (variable.name == "this") return !secrets_.would_print_this();
  const bool is_null = !variable.needs_this && std::ranges::count(slot.facts.null, variable.name) > 0;
  return !is_null && !variable.type.ends_with("]") && !is_logger_name(variable.name) &&
         !(variable.local != nullptr
               ? secrets_.would_print(*variable.local)
               : secrets_.would_print_variable(variable.name, variable.type, *variable.file));
}

// Whether another method's statement logs a variable of this name and type, where nothing checked is thrown.
bool Arguments::is_logged_alike(const LogCall& call, const Variable& variable) const {
  const SourceFile& file = method_.file();
  const auto member = std::ranges::find_if(
      file.members(), [&](const Member& candidate) { return candidate.code.contains(call.tokens.first); });
  if (member == file.members().end() || member->declares_exceptions) return false;
  const Tokens& tokens = file.tokens();
  bool is_same = variable.local == nullptr && member->owner == method_.member().owner;
  for (uint32_t token = member->tokens.first; token < call.tokens.first; ++token) {
    const uint32_t body = tokens.is(token + 1, '(') ? tokens.skip(token + 1) : token + 1;
    if (tokens[token] == "try" && tokens.partner(body) > call.tokens.first) return false;
    // A lambda or a local class may throw what its method may not.
    const bool opens_closure = tokens.is(token, '{') && tokens.partner(token) > call.tokens.first &&
                               (tokens[token - 1] == "->" || opens_class_body(tokens, token));
    if (opens_closure && (variable.name == "this" || tokens[token - 1] == "->")) return false;
    if (tokens[token] == "throws") return false;
    if (tokens[token] != variable.name) continue;
    if (tokens.is_identifier(token - 1)) is_same = tokens[token - 1] == variable.type;
    if (tokens.is(token - 1, '>') || tokens[token + 1] == "->") is_same = false;
  }
  return is_same;
}

std::optional<Argument> Arguments::follow(const Variable& root, const Chain& chain, bool is_attested,
                                          Origin origin, const Slot& slot) const {
  Step step{Step::kSafe, root.type, root.file};
  for (std::size_t index = 0; index < chain.steps.size(); ++index) {
    const std::string& text = chain.steps[index];
    const bool is_call = text.ends_with("()");
    const std::string name = text.substr(0, text.size() - (is_call ? 2 : 0));
    step = resolve(step, text);
    const bool is_safe = step.verdict == Step::kSafe || (step.verdict == Step::kUnknown && is_attested &&
                                                         (!is_call || is_accessor_name(name)));
    const bool recurses = is_call && name == method_.member().name && !method_.member().has_parameters;
    if (!is_safe || recurses || !can_dereference(root, chain.text(index), slot) || secrets_.is_secret(name))
      return std::nullopt;
  }
  const bool hides_nothing = is_primitive_type(step.type) || is_identifying(chain.steps.back());
  const bool is_root_secret =
      root.local != nullptr ? secrets_.would_print(*root.local) : secrets_.holds_secret(root.name);
  if ((is_root_secret && (!hides_nothing || secrets_.is_secret(root.name))) || step.type.ends_with("]") ||
      is_throwable(step.type, step.file) || chain.steps.back() == "getCause()" || is_logger_name(root.name) ||
      is_logger_name(chain.steps.back()) || std::ranges::count(slot.facts.null, chain.text()) > 0 ||
      (step.file != nullptr && secrets_.would_print("", step.type, *step.file))) {
    return std::nullopt;
  }
  return Argument{chain.text(), chain.text(), step.type, root, origin};
}

std::vector<Argument> Arguments::at(const Slot& slot) const {
  std::vector<Variable> variables = scope_.at(slot);
  // An object that is still being set up is in no state to describe itself.
  if (scope_.has_this(slot) && method_.member().kind == MemberKind::kMethod &&
      !is_run_by_statements(method_)) {
    variables.push_back({.name = "this", .type = std::string(method_.owner().name), .file = &method_.file()});
  }
  std::vector<Argument> arguments;
  absl::flat_hash_set<std::string> seen;
  const auto add = [&](const Variable& root, const Chain& chain, bool is_attested, Origin origin) {
    if (!root.is_readable || seen.contains(chain.text())) return;
    if (std::optional<Argument> argument = follow(root, chain, is_attested, origin, slot)) {
      seen.insert(argument->text);
      arguments.push_back(std::move(*argument));
    }
  };
  const auto named = [&](const std::string& name) {
    return std::ranges::find(variables, name, &Variable::name);
  };

  for (const Variable& variable : variables) {
    if (!variable.is_readable || !is_loggable(variable, slot)) continue;
    arguments.push_back({variable.text(), variable.name, variable.type, variable, Origin::kVariable,
                         is_failure(variable) || is_throwable(variable.type, variable.file)});
  }
  arguments.push_back({kThreadName, kThreadName, "String", {}, Origin::kJdkAccessor});
  for (const auto& [chain, node, local, shows_a_value] : usage_.chains()) {
    const auto root = named(chain.root);
    if (root == variables.end()) continue;
    const bool is_same = local == root->local || (local != nullptr && root->local != nullptr &&
                                                  !local->type.empty() && local->type == root->type);
    if (!is_same) continue;
    const bool is_handled =
        usage_.shares_handlers(node, slot) || throws_nothing_by_custom(chain, method_.file());
    add(*root, chain, shows_a_value && is_handled, Origin::kUsedChain);
  }
  for (const LogCall* call : method_.other_logs()) {
    for (const std::string& value : call->message.values) {
      const Chain chain = Chain::parse(value);
      const auto root = chain.steps.empty() || seen.contains(value) ? variables.end() : named(chain.root);
      if (root != variables.end()) add(*root, chain, is_logged_alike(*call, *root), Origin::kLoggedChain);
    }
  }
  for (Variable variable : variables) {
    if (is_failure(variable)) variable.type = "Throwable";
    if (!variable.is_readable || !can_dereference(variable, variable.name, slot)) continue;
    const std::string jdk_type = jdk_name(variable.type, variable.file);
    for (const JdkAccessor& accessor : kJdkAccessors) {
      if (contains(accessor.types, jdk_type)) {
        add(variable, {variable.name, {std::string(accessor.step)}}, false, Origin::kJdkAccessor);
      }
    }
    for (std::string& step : accessors(variable)) {
      add(variable, {variable.name, {std::move(step)}}, false, Origin::kDeclaredAccessor);
    }
  }
  return arguments;
}

}  // namespace logwright::java
