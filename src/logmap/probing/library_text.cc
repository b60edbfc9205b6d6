// The part of TextReader that knows what the JDK's and the logging libraries' own string methods do.
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "logmap/probing/catalog.h"
#include "logmap/probing/naming.h"
#include "logmap/probing/text_reader.h"

namespace logwright::logmap::probing {
namespace {

using jvm::Opcode;
using logging::Dialect;

constexpr std::string_view kStringType = "Ljava/lang/String;";

// A call whose first string is a format for the arguments after it. Classes are matched by their ending, so
// that relocated copies count.
struct Formatter {
  std::string_view owner;
  std::string_view method;
  Dialect dialect;
};

constexpr std::array<Formatter, 16> kFormatters{{
    {"java/lang/String", "format", Dialect::kPrintf},
    {"java/lang/String", "<init>", Dialect::kLiteral},
    {"java/text/MessageFormat", "format", Dialect::kMessageFormat},
    {"helpers/MessageFormatter", "format", Dialect::kSlf4j},
    {"helpers/MessageFormatter", "arrayFormat", Dialect::kSlf4j},
    {"helpers/MessageFormatter", "basicArrayFormat", Dialect::kSlf4j},
    {"logging/MessageFormatter", "format", Dialect::kNetty},
    {"logging/MessageFormatter", "arrayFormat", Dialect::kNetty},
    {"message/ParameterizedMessage", "<init>", Dialect::kLog4j2},
    {"message/ParameterizedMessage", "format", Dialect::kLog4j2},
    {"message/SimpleMessage", "<init>", Dialect::kLiteral},
    {"message/StringFormattedMessage", "<init>", Dialect::kLog4j2Printf},
    {"message/MessageFormatMessage", "<init>", Dialect::kMessageFormat},
    {"core/log/LogMessage", "format", Dialect::kPrintf},
    {"common/base/Strings", "lenientFormat", Dialect::kPrintf},
    {"logging/LoggerMessageFormat", "format", Dialect::kSlf4j},
}};

std::string trim_ends(std::string_view part, bool first, bool last) {
  if (first) part.remove_prefix(std::min(part.find_first_not_of(" \t\r\n"), part.size()));
  if (last) part = part.substr(0, part.find_last_not_of(" \t\r\n") + 1);
  return std::string(part);
}

}  // namespace

std::optional<Text> TextReader::read_formatter(const Call& call) {
  const auto* const formatter = std::ranges::find_if(kFormatters, [&](const Formatter& known) {
    return known.method == call.target.name && call.target.owner.ends_with(known.owner);
  });
  const std::size_t index = std::ranges::find(call.types, kStringType) - call.types.begin();
  if (formatter == kFormatters.end() || index == call.types.size() ||
      (index > 0 && !call.types[0].ends_with("/Locale;"))) {
    return std::nullopt;
  }
  const Text pattern = message(call.argument(index));
  const FormatArguments arguments = arguments_from(call, index + 1);
  return formatter->dialect == Dialect::kMessageFormat ? apply_pattern(pattern, arguments)
                                                       : format(formatter->dialect, pattern, arguments).text;
}

// A project's own `format(pattern, values…)`, whose code is missing or parses the pattern itself.
std::optional<Text> TextReader::read_unseen_formatter(const Call& call) {
  const std::vector<std::string> words = lower_case_words(call.target.name);
  if (call.types.size() < 2 || call.types[0] != kStringType ||
      std::ranges::find(words, "format") == words.end())
    return std::nullopt;
  const std::optional<std::string> pattern = message(call.argument(0)).constant();
  return pattern ? format_by_placeholders(*pattern, arguments_from(call, 1)) : std::nullopt;
}

std::optional<Text> TextReader::read_join(const Call& call) {
  const std::optional<Refs> parts =
      call.types.size() == 2 ? tracer_.elements(call.argument(1)) : std::nullopt;
  if (!parts) return std::nullopt;
  const Text separator = operand(call.argument(0));
  Text text("");
  for (const Ref& part : *parts) {
    if (&part != parts->data()) text.append(separator);
    text.append(operand(part));
  }
  return text;
}

std::optional<Text> TextReader::read_string_method(const Call& call, Position position) {
  const std::string_view method = call.target.name;
  if (method == "valueOf" && call.types.size() == 1 && call.types[0] != "[C")
    return read(call.argument(0), position);
  if (method == "join") return read_join(call);
  if (method == "intern") return read(call.receiver(), position);
  if (method == "formatted")
    return format(Dialect::kPrintf, message(call.receiver()), arguments_from(call, 0)).text;
  if (method == "concat") {
    Text text = operand(call.receiver());
    text.append(operand(call.argument(0)));
    return text;
  }
  if (method == "trim" || method == "strip") {
    Text text = read(call.receiver(), position);
    text.transform([](const logging::Template& one) { return map_texts(one, trim_ends); });
    return text;
  }
  if (method == "replace") {
    const std::optional<std::string> from = operand(call.argument(0)).constant();
    const std::optional<std::string> to = operand(call.argument(1)).constant();
    if (!from || !to || from->empty()) return std::nullopt;
    Text text = read(call.receiver(), position);
    text.transform([&](const logging::Template& one) {
      return map_texts(one, [&](std::string_view part, bool, bool) {
        return absl::StrReplaceAll(std::string(part), {{*from, *to}});
      });
    });
    return text;
  }
  return std::nullopt;
}

// Calls that give a constant name.
std::optional<Text> TextReader::read_name_call(const Call& call) {
  const std::string_view method = call.target.name;
  if (call.is("java/lang/System", "lineSeparator")) return Text("\n");
  if (call.is("java/lang/System", "getProperty") && operand(call.argument(0)).constant() == "line.separator")
    return Text("\n");
  if (call.target.owner != "java/lang/Class" || !call.types.empty()) return std::nullopt;
  std::optional<std::string> name = name_given_by(call.receiver());
  if (!name) return std::nullopt;
  if (method == "getName" || method == "getTypeName") return Text(*name);
  if (method == "getSimpleName" && !name->ends_with('$')) return Text(after_last(*name, ".$"));
  if (method == "getPackageName") return Text(name->substr(0, name->rfind('.')));
  std::ranges::replace(*name, '$', '.');
  return method == "getCanonicalName" ? std::optional(Text(*name)) : std::nullopt;
}

std::optional<std::string> TextReader::name_given_by(const Ref& ref) {
  if (static_type(tracer_, ref) == kStringType) return message(ref).constant();
  const Refs origins = tracer_.deep_origins(ref);
  if (origins.size() != 1) return std::nullopt;
  const jvm::Constant constant = origins[0].constant();
  if (constant.kind == jvm::Constant::Kind::kClass) return jvm::java_class_name(constant.text);
  const std::optional<Call> call = Call::of(origins[0]);
  if (!call || call->target.name != "lookupClass") return std::nullopt;
  return jvm::java_class_name(tracer_.program().class_of(call->frame->method).name);
}

// The message of an exception that is made in sight, and whose class does not add to it.
std::optional<Text> TextReader::read_exception_message(const Ref& exception) {
  Text text;
  for (const Ref& origin : tracer_.deep_origins(exception)) {
    if (origin.op() == Opcode::kAconstNull) continue;
    std::optional<Call> made = Tracer::constructor(origin);
    if (!made || tracer_.program().resolve_method({made->target.owner, "getMessage", "()Ljava/lang/String;"}))
      return std::nullopt;
    // Each constructor is followed to the one that it calls, as far as the program has them.
    while (const Frame* frame = tracer_.callee(*made)) {
      made.reset();
      for (std::uint32_t at = 0; at < frame->code().size() && !made; ++at) {
        const bool on_itself = frame->code()[at].op == Opcode::kInvokespecial &&
                               frame->body->sources(frame->body->operand(at, 0), frame->dead) ==
                                   jvm::Values{jvm::Value::parameter(0)};
        if (on_itself) made = Call(*frame, at);
      }
      if (!made) return std::nullopt;
    }
    const bool plain = !made->types.empty() && made->types[0] == kStringType &&
                       (made->types.size() == 1 ||
                        (made->types.size() == 2 && is_throwable(tracer_.program(), made->types[1])));
    if (!plain || !made->target.owner.starts_with("java")) return std::nullopt;
    text.unite(message(made->argument(0)));
  }
  return text.has_any_words() ? std::optional(text) : std::nullopt;
}

std::optional<Text> TextReader::read_library_call(const Call& call, Position position) {
  const auto& [owner, method, descriptor] = call.target;
  const bool plain = call.types.empty() && call.has_receiver();
  if (is_builder_class(owner)) {
    return method == "toString" || method == "result" ? std::optional(read_builder(call.receiver()))
                                                      : std::nullopt;
  }
  if (plain && method == "toString" && call.op != Opcode::kInvokespecial)
    return read(call.receiver(), position);
  if (plain && is_supplier_type(static_type(tracer_, call.receiver())) && is_text_type(call.returns())) {
    return read(call.receiver(), position);
  }
  if (plain &&
      (method == "getMessage" || method == "getLocalizedMessage" || method == "getFormattedMessage")) {
    if (owner.ends_with("/FormattingTuple") || contains(owner, "log4j/message/"))
      return read(call.receiver(), position);
    if (is_throwable(tracer_.program(), static_type(tracer_, call.receiver()))) {
      const bool follows = position == Position::kMessage || in_depth_;
      if (std::optional<Text> text = follows ? read_exception_message(call.receiver()) : std::nullopt)
        return text;
      Text text = variable(call.result(), Incomplete::kException);
      text.add_holes(hole(call.receiver()));
      return text;
    }
  }
  if (std::optional<Text> text = read_formatter(call)) return text;
  if (owner == "java/lang/String") return read_string_method(call, position);
  if (call.types.size() == 1 &&
      (call.is("java/util/Objects", "toString") || (method == "of" && owner.ends_with("log/LogMessage")))) {
    return read(call.argument(0), position);
  }
  if (owner.starts_with("java/lang/")) return read_name_call(call);
  if (std::optional<Text> text = read_scala_call(call, position)) return text;
  if (std::optional<Text> text = read_bundle_call(call)) return text;
  return call.op == Opcode::kInvokeinterface && call.returns() == kStringType ? annotated_text(call)
                                                                              : std::nullopt;
}

}  // namespace logwright::logmap::probing
