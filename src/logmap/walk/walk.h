// What a walk is asked for, and what it gives: the events of one thread, in flat tables.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "jvm/ids.h"
#include "logmap/statement.h"

namespace logwright::logmap {

enum class Goal : uint8_t {
  kNormal,     // no seed
  kAnomalous,  // one seed, and more only where the code forces them
  kNatural,    // whatever comes
};

// What a walk may assume beyond the code, to reach a statement that it otherwise cannot. Each allows what
// those before it do.
enum class Latitude : uint8_t {
  kNone,
  kHigherLevel,    // with no threshold given, it may be that of the target, so that guards below it fail
  kOutsideCaller,  // code outside calls a method on the way that is not private, or makes a call fail early
  kOtherThreads,   // other threads or reflection change fields at any time
};

// The same request always gives the same walk.
struct Request {
  Goal goal = Goal::kNormal;
  // Where to start: any kept method. With a `target` it may be left out, and the walk then picks one.
  jvm::MethodId entry;
  // A statement that the walk must emit.
  StatementId target;
  uint64_t seed = 0;
  // Past this many events the walk takes the shortest way out. It is never cut off.
  uint32_t max_events = 40;
  // How often to start afresh after the backtracking budget is spent.
  uint32_t attempts = 8;
  Latitude latitude = Latitude::kNone;
};

struct Walk {
  static constexpr uint32_t kNone = UINT32_MAX;

  enum class Exit : uint8_t {
    kReturn,
    kThrow,
    kRunning,  // the sequence ended inside it: in a loop that does not end, or at System.exit
  };

  // One activation of a method. Only those with an event, an exception or a spawn below them are listed.
  struct Frame {
    jvm::MethodId method;
    uint32_t parent = kNone;  // always an earlier frame
    uint16_t call_line = 0;   // in the parent
    Exit exit = Exit::kReturn;
    uint32_t call_iteration = 0;  // the parent's Event::iteration at the call
  };

  struct Event {
    StatementId statement;
    uint32_t frame = 0;          // the activation that holds the statement
    uint32_t iteration = 0;      // how often that activation has gone round a loop so far
    uint32_t exception = kNone;  // the last one caught by that activation or else by a caller
    uint32_t message = kNone;    // indexes Statement::messages, if the path decides it
  };

  struct Exception {
    std::string_view type;  // an internal name: `java/io/IOException`
    uint32_t frame = 0;     // where it was thrown
    uint16_t line = 0;
    // The method that this line calls and that threw it, if the walk did not go into that one.
    std::string_view callee_class;  // an internal name
    std::string_view callee_name;
    std::string_view message;  // the text of `new X("...")` in modified UTF-8, if it is constant
    uint32_t cause = kNone;    // an earlier exception that it wraps
  };

  // A thread that was started, or a task that was handed over. It is a sequence of its own.
  struct Spawn {
    jvm::MethodId entry;
    uint32_t frame = 0;
    uint32_t position = 0;  // how many events came before it
  };

  jvm::MethodId entry;
  std::vector<Event> events;  // never empty after a walk that succeeded
  std::vector<Frame> frames;  // the entry's comes first
  std::vector<Exception> exceptions;
  std::vector<Spawn> spawns;
  uint32_t cause = kNone;  // the first event that is a seed
};

}  // namespace logwright::logmap
