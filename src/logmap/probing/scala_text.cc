// The part of TextReader that knows the strings of Scala and Kotlin, and Spark's `log"…"`.
#include <fmt/format.h>

#include "base/text.h"
#include "logmap/probing/text_reader.h"

namespace logwright::logmap::probing {
namespace {

// StringContext.processEscapes, for interpolators that get their parts raw.
std::string expand_escapes(std::string_view part, bool /*first*/, bool /*last*/) {
  std::string out;
  for (std::size_t at = 0; at < part.size(); ++at) {
    const std::size_t escape = part[at] == '\\' && at + 1 < part.size()
                                   ? std::string_view("btnfr\"'\\").find(part[at + 1])
                                   : std::string_view::npos;
    out += escape == std::string_view::npos ? part[at] : "\b\t\n\f\r\"'\\"[escape];
    at += escape == std::string_view::npos ? 0 : 1;
  }
  return out;
}

std::string strip_margin(std::string_view part, bool first, bool /*last*/) {
  std::string out;
  for (std::string_view line : split(part, '\n')) {
    const bool starts_line = first || line.data() != part.data();
    const std::size_t margin = line.find_first_not_of(" \t");
    if (line.data() != part.data()) out += '\n';
    out += starts_line && margin != std::string_view::npos && line[margin] == '|' ? line.substr(margin + 1)
                                                                                  : line;
  }
  return out;
}

// Kotlin's trimIndent, or trimMargin: both also drop a first and a last line that are blank.
logging::Template trim_kotlin_text(const logging::Template& text, bool by_margin) {
  const std::string spelling = text.str();
  std::size_t indent = std::string::npos;
  for (const std::string_view line : split(spelling, '\n'))
    indent = std::min(indent, line.find_first_not_of(" \t"));
  return map_texts(text, [&](std::string_view part, bool first, bool last) {
    std::vector<std::string_view> lines = split(part, '\n');
    const auto is_blank = [](std::string_view line) {
      return line.find_first_not_of(" \t") == std::string_view::npos;
    };
    if (last && lines.size() > 1 && is_blank(lines.back())) lines.pop_back();
    const bool drops_first = first && lines.size() > 1 && is_blank(lines.front());
    for (std::size_t index = first ? 0 : 1; index < lines.size() && !by_margin; ++index) {
      lines[index].remove_prefix(std::min(indent, lines[index].size()));
    }
    const std::string joined =
        fmt::to_string(fmt::join(lines.begin() + (drops_first ? 1 : 0), lines.end(), "\n"));
    return by_margin ? strip_margin(joined, first, last) : joined;
  });
}

}  // namespace

// `new StringContext(parts).s(values)`, or Spark's `LogStringContext(new StringContext(parts)).log(values)`.
std::optional<Text> TextReader::read_interpolation(const Call& call) {
  std::optional<Ref> context = tracer_.only_origin(call.receiver());
  if (const std::optional<Call> wrapped = context ? Call::of(*context) : std::nullopt) {
    context = tracer_.only_origin(wrapped->argument(wrapped->types.size() - 1));
  }
  const std::optional<Call> made = context ? Tracer::constructor(*context) : std::nullopt;
  const std::optional<Refs> parts = made ? tracer_.elements(made->argument(0)) : std::nullopt;
  const std::optional<Refs> values = tracer_.elements(call.argument(0));
  if (!parts || !values || parts->size() != values->size() + 1) return std::nullopt;
  Text text("");
  for (std::size_t index = 0; index < parts->size(); ++index) {
    if (index > 0) text.append(operand((*values)[index - 1]));
    Text part = operand((*parts)[index]);
    if (call.target.name != "raw")
      part.transform([](const logging::Template& one) { return map_texts(one, expand_escapes); });
    text.append(part);
  }
  return text;
}

std::optional<Text> TextReader::read_scala_call(const Call& call, Position position) {
  const auto& [owner, method, descriptor] = call.target;
  const auto joined = [&](const Ref& left, const Ref& right, Position side) {
    Text text = read(left, side);
    text.append(read(right, side));
    return text;
  };
  if ((owner == "scala/StringContext" && (method == "s" || method == "raw")) ||
      (owner.ends_with("$LogStringContext") && method == "log")) {
    return read_interpolation(call);
  }
  if (call.types.size() == 2 && (call.returns().ends_with("/spark/internal/MDC;") ||
                                 (method == "<init>" && owner.ends_with("/spark/internal/MDC")))) {
    return operand(call.argument(1));
  }
  const bool structured =
      owner.ends_with("/spark/internal/MessageWithContext") || owner.ends_with("/spark/internal/LogEntry");
  if (structured && method == "$plus") return joined(call.receiver(), call.argument(0), position);
  if (structured && method == "message") return read(call.receiver(), position);
  if (call.is("kotlin/jvm/internal/Intrinsics", "stringPlus") ||
      call.is("scala/Predef$any2stringadd$", "$plus$extension")) {
    return joined(call.argument(0), call.argument(1), Position::kOperand);
  }
  if (owner == "kotlin/text/StringsKt" && (method == "trimIndent" || method == "trimMargin$default")) {
    Text text = read(call.argument(0), position);
    const bool by_margin = method != "trimIndent";
    text.transform([&](const logging::Template& one) { return trim_kotlin_text(one, by_margin); });
    return text;
  }
  if (!structured && !owner.ends_with("/StringOps") && !owner.ends_with("/StringOps$")) return std::nullopt;

  // Scala 2.13 calls an extension method with the string first; 2.12 wraps the string in an object.
  const bool extension = method.ends_with("$extension");
  std::optional<Ref> subject = extension ? call.argument(0) : call.receiver();
  if (!extension && !structured) {
    const std::optional<Ref> wrapper = tracer_.only_origin(*subject);
    const std::optional<Call> made = wrapper ? Tracer::constructor(*wrapper) : std::nullopt;
    if (!made) return std::nullopt;
    subject = made->argument(0);
  }
  if (method == "format" || method == "format$extension") {
    return format(logging::Dialect::kPrintf, message(*subject), arguments_from(call, extension ? 1 : 0)).text;
  }
  if (!method.starts_with("stripMargin") || call.types.size() != (extension ? 1 : 0)) return std::nullopt;
  Text text = read(*subject, position);
  text.transform([](const logging::Template& one) { return map_texts(one, strip_margin); });
  return text;
}

}  // namespace logwright::logmap::probing
