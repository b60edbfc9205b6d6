#include "java/logger.h"

#include <optional>

#include "base/text.h"
#include "java/logger_api.h"
#include "java/names.h"
#include "java/new_logger.h"
#include "java/usage.h"

namespace logwright::java {
namespace {

bool lies_in_anonymous_class(const Tokens& tokens, uint32_t first, uint32_t token) {
  for (; first < token; ++first) {
    if (tokens.partner(first) > token && opens_class_body(tokens, first)) return true;
  }
  return false;
}

// Whether some method has a variable of this name, which is then no inherited logger.
bool is_declared_locally(const Tokens& tokens, std::string_view name) {
  for (uint32_t token = 1; token < tokens.size(); ++token) {
    if (tokens[token] != name || tokens.is(token + 1, '(')) continue;
    const bool is_lambdas =
        tokens[token + 1] == "->" || (tokens.is(token + 1, ')') && tokens[token + 2] == "->");
    if (is_lambdas || tokens.is_identifier(token - 1) || tokens.is(token - 1, '>')) return true;
  }
  return false;
}

class LoggerFinder {
 public:
  LoggerFinder(const Method& method, const Scope& scope, const Slot& slot, const Habits& project)
      : method_(method), scope_(scope), slot_(slot), project_(project), variables_(scope.at(slot)) {
    for (const LogCall& call : method.logs()) file_.add(call);
    for (const LogCall* call : method.other_logs()) file_.add(*call);
  }

  Logger find(const std::string& typed) {
    if (!use_typed(typed) && !use_called_one() && !use_lombok() && !use_variable())
      logger_ = new_logger(method_, project_);
    const auto is_tag = [](const Variable& variable) {
      return variable.is_readable && variable.type == "String" && one_of(variable.name, {"TAG", "LOG_TAG"});
    };
    const auto tag = std::ranges::find_if(variables_, is_tag);
    logger_.tag = tag != variables_.end() ? tag->name : '"' + std::string(method_.owner().name) + '"';
    const bool is_projects = !logger_.api.name.empty() && logger_.api.name == commonest(project_.apis, {});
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
  // A receiver of existing statements, and what their places show of it.
  struct Called {
    std::string receiver;
    bool is_static = false;
    bool is_of_class = false;  // it is called outside anonymous classes, which inherit names of their own
    int count = 0;
  };

  bool use(std::string receiver, Logger logger) {
    logger_ = std::move(logger);
    logger_.receiver = std::move(receiver);
    return true;
  }

  const Variable* declared(std::string_view name) const {
    const auto found = std::ranges::find(variables_, name, &Variable::name);
    return found != variables_.end() && (found->local != nullptr || found->field != nullptr) ? &*found
                                                                                             : nullptr;
  }

  bool can_call(const Variable& variable) {
    if (!variable.is_readable) return false;
    if (variable.field != nullptr && variable.field->modifiers.is_final && !variable.field->code.empty())
      return true;
    if (!usage_) usage_.emplace(method_);
    return std::ranges::count(slot_.facts.non_null, variable.name) > 0 ||
           !usage_->is_doubted(variable.name, variable.field != nullptr);
  }

  bool try_receiver(const Called& called) {
    const std::string& receiver = called.receiver;
    const std::string name = receiver.starts_with("this.") ? receiver.substr(5) : receiver;
    if (name == "log" && use_lombok()) return true;
    const std::string root = name.substr(0, name.find_first_of(".("));
    const Variable* variable = name[root.size()] == '(' ? nullptr : declared(root);
    if (variable != nullptr && root == name) {
      const bool keeps_this = name != receiver && scope_.has_this(slot_) && variable->field != nullptr;
      const bool is_logger = variable->type.empty() || is_logger_name(variable->type) ||
                             known_api(method_, *variable->file, variable->type) != nullptr;
      return is_logger && can_call(*variable) &&
             use(keeps_this ? receiver : variable->text(), describe_variable(method_, *variable, file_));
    }
    // The arguments of a call may be out of scope here, and a logger's own getter must not call itself.
    const bool has_arguments =
        contains(name, "(") && (!name.ends_with("()") || name.find('(') + 2 != name.size());
    if (has_arguments || !called.is_of_class || contains(name, std::string(method_.member().name) + "()"))
      return false;
    if (variable != nullptr) {
      return variable->field != nullptr && !variable->needs_this && can_call(*variable) &&
             use(name, describe_expression(method_, name, file_));
    }
    const bool is_static = called.is_static || is_upper(root[0]);
    const bool has_instance = !method_.member().modifiers.is_static && !slot_.no_instance;
    // A getter may return a field that the constructor has yet to set.
    const bool is_early = method_.member().kind != MemberKind::kMethod && name == root + "()" &&
                          std::ranges::count(method_.logs(), receiver, &LogCall::receiver) == 0;
    if ((!is_static && !has_instance) || is_early || scope_.precedes_statics() ||
        is_declared_locally(method_.file().tokens(), root))
      return false;
    return use(slot_.in_local_class ? name : receiver, describe_expression(method_, name, file_));
  }

  bool use_typed(const std::string& receiver) {
    const bool is_known = declared(after_last(receiver, ".")) != nullptr ||
                          file_.receivers.contains(receiver) || receiver.ends_with("()");
    return is_known && try_receiver({receiver, method_.member().modifiers.is_static, true});
  }

  // That of the method's nearest statement, or else the commonest of its class.
  bool use_called_one() {
    std::vector<const LogCall*> own;
    own.reserve(method_.logs().size());
    for (const LogCall& call : method_.logs()) own.push_back(&call);
    std::ranges::stable_sort(own, {}, [&](const LogCall* call) {
      return std::abs(static_cast<int>(call->tokens.first) - static_cast<int>(slot_.token));
    });
    for (const LogCall* call : own) {
      const bool is_of_class = !lies_in_anonymous_class(method_.tokens(), 0, call->tokens.first);
      if (try_receiver({call->receiver, method_.member().modifiers.is_static, is_of_class})) return true;
    }
    std::vector<Called> others;
    for (const uint32_t index : method_.owner().members) {
      const Member& member = method_.file().members()[index];
      if (&member == &method_.member()) continue;
      for (const LogCall& call : method_.file_logs().calls_in(member.code)) {
        auto called = std::ranges::find(others, call.receiver, &Called::receiver);
        if (called == others.end()) called = others.insert(called, {call.receiver});
        ++called->count;
        if (lies_in_anonymous_class(method_.file().tokens(), member.code.first, call.tokens.first)) continue;
        called->is_of_class = true;
        called->is_static |= member.modifiers.is_static;
      }
    }
    std::ranges::stable_sort(others, std::greater{}, &Called::count);
    return std::ranges::any_of(others, [&](const Called& called) { return try_receiver(called); });
  }

  bool use_variable() {
    return std::ranges::any_of(variables_, [&](const Variable& variable) {
      const logging::Api* api = known_api(method_, *variable.file, variable.type);
      const bool is_called = variable.field != nullptr && file_.receivers.contains(variable.name) &&
                             is_logger_name(variable.type);
      const bool may_be_unset = variable.field != nullptr && variable.field->code.empty() &&
                                !variable.field->modifiers.is_final &&
                                variable.field->modifiers.annotations.empty();
      return (is_called || (api != nullptr && !api->is_static && !may_be_unset)) && can_call(variable) &&
             use(variable.text(), describe_variable(method_, variable, file_));
    });
  }

  bool use_lombok() {
    const SourceFile& file = method_.file();
    const Variable* other = declared("log");
    if (scope_.precedes_statics() || (other != nullptr && other->local != nullptr)) return false;
    for (uint32_t type = method_.member().owner; type != 0; type = file.types()[type].outer) {
      if (other != nullptr && other->file == &file && other->field->owner == type) return false;
      if (const auto* api = lombok_api(method_.language().apis, file, file.types()[type]))
        return use("log", logger_of(*api));
      if (other != nullptr && other->file != &file) return false;
    }
    return false;
  }

  const Method& method_;
  const Scope& scope_;
  const Slot& slot_;
  const Habits& project_;
  std::vector<Variable> variables_;
  std::optional<Usage> usage_;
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

Logger find_logger(const Method& method, const Scope& scope, const Slot& slot, const Habits& project,
                   const std::string& typed) {
  return LoggerFinder(method, scope, slot, project).find(typed);
}

}  // namespace logwright::java
