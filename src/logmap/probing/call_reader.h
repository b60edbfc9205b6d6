// Reads one call of a logging API: its level, its logger, and the messages that it can write.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "logmap/probing/catalog.h"
#include "logmap/probing/text_reader.h"
#include "logmap/statement.h"

namespace logwright::logmap::probing {

// What the tasks of the probe share.
struct ProbeContext {
  const jvm::Program& program;
  const Catalog& catalog;
  const Bundles& bundles;
};

using Levels = std::vector<logging::Level>;

struct Reading {
  const logging::Api* api = nullptr;
  std::vector<Message> messages;
  Text text;  // of all the messages, without any prefix that the logger adds
  bool level_known = true;
  std::string logger;
  bool logger_known = false;
  std::vector<jvm::Location> emitters;

  // Adds what another branch of the same wrapper, or another copy of the same statement, writes.
  void merge(const Reading& other);
};

class CallReader {
 public:
  CallReader(const ProbeContext& context, Tracer& tracer, bool in_depth)
      : context_(context), tracer_(tracer), texts_(tracer, context.bundles, in_depth) {}

  // `hint` holds the levels that a wrapper's caller named, for when the call's own is not constant.
  Reading read(const Call& call, const ApiCall& known, const Levels& hint = {});
  // For `logger::info`.
  Reading read_reference(const Call& lambda, const ApiCall& known);
  // The levels that a call's name or argument gives; none if that is not constant.
  Levels levels(const Call& call, const ApiCall& known);
  // The levels among the arguments of a wrapper, whatever type the wrapper has for it.
  Levels level_argument(const Call& call);

 private:
  struct Logger {
    std::string name;
    bool known = false;
    bool is_static = false;  // it is in a static field of a missing class
    const logging::Factory* factory = nullptr;
    std::optional<std::string> bundle;
  };
  // A logging call, with what the calls before it have added.
  struct Event {
    Levels levels;
    std::optional<Ref> logger;
    std::optional<Ref> message;
    std::optional<Ref> throwable;
    std::optional<Ref> bundle;
    FormatArguments arguments;
    bool takes_arguments = false;
    std::string possible_prefix;  // its name
    std::string suffix;
  };

  Event gather(const Call& call, const ApiCall& known);
  void gather_chain(const Ref& builder, const logging::Api& api, Event& event);
  void gather_record(const Ref& record, const logging::Api& api, Event& event);
  Levels levels_of(const Ref& level, const logging::Api& api);
  Logger read_logger(const Ref& ref);
  void name_logger(const Call& factory, Logger& logger);
  Text read_format(const Call& call, const ApiCall& known, const Event& event, const Logger& logger);
  std::string throwable_type(const Event& event, const FormattedText& formatted);

  const ProbeContext& context_;
  Tracer& tracer_;
  TextReader texts_;
};

}  // namespace logwright::logmap::probing
