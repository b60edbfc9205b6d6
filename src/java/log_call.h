// The logging statements of source code, in a form that is the same for every API.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "java/tokens.h"
#include "logging/api.h"

namespace logwright::java {

// A statement apart from its spelling: texts[0], values[0], texts[1], and so on, then the exception whose
// stack trace is attached. Texts are as between the quotes of a literal, with their escapes.
struct Message {
  logging::Level level = logging::Level::kInfo;
  std::vector<std::string> texts{1};
  std::vector<std::string> values;
  std::string cause;

  void add_value(std::string value);
  // The text, with `{}` for each value.
  std::string pattern() const;
  bool operator==(const Message&) const = default;
};

// How a call puts values into its text.
enum class Style : uint8_t { kNoValues, kConcatenation, kBraces, kNumbered, kPercent, kStringFormat };

struct LogCall {
  TokenRange tokens;     // the statement, with its semicolon
  TokenRange arguments;  // with their parentheses
  TokenRange guard;      // the `if (log.isDebugEnabled()) {…}` that holds nothing else; may be empty
  std::string receiver;
  std::string_view method;
  Style style = Style::kNoValues;
  Message message;
};

// Knows logging calls by the API table's method names, on a receiver that is named like a logger.
class LogCallReader {
 public:
  explicit LogCallReader(const logging::ApiTable& table);

  // A quick test for whether a text names a logger.
  static bool may_log(std::string_view text);

  // `loggers` are further receivers, known by their declared type.
  std::vector<LogCall> find(const Tokens& tokens, TokenRange range,
                            const std::vector<std::string_view>& loggers = {}) const;
  // The level that a condition such as `log.isDebugEnabled()` asks about.
  std::optional<logging::Level> guard_level(const Tokens& tokens, TokenRange condition) const;

 private:
  using Levels = absl::flat_hash_map<std::string, std::optional<logging::Level>>;
  std::optional<LogCall> read(const Tokens& tokens, uint32_t first, uint32_t method) const;
  std::optional<logging::Level> level_of(const Levels& names, const Tokens& tokens, uint32_t method) const;

  Levels methods_;
  Levels starts_;
  Levels guards_;
  Levels constants_;
};

// Reads the message of any call that takes one, such as an exception's constructor.
Style read_message(const Tokens& tokens, std::vector<TokenRange> arguments, Message& message);

}  // namespace logwright::java
