#include "java/render.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "java/names.h"
#include "java/new_logger.h"

namespace logwright::java {
namespace {

using logging::Placeholder;

std::string concatenation(const Message& message) {
  std::vector<std::string> operands;
  for (std::size_t index = 0; index < message.texts.size(); ++index) {
    // Two values side by side, or one alone, would not make a string.
    const bool is_needed = index == 0 && (message.values.empty() || message.texts[1].empty());
    if (!message.texts[index].empty() || is_needed) operands.push_back('"' + message.texts[index] + '"');
    if (index < message.values.size()) operands.push_back(message.values[index]);
  }
  return fmt::to_string(fmt::join(operands, " + "));
}

std::string format_literal(const Message& message, Placeholder placeholder) {
  std::string format;
  for (std::size_t index = 0; index < message.texts.size(); ++index) {
    const std::string& text = message.texts[index];
    const bool has_value = index < message.values.size();
    if (placeholder == Placeholder::kPercent) {
      format += absl::StrReplaceAll(text, {{"%", "%%"}}) + (has_value ? "%s" : "");
    } else if (placeholder == Placeholder::kIndexed) {
      format += absl::StrReplaceAll(text, {{"'", "''"}}) + (has_value ? fmt::format("{{{}}}", index) : "");
    } else {
      format += text + (has_value ? "{}" : "");
    }
  }
  return '"' + format + '"';
}

Placeholder wanted_placeholder(Style style) {
  if (style == Style::kBraces) return Placeholder::kBraces;
  if (style == Style::kNumbered) return Placeholder::kIndexed;
  return style == Style::kPercent ? Placeholder::kPercent : Placeholder::kNone;
}

// Whether a text could be taken for a placeholder, or for the escape of the one after it.
bool looks_like_placeholder(const std::string& text) {
  return text.find_first_of("{}") != std::string::npos || text.ends_with('\\');
}

// Whether a variable of this name may be an integer, by its declarations.
bool may_be_integer(const SourceFile& file, const std::string& name) {
  const Tokens& tokens = file.tokens();
  bool is_declared = false;
  for (uint32_t token = 1; token < tokens.size(); ++token) {
    if (tokens[token] != name) continue;
    const std::string_view type = tokens[token - 1];
    if (one_of(type, {"int", "long", "short", "byte", "char", "Integer", "Long", "Short", "Byte", "Character",
                      "var"}))
      return true;
    is_declared |= tokens.is_identifier(token - 1) || type == ">";
  }
  return !is_declared && !name.ends_with("Name()") && !name.ends_with("Message()");
}

class CallWriter {
 public:
  CallWriter(Message message, const Logger& logger, const SourceFile& file, logging::Level level)
      : message_(std::move(message)),
        api_(logger.api),
        tag_(logger.tag),
        file_(file),
        spelling_(api_.spellings.at(level)),
        level_(level),
        style_(message_.cause.empty() ? logger.style : logger.style_with_cause) {}

  std::string call() {
    const bool has_cause = !message_.cause.empty();
    if (!spelling_.start.empty() &&
        (spelling_.method.empty() || (has_cause && spelling_.method == spelling_.start))) {
      const std::string cause = has_cause ? fmt::format(".{}({})", api_.fluent.cause, message_.cause) : "";
      return fmt::format("{}(){}.{}({})", spelling_.start, cause, api_.fluent.emit, text(api_.dialect, true));
    }
    // JBoss has a method for each dialect.
    for (const auto& [name, method] : api_.methods) {
      const bool is_variant = method.level == level_ && name.size() == spelling_.method.size() + 1 &&
                              name.starts_with(spelling_.method);
      if (is_variant && !message_.values.empty() &&
          placeholder_of(method.dialect) == wanted_placeholder(style_)) {
        // Its overloads for int and long make a call ambiguous that mixes them with other values.
        if (level_ <= logging::Level::kDebug && name.ends_with('f') && message_.values.size() > 1 &&
            may_be_integer(file_, message_.values[0])) {
          message_.values[0].insert(0, "(Object) ");
        }
        return plain_call(name, "", method, true);
      }
    }
    // The level methods of java.util.logging take nothing but a text.
    const bool has_bare_methods = api_.name == "jul";
    const bool needs_more = has_cause || (!message_.values.empty() && style_ == Style::kNumbered);
    if (spelling_.method.empty() || (has_bare_methods && needs_more)) {
      return plain_call(api_.level_method, constant() + ", ", api_.methods.at(api_.level_method), !has_cause);
    }
    logging::LogMethod method = api_.methods.at(spelling_.method);
    method.dialect = api_.dialect;
    return plain_call(spelling_.method, method.skip == 1 ? tag_ + ", " : "", method,
                      !has_cause || api_.throwable_with_arguments);
  }

  std::string guard() {
    if (!spelling_.guard.empty()) return spelling_.guard + "()";
    return api_.level_guard.empty() || spelling_.constant.empty() ? ""
                                                                  : api_.level_guard + "(" + constant() + ")";
  }

  const std::vector<std::string>& imports() const { return imports_; }

 private:
  std::string constant() { return name_in(file_, api_.level_type, imports_) + "." + spelling_.constant; }

  std::string plain_call(const std::string& name, const std::string& leading,
                         const logging::LogMethod& method, bool takes_values) const {
    std::string arguments = text(method.dialect, takes_values);
    if (!message_.cause.empty()) {
      const bool is_first = method.throwable == logging::ThrowablePosition::kFirst;
      arguments = is_first ? message_.cause + ", " + arguments : arguments + ", " + message_.cause;
    }
    return fmt::format("{}({}{})", name, leading, arguments);
  }

  // The message's text, and its values if they follow as arguments.
  std::string text(logging::Dialect dialect, bool takes_values) const {
    if (message_.values.empty()) return concatenation(message_);
    const std::string values = fmt::to_string(fmt::join(message_.values, ", "));
    if (style_ == Style::kStringFormat) {
      return fmt::format("String.format({}, {})", format_literal(message_, Placeholder::kPercent), values);
    }
    const Placeholder placeholder = placeholder_of(dialect);
    const bool has_too_many = api_.name == "akka" && message_.values.size() > 4;
    if (!takes_values || has_too_many || placeholder == Placeholder::kNone ||
        style_ == Style::kConcatenation ||
        (placeholder != Placeholder::kPercent &&
         std::ranges::any_of(message_.texts, looks_like_placeholder))) {
      return concatenation(message_);
    }
    const bool needs_array = api_.name == "jul" && message_.values.size() > 1;
    return format_literal(message_, placeholder) + ", " +
           (needs_array ? "new Object[] {" + values + "}" : values);
  }

  Message message_;
  const logging::Api& api_;
  const std::string& tag_;
  const SourceFile& file_;
  const logging::Api::Spelling& spelling_;
  logging::Level level_;
  Style style_;
  std::vector<std::string> imports_;
};

}  // namespace

Rendered render(const Message& message, const Logger& logger, const SourceFile& file) {
  const auto distance = [&](const auto& entry) {
    const auto& [level, spelling] = entry;
    const bool is_spelled = !spelling.method.empty() || !spelling.start.empty() ||
                            (!spelling.constant.empty() && !logger.api.level_method.empty());
    // The exception's stack trace matters more than the level.
    const bool loses_cause = !message.cause.empty() && logger.without_cause.contains(level);
    return std::tuple(!is_spelled, loses_cause,
                      std::abs(static_cast<int>(level) - static_cast<int>(message.level)));
  };
  const logging::Level level = std::ranges::min_element(logger.api.spellings, {}, distance)->first;
  Message written = message;
  if (!message.cause.empty() && logger.without_cause.contains(level)) {
    if (!written.texts.back().ends_with(": ")) written.texts.back() += ": ";
    written.add_value(std::exchange(written.cause, ""));
  }
  CallWriter writer(std::move(written), logger, file, level);
  const std::string guard = logger.guards[static_cast<int>(level)] ? writer.guard() : "";
  const std::string statement = logger.receiver + "." + writer.call() + ";";
  return {level, statement, guard.empty() ? "" : logger.receiver + "." + guard, writer.imports()};
}

}  // namespace logwright::java
