// The logging statements of a program: what the probe (see probe.h) finds.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.h"
#include "jvm/ids.h"
#include "logging/level.h"
#include "logging/template.h"

namespace logwright::logmap {

using StatementId = Id<struct StatementTag>;

// Why a template is not the whole story.
enum class Incomplete : std::uint8_t {
  kNo,
  kParameter,     // the message is a parameter, and no caller in the code gives it a text
  kField,         // it is read from a field that is not constant
  kCall,          // it is the result of a method that is missing, overridden or too involved
  kObject,        // it is the string form of an object
  kException,     // it is an exception's own message
  kNoWords,       // its words, if it has any, are in the values
  kBundle,        // its resource bundle or key was not found
  kBuilder,       // part of it is built in a loop or by other code
  kAlternatives,  // it has more alternatives than the cap
  kEffort,        // the analysis reached its limit of steps
  kReference,     // the logger is passed as a method reference
};
// A phrase for people; empty for kNo.
std::string_view describe(Incomplete reason);

// One thing that a statement can write.
struct Message {
  logging::Level level{};
  logging::Template text;
  bool throwable = false;  // a stack trace follows
  std::string throwable_type;

  friend bool operator==(const Message&, const Message&) = default;
};

// One statement of the source, however often the compiler copied it.
struct Statement {
  std::string id;            // stable: it survives edits elsewhere in the file
  jvm::MethodId method;      // of the first site; may be a lambda's body
  std::string class_name;    // `a.B$C`
  std::string method_name;   // in the source: a lambda counts as the method around it
  std::string file;          // the source file's name; empty without debug information
  std::uint32_t line = 0;    // 0 without debug information
  std::string api;           // its name in the API table
  std::string logger;        // the logger's name; the class's where the code does not tell
  bool logger_known = true;  // false if that is a guess, or if a subclass gives its own name
  bool level_known = true;   // false if the level is chosen at run time; messages then say INFO

  // Never empty. More than one where branches give different texts or levels; the plainest first.
  std::vector<Message> messages;
  Incomplete incomplete = Incomplete::kNo;

  // The calls that run it: several for the copies of a `finally` block or an initialiser. For a
  // statement made through a wrapper, these are the calls of the wrapper.
  std::vector<jvm::Location> sites;
  // Where the logging library is called in the end, which is the place that a layout's `%L`
  // prints. Empty unless the statement goes through a wrapper.
  std::vector<jvm::Location> emitters;

  logging::Level level() const { return messages.front().level; }
  const logging::Template& text() const { return messages.front().text; }
  bool complete() const { return incomplete == Incomplete::kNo; }
};

// What one instruction has to do with logging. None of these throws.
struct LogCall {
  enum class Kind : std::uint8_t {
    // Runs `statement`, by calling a logger or a wrapper that does nothing else. There is no need
    // to look into the callee. (For `LOG::info` the instruction is the `invokedynamic`.)
    kStatement,
    // Calls a wrapper that does more than log, or logs only sometimes. It is an ordinary call that
    // may throw; `statement` fires if the callee reaches a kForward call.
    kWrapperCall,
    // Inside a wrapper: passes its caller's message on to a logger, or to a wrapper that does
    // nothing else. It fires the statement of the nearest kWrapperCall on the stack, if any.
    kForward,
    // Inside a wrapper: passes the message on to a wrapper that does more. An ordinary call.
    kForwardCall,
    // Returns whether `level` is enabled; nothing if that level is chosen at run time.
    kGuard,
    // Writes nothing: gets a logger, is a step of a fluent chain, or is a library's statement.
    kPlumbing,
  };

  jvm::Location location;
  Kind kind = Kind::kPlumbing;
  StatementId statement;
  std::optional<logging::Level> level;
};

// A method whose parameter becomes a message. Its callers are the statements.
struct Wrapper {
  jvm::MethodId method;
  bool only_logs = false;
};

// Immutable, so any number of threads may read it.
class Statements {
 public:
  Statements() = default;
  Statements(std::vector<Statement> statements, std::vector<LogCall> calls, std::vector<Wrapper> wrappers,
             std::vector<std::string> warnings = {});

  // Those of the program's own code, ordered by class and line.
  std::span<const Statement> all() const { return statements_; }
  IdRange<StatementId> ids() const { return {0, static_cast<std::uint32_t>(statements_.size())}; }
  std::size_t size() const { return statements_.size(); }
  const Statement& operator[](StatementId id) const { return statements_[id.value]; }
  // By stable id; none if there is none.
  StatementId find(std::string_view id) const;

  // Ordered by location. They cover library code too.
  std::span<const LogCall> calls() const { return calls_; }
  std::span<const LogCall> calls_in(jvm::MethodId method) const;
  const LogCall* call_at(jvm::Location location) const;  // null: not logging

  std::span<const Wrapper> wrappers() const { return wrappers_; }
  const Wrapper* wrapper(jvm::MethodId method) const;  // null: not a wrapper

  // One line for each thing that may have hidden statements.
  std::span<const std::string> warnings() const { return warnings_; }

 private:
  std::vector<Statement> statements_;
  std::vector<StatementId> by_id_;
  std::vector<LogCall> calls_;
  std::vector<Wrapper> wrappers_;
  std::vector<std::string> warnings_;
};

}  // namespace logwright::logmap
