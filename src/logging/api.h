// What each logging API means, for both the bytecode and the source side. The built-in table is
// apis.toml; users add to it with `[[api]]` sections in logwright.toml. Class names are written
// as Class.getName() gives them (`java.lang.System$Logger`).
//
// The table names methods and leaves their overloads to the parameter types: a Marker is not part
// of the text, a level type gives the level, a Throwable is attached, the first other parameter is
// the message, and those after it are its arguments.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "logging/dialect.h"
#include "logging/level.h"

namespace logwright::logging {

class Configuration;

template <typename T>
using ByName = std::map<std::string, T, std::less<>>;

enum class ThrowablePosition : std::uint8_t { kLast, kFirst };

struct LogMethod {
  std::optional<Level> level;  // nothing: an argument gives it, as in `log(Level.INFO, …)`
  Dialect dialect = Dialect::kLiteral;
  ThrowablePosition throwable = ThrowablePosition::kLast;
  int skip = 0;             // leading strings that are not the message: a tag, `logp`'s class
  std::string text;         // a fixed message that the arguments follow, such as `ENTRY`
  bool bundle_key = false;  // the message is a key of a resource bundle
};

// `logger.atInfo().setCause(e).log(…)`.
struct Fluent {
  std::vector<std::string> types;       // of the builder; empty if the API has no such form
  ByName<std::optional<Level>> starts;  // `atInfo`; nothing for `atLevel(level)`
  std::string emit;                     // `log`
  std::string emit_printf;              // `logf`
  std::string cause;                    // `setCause`
  std::string message;                  // `setMessage`
  std::string argument;                 // `addArgument`
  std::vector<std::string> prefixes;    // steps whose values some backends put before the message
  ByName<std::string> suffixes;         // steps that add a template to the message: `every`
};

// A method that returns a logger, such as `org.slf4j.LoggerFactory.getLogger`.
struct Factory {
  std::string type;
  std::string method;
  std::optional<Dialect> dialect;  // if its loggers differ from the API's usual ones
  std::string prefix;              // names a run-time value that its loggers put before messages
  bool canonical_names = false;    // a nested class names its logger `a.B.C`, not `a.B$C`
};

// A library behind the API, where that changes the message. The class `type` shows that it is there;
// when none of them is, a statement has the messages of all.
struct Backend {
  std::string type;
  Dialect dialect = Dialect::kLiteral;
};

// How source code gets a logger: `private static final TYPE log = INITIALIZER;`.
struct Declaration {
  std::vector<std::string> imports;
  std::string type;         // as written after those imports; empty if there is no usual way
  std::string initializer;  // `{class}` stands for the simple name of the enclosing class
};

struct Api {
  std::string name;
  std::vector<std::string> types;  // of the logger; their subtypes count too
  std::string shaded;              // the package by which relocated copies are known: `slf4j`
  bool is_static = false;          // the methods are called on the class: `Log.i(…)`
  bool mixin = false;              // a Scala trait: classes call these methods on themselves
  std::string prefix;              // names a run-time value that may come before messages

  Dialect dialect = Dialect::kLiteral;  // of the plain level methods and of the fluent form
  // Of those overloads of literal methods that take arguments after all.
  Dialect argument_dialect = Dialect::kLiteral;
  std::string throwable_text;  // the message of a call that passes only a throwable
  ThrowablePosition throwable = ThrowablePosition::kLast;
  // Whether one call can take both format arguments and a throwable. If not, a statement with a
  // throwable builds its message by concatenation.
  bool throwable_with_arguments = false;

  ByName<LogMethod> methods;
  ByName<std::optional<Level>> guards;  // `isDebugEnabled`; nothing for `isLoggable(level)`
  std::string level_type;               // the class that holds the constants below
  ByName<Level> level_constants;        // `FINE`; the key of an int constant is its digits
  Fluent fluent;
  std::vector<Factory> factories;
  std::vector<Backend> backends;

  std::string lombok;  // the qualified name of the annotation that declares `log`, if any
  Declaration declaration;

  // What to write for a level: the plain method (`warning`), its guard (`isWarnEnabled`), the
  // fluent start (`atWarn`) or the constant (`WARNING`). Empty where the API has none.
  struct Spelling {
    std::string method;
    std::string guard;
    std::string start;
    std::string constant;
  };
  std::map<Level, Spelling> spellings;
  // The method and the guard that take a level constant: `log`, `isLoggable`. May be empty.
  std::string level_method;
  std::string level_guard;
};

class ApiTable {
 public:
  // The built-in APIs.
  ApiTable();
  // The built-in APIs and the user's, which come first. Throws Error on a mistake in them.
  explicit ApiTable(const Configuration& configuration);

  const std::vector<Api>& apis() const { return apis_; }
  const Api* find(std::string_view name) const;
  // The API with this logger type, or a relocated copy of it; otherwise null. A nested class may
  // be written with `.` or `$`.
  const Api* find_by_logger_type(std::string_view class_name) const;
  const Api* find_by_builder_type(std::string_view class_name) const;
  // The API and the factory that a call of this method is, or nulls.
  std::pair<const Api*, const Factory*> find_factory(std::string_view class_name,
                                                     std::string_view method) const;

 private:
  const Api* find_type(std::string_view class_name, bool builder) const;

  std::vector<Api> apis_;
};

}  // namespace logwright::logging
