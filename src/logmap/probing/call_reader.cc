#include "logmap/probing/call_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "logmap/probing/naming.h"

namespace logwright::logmap::probing {
namespace {

using jvm::Opcode;
using logging::Dialect;
using logging::Level;
using logging::Template;

void add_message(std::vector<Message>& messages, Message message) {
  const auto same = [&](const Message& known) {
    return known.level == message.level && known.throwable == message.throwable &&
           std::ranges::equal(known.text.texts(), message.text.texts());
  };
  if (std::ranges::none_of(messages, same)) messages.push_back(std::move(message));
}

// A template as the API table writes one, with `<*>`.
Text parse_table_text(std::string_view spelling) {
  Template text;
  for (std::size_t at = 0; (at = spelling.find(logging::kWildcard)) != std::string_view::npos;) {
    text.append(spelling.substr(0, at));
    text.append(logging::Variable{"java.lang.String"});
    spelling.remove_prefix(at + logging::kWildcard.size());
  }
  text.append(spelling);
  return Text(text);
}

Template with_prefix(const std::string& name, const Template& text) {
  Template longer(logging::Variable{"java.lang.String", name});
  longer.append(text);
  return longer;
}

// A logger that is handed in may come from a factory that adds a prefix, if its project has one.
std::string possible_prefix(const logging::Api& api, std::string_view user) {
  for (const logging::Factory& factory : api.factories) {
    const std::vector<std::string_view> packages = split(factory.type, '.');
    if (!factory.prefix.empty() && packages.size() > 3 &&
        user.starts_with(fmt::format("{}/{}/{}/", packages[0], packages[1], packages[2]))) {
      return factory.prefix;
    }
  }
  return api.prefix;
}

}  // namespace

void Reading::merge(const Reading& other) {
  if (api == nullptr) {
    *this = other;
    return;
  }
  for (const Message& message : other.messages) add_message(messages, message);
  text.unite(other.text);
  level_known &= other.level_known;
  emitters.insert(emitters.end(), other.emitters.begin(), other.emitters.end());
}

CallReader::Logger CallReader::read_logger(const Ref& ref) {
  const auto is_factory = [&](const Call& call) {
    return context_.catalog.classify(call.target).factory != nullptr;
  };
  Logger logger;
  Refs origins = tracer_.deep_origins(ref, is_factory, true);
  origins.erase(std::remove_if(origins.begin(), origins.end(),
                               [](const Ref& origin) { return origin.op() == Opcode::kAconstNull; }),
                origins.end());
  for (const Ref& origin : origins) {
    const std::optional<Call> call = Call::of(origin);
    Logger one{.factory = call ? context_.catalog.classify(call->target).factory : nullptr};
    if (one.factory != nullptr) {
      name_logger(*call, one);
    } else if (origin.op() == Opcode::kGetstatic) {
      one.name = jvm::java_class_name(origin.member().owner);
      one.is_static = true;
    }
    const bool agrees = &origin == origins.data() || (logger.known && logger.name == one.name);
    if (logger.factory == nullptr) logger = one;
    logger.known = one.known && agrees;
  }
  return logger;
}

void CallReader::name_logger(const Call& factory, Logger& logger) {
  auto parameter = std::ranges::find(factory.types, "Ljava/lang/String;");
  if (parameter == factory.types.end()) parameter = std::ranges::find(factory.types, "Ljava/lang/Class;");
  if (parameter == factory.types.end()) {
    if (!factory.types.empty() && !is_supplier_type(factory.types[0])) return;
    // The logger is named after the caller. Kotlin's is named after the file or the outermost class.
    logger.name = jvm::java_class_name(context_.program.class_of(factory.frame->method).name);
    if (!factory.types.empty())
      logger.name = logger.name.substr(
          0, std::min(logger.name.find('$'), logger.name.size() - (logger.name.ends_with("Kt") ? 2 : 0)));
    logger.known = true;
    return;
  }
  const std::size_t index = parameter - factory.types.begin();
  const std::optional<std::string> name = texts_.name_given_by(factory.argument(index));
  logger.name = name.value_or("");
  logger.known = name.has_value();
  if (logger.factory->canonical_names && *parameter == "Ljava/lang/Class;")
    std::ranges::replace(logger.name, '$', '.');
  if (factory.target.owner.starts_with("java/") && index + 1 < factory.types.size()) {
    logger.bundle = texts_.bundle_name(factory.argument(index + 1));
  }
}

Text CallReader::read_format(const Call& call, const ApiCall& known, const Event& event,
                             const Logger& logger) {
  if (known.kind == ApiCall::Kind::kAnnotated) {
    return texts_.annotated_text(call).value_or(Text({"java.lang.String"}, Incomplete::kCall));
  }
  if (known.method != nullptr && !known.method->text.empty()) {
    Text text(known.method->text);
    if (event.message) {
      text.append(Text(" "));
      text.append(texts_.message(*event.message));
    } else if (event.takes_arguments && known.method->dialect != Dialect::kJetty) {
      text.append(parse_table_text(" <*>"));
    }
    return text;
  }
  if (!event.message) return Text(known.api->throwable_text);
  Text text = texts_.message(*event.message);
  const bool has_bundle = event.bundle && !tracer_.is_null(*event.bundle).value_or(false);
  if (!has_bundle && !logger.bundle && (known.method == nullptr || !known.method->bundle_key)) return text;
  return texts_.look_up(text, has_bundle ? texts_.bundle_name(*event.bundle) : logger.bundle, *call.frame,
                        true);
}

// Empty if no stack trace follows the message.
std::string CallReader::throwable_type(const Event& event, const FormattedText& formatted) {
  if (event.throwable && !tracer_.is_null(*event.throwable).value_or(false)) {
    return jvm::java_type_name(static_type(tracer_, *event.throwable));
  }
  if (formatted.attaches_throwable)
    return jvm::java_type_name(static_type(tracer_, event.arguments.known.back()));
  return {};
}

Reading CallReader::read(const Call& call, const ApiCall& known, const Levels& hint) {
  const logging::Api& api = *known.api;
  Event event = gather(call, known);
  Reading reading{.api = &api,
                  .level_known = !event.levels.empty() || !hint.empty(),
                  .emitters = {{call.frame->method, call.at}}};
  // A wrapper may translate its own levels by a table or a switch.
  if (!hint.empty() && event.levels.size() != 1) event.levels = hint;
  if (event.levels.empty()) event.levels = {Level::kInfo};

  Logger logger = event.logger && !api.mixin ? read_logger(*event.logger) : Logger();
  if (api.mixin && context_.program.find_class(call.target.owner)) {
    logger.name =
        jvm::java_class_name(call.target.owner.substr(0, call.target.owner.find_last_not_of('$') + 1));
  }
  reading.logger = logger.name;
  reading.logger_known = logger.known;

  Dialect declared = known.method != nullptr ? known.method->dialect : api.dialect;
  if (declared == api.dialect)
    declared = logger.factory != nullptr ? logger.factory->dialect.value_or(api.argument_dialect)
                                         : api.argument_dialect;
  if (call.target.name == api.fluent.emit_printf) declared = Dialect::kPrintf;
  const Text format = read_format(call, known, event, logger);
  for (const Dialect dialect : context_.catalog.dialects(api, declared)) {
    FormattedText formatted =
        event.takes_arguments ? texts_.format(dialect, format, event.arguments) : FormattedText{format};
    formatted.text.append(parse_table_text(event.suffix));
    reading.text.unite(formatted.text);
    const std::string thrown = throwable_type(event, formatted);
    const bool prefixed = logger.factory != nullptr && !logger.factory->prefix.empty();
    for (const Level level : event.levels) {
      for (const Template& text : formatted.text.alternatives()) {
        add_message(reading.messages, {level, prefixed ? with_prefix(logger.factory->prefix, text) : text,
                                       !thrown.empty(), thrown});
      }
    }
    if (!event.takes_arguments) break;
  }
  std::string prefix = event.possible_prefix;
  if (prefix.empty() && logger.factory == nullptr && !logger.is_static) {
    prefix = possible_prefix(api, context_.program.class_of(call.frame->method).name);
  }
  for (Message message : prefix.empty() ? std::vector<Message>() : reading.messages) {
    message.text = with_prefix(prefix, message.text);
    add_message(reading.messages, std::move(message));
  }
  return reading;
}

Reading CallReader::read_reference(const Call& lambda, const ApiCall& known) {
  const logging::Variable message{"java.lang.String"};
  const Logger logger = lambda.types.empty() ? Logger() : read_logger(lambda.argument(0));
  return {.api = known.api,
          .messages = {{known.level.value_or(Level::kInfo), Template(message)}},
          .text = Text(message, Incomplete::kReference),
          .level_known = known.level.has_value(),
          .logger = logger.name,
          .logger_known = logger.known};
}

}  // namespace logwright::logmap::probing
