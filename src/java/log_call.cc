#include "java/log_call.h"

#include <array>
#include <cstring>

#include "java/names.h"

namespace logwright::java {
namespace {

bool starts_statement(const Tokens& tokens, uint32_t first) {
  return first == 0 || one_of(tokens[first - 1], {"{", "}", ";", ":", ")", "else", "->"});
}

std::vector<TokenRange> arguments_of(const Tokens& tokens, uint32_t method) {
  return tokens.split({method + 2, std::max(tokens.partner(method + 1), method + 2)}, ',');
}

}  // namespace

void Message::add_value(std::string value) {
  values.push_back(std::move(value));
  texts.emplace_back();
}

std::string Message::pattern() const {
  std::string text = texts[0];
  for (std::size_t index = 1; index < texts.size(); ++index) text += "{}" + texts[index];
  return text;
}

LogCallReader::LogCallReader(const logging::ApiTable& table) {
  for (const logging::Api& api : table.apis()) {
    for (const auto& [name, method] : api.methods) {
      const bool takes_tag = method.skip == 1 && method.level;
      if (method.text.empty() && (method.skip == 0 || takes_tag) && !method.bundle_key)
        methods_.try_emplace(name, method.level);
    }
    starts_.insert(api.fluent.starts.begin(), api.fluent.starts.end());
    guards_.insert(api.guards.begin(), api.guards.end());
    constants_.insert(api.level_constants.begin(), api.level_constants.end());
  }
}

bool LogCallReader::may_log(std::string_view text) {
  return std::ranges::any_of(std::array{"ogger", "LOG", "log.", "Log.", "og()"}, [&](std::string_view mark) {
    return memmem(text.data(), text.size(), mark.data(), mark.size()) != nullptr;
  });
}

std::optional<logging::Level> LogCallReader::level_of(const Levels& names, const Tokens& tokens,
                                                      uint32_t method) const {
  const auto named = names.find(std::string(tokens[method]));
  if (named == names.end() || !tokens.is(method + 1, '(')) return std::nullopt;
  if (named->second) return named->second;
  const std::vector<TokenRange> arguments = arguments_of(tokens, method);
  if (arguments.empty() || !tokens.is_identifier(arguments[0].last - 1)) return std::nullopt;
  const auto constant = constants_.find(std::string(tokens[arguments[0].last - 1]));
  return constant == constants_.end() ? std::nullopt : constant->second;
}

std::optional<logging::Level> LogCallReader::guard_level(const Tokens& tokens, TokenRange condition) const {
  if (condition.size() < 5 || !tokens.is(condition.last - 1, ')')) return std::nullopt;
  if (chain_start(tokens, condition.last - 1) != condition.first) return std::nullopt;
  return level_of(guards_, tokens, tokens.partner(condition.last - 1) - 1);
}

std::optional<LogCall> LogCallReader::read(const Tokens& tokens, uint32_t first, uint32_t method) const {
  LogCall call{.receiver = tokens.join({first, method - 1}), .method = tokens[method]};
  std::optional<logging::Level> level = level_of(methods_, tokens, method);
  std::vector<TokenRange> arguments = arguments_of(tokens, method);
  if (level) {
    if (!methods_.at(std::string(call.method))) arguments.erase(arguments.begin());
  } else {
    level = level_of(starts_, tokens, method);
    while (level && tokens.is(tokens.skip(method + 1), '.')) {
      method = tokens.skip(method + 1) + 1;
      arguments = arguments_of(tokens, method);
      if (arguments.size() == 1 && one_of(tokens[method], {"setCause", "withCause", "withThrowable"})) {
        call.message.cause = tokens.join(arguments[0]);
      }
    }
  }
  const uint32_t semicolon = tokens.skip(method + 1);
  if (!level || arguments.empty() || !tokens.is(semicolon, ';')) return std::nullopt;
  call.message.level = *level;
  call.tokens = {first, semicolon + 1};
  call.arguments = {method + 1, semicolon};
  call.style = read_message(tokens, std::move(arguments), call.message);

  const bool braced = tokens.is(first - 1, '{') && tokens.is(semicolon + 1, '}');
  const uint32_t close = first - (braced ? 2 : 1);
  const uint32_t last = semicolon + (braced ? 2 : 1);
  if (tokens.is(close, ')') && tokens[tokens.partner(close) - 1] == "if" && tokens[last] != "else" &&
      guard_level(tokens, {tokens.partner(close) + 1, close})) {
    call.guard = {tokens.partner(close) - 1, last};
  }
  return call;
}

std::vector<LogCall> LogCallReader::find(const Tokens& tokens, TokenRange range,
                                         const std::vector<std::string_view>& loggers) const {
  std::vector<LogCall> calls;
  for (uint32_t method = range.first + 2; method < range.last; ++method) {
    if (!tokens.is(method + 1, '(') || !tokens.is(method - 1, '.')) continue;
    const std::string name(tokens[method]);
    if (!methods_.contains(name) && !starts_.contains(name)) continue;
    const std::string_view receiver =
        tokens[tokens.is(method - 2, ')') ? tokens.partner(method - 2) - 1 : method - 2];
    // `FluentLogger.forEnclosingClass()` and `InternalLoggerFactory.getInstance(…)`
    const std::string_view maker = tokens.is(method - 2, ')') ? tokens[tokens.partner(method - 2) - 3] : "";
    const bool is_made = maker.ends_with("LoggerFactory") || maker.ends_with("FluentLogger");
    if (!is_made && !is_logger_name(receiver) && std::ranges::find(loggers, receiver) == loggers.end())
      continue;
    const uint32_t first = chain_start(tokens, method - 2);
    if (!range.contains(first) || !starts_statement(tokens, first)) continue;
    if (std::optional<LogCall> call = read(tokens, first, method)) {
      method = call->tokens.last;
      calls.push_back(std::move(*call));
    }
  }
  return calls;
}

}  // namespace logwright::java
