// The part of TextReader that fills formats with arguments.
#include "base/text.h"
#include "logmap/probing/message_logger.h"
#include "logmap/probing/naming.h"
#include "logmap/probing/text_reader.h"

namespace logwright::logmap::probing {
namespace {

using ArgumentList = std::vector<logging::Argument>;

// Every way to choose one alternative of each argument, as far as the cap allows.
std::vector<ArgumentList> combine_arguments(Tracer& tracer, TextReader& reader, const Refs& refs,
                                            std::size_t room, Text& result) {
  std::vector<ArgumentList> lists(1);
  for (const Ref& ref : refs) {
    Text text = reader.operand(ref);
    const bool bare = text.alternatives().size() == 1 && text.is_open();
    const logging::Variable variable =
        bare ? text.alternatives()[0].variables()[0] : variable_for(tracer, ref);
    if (lists.size() * text.alternatives().size() > room) text = text.as_variable(variable);
    result.derive_from(text);
    const bool throwable = is_throwable(tracer.program(), static_type(tracer, ref));
    const std::size_t count = lists.size();
    for (std::size_t index = count; index < count * text.alternatives().size(); ++index) {
      lists.push_back(ArgumentList(lists[index % count]));
    }
    for (std::size_t index = 0; index < lists.size(); ++index) {
      lists[index].push_back({text.alternatives()[index / count], variable, throwable});
    }
  }
  return lists;
}

}  // namespace

void TextReader::add_argument(const Ref& argument, FormatArguments& arguments) {
  const bool spreads = argument.type.starts_with("[L") || argument.type.starts_with("Lscala/collection/");
  if (!spreads) {
    arguments.known.push_back(argument);
  } else if (const std::optional<Refs> elements = tracer_.elements(argument)) {
    arguments.known.insert(arguments.known.end(), elements->begin(), elements->end());
  } else {
    arguments.rest = argument;
  }
}

FormatArguments TextReader::arguments_from(const Call& call, std::size_t first) {
  FormatArguments arguments;
  for (std::size_t index = first; index < call.types.size(); ++index) {
    if (!call.types[index].ends_with("/Throwable;")) add_argument(call.argument(index), arguments);
  }
  return arguments;
}

FormattedText TextReader::format(logging::Dialect dialect, const Text& format,
                                 const FormatArguments& arguments) {
  FormattedText result;
  result.text.derive_from(format);
  std::optional<logging::Variable> rest;
  if (arguments.rest) {
    rest = logging::Variable{"java.lang.Object"};
    result.text.derive_from(variable(*arguments.rest, Incomplete::kField));
    result.text.add_holes(hole(*arguments.rest));
  }
  const std::size_t room = std::max<std::size_t>(
      Text::kMostAlternatives / std::max<std::size_t>(format.alternatives().size(), 1), 1);
  for (const ArgumentList& list : combine_arguments(tracer_, *this, arguments.known, room, result.text)) {
    for (const logging::Template& alternative : format.alternatives()) {
      logging::Formatted formatted = logging::format_message(dialect, alternative, {list, rest});
      result.attaches_throwable |= formatted.attaches_throwable;
      result.text.add(std::move(formatted.text));
    }
  }
  return result;
}

// java.text.MessageFormat reads quotes even when there are no arguments; logging libraries do not call it
// then.
Text TextReader::apply_pattern(const Text& pattern, const FormatArguments& arguments) {
  if (!arguments.known.empty() || arguments.rest)
    return format(logging::Dialect::kMessageFormat, pattern, arguments).text;
  Text text = pattern;
  text.transform(
      [](const logging::Template& one) { return logging::apply_message_format(one, {}).value_or(one); });
  return text;
}

std::optional<Text> TextReader::format_by_placeholders(const std::string& pattern,
                                                       const FormatArguments& arguments) {
  using logging::Dialect;
  for (const auto& [mark, dialect] : {std::pair("{0", Dialect::kMessageFormat),
                                      {"{}", Dialect::kSlf4j},
                                      {"%s", Dialect::kPrintf},
                                      {"%d", Dialect::kPrintf}}) {
    if (contains(pattern, mark)) return format(dialect, Text(pattern), arguments).text;
  }
  return std::nullopt;
}

std::optional<Text> TextReader::annotated_text(const Call& call) {
  const auto message =
      read_annotated_message(tracer_.program(), tracer_.program().resolve_method(call.target));
  if (!message) return std::nullopt;
  FormatArguments arguments;
  for (const int index : message->arguments) {
    Ref argument = call.argument(index < 0 ? call.types.size() : index);
    // An array is printed whole, unless it is the method's own varargs.
    if (message->arguments.size() == 1 && argument.type == "[Ljava/lang/Object;") {
      add_argument(argument, arguments);
    } else {
      arguments.known.push_back(argument);
    }
  }
  return format(message->dialect, Text(message->format), arguments).text;
}

}  // namespace logwright::logmap::probing
