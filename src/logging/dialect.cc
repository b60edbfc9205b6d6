#include "logging/dialect.h"

#include <algorithm>
#include <array>
#include <utility>

#include "logging/format_reader.h"

namespace logwright::logging {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

// Hands out the arguments of a `{}` format in order.
class ArgumentQueue {
 public:
  explicit ArgumentQueue(const Arguments& arguments) : known_(arguments.known), rest_(arguments.rest) {}

  bool empty() const { return known_.empty() && !rest_; }
  std::span<const Argument> spare() const { return known_; }
  void hold_back_last() { known_ = known_.first(known_.size() - 1); }

  void take(Template& out) {
    if (known_.empty()) return out.append(*rest_);
    out.append(known_.front().text);
    known_ = known_.subspan(1);
  }

 private:
  std::span<const Argument> known_;
  const std::optional<Variable>& rest_;
};

// SLF4J's MessageFormatter, which stops reading the format once the arguments are used up.
Template fill_slf4j(const FormatReader& format, ArgumentQueue& arguments, bool escapes) {
  const std::string_view text = format.text();
  Template out;
  std::size_t done = 0;
  for (std::size_t at = text.find("{}"); at != kNowhere && !arguments.empty(); at = text.find("{}", done)) {
    const bool escaped = escapes && text.substr(0, at).ends_with('\\');
    format.copy(done, escaped ? at - 1 : at, out);
    if (escaped && !text.substr(0, at).ends_with("\\\\")) {
      out.append("{}");
    } else {
      arguments.take(out);
    }
    done = at + 2;
  }
  format.copy(done, kNowhere, out);
  return out;
}

// Log4j 2's ParameterFormatter, which reads backslashes in pairs.
Template fill_log4j2(const FormatReader& format, ArgumentQueue& arguments, bool halves_everywhere) {
  const std::string_view text = format.text();
  Template out;
  std::size_t done = 0;
  const bool literal = arguments.empty() || text.find("{}") == kNowhere;
  for (std::size_t at = text.find_first_of("\\{"); at != kNowhere && !literal;
       at = text.find_first_of("\\{", done)) {
    format.copy(done, at, out);
    done = std::min(text.find_first_not_of('\\', at), text.size());
    const std::size_t backslashes = done - at;
    if (text.substr(done).starts_with("{}")) {
      out.append(std::string(backslashes / 2, '\\'));
      if (backslashes % 2 == 1 || arguments.empty()) {
        out.append("{}");
      } else {
        arguments.take(out);
      }
      done += 2;
    } else if (backslashes > 0) {
      out.append(std::string(halves_everywhere ? (backslashes + 1) / 2 : backslashes, '\\'));
    } else {
      out.append("{");
      ++done;
    }
  }
  format.copy(done, kNowhere, out);
  return out;
}

Template fill_tinylog(const FormatReader& format, ArgumentQueue& arguments) {
  const std::string_view text = format.text();
  Template out;
  std::size_t done = 0;
  for (std::size_t open = text.find('{'); open != kNowhere && !arguments.empty();
       open = text.find('{', done)) {
    const std::size_t close = text.find('}', open);
    if (close == kNowhere) break;
    format.copy(done, open, out);
    if (close == open + 1 || arguments.spare().empty()) {
      arguments.take(out);
    } else {  // a number pattern
      out.append(arguments.spare().front().variable);
      Template unused;
      arguments.take(unused);
    }
    done = close + 1;
  }
  format.copy(done, kNowhere, out);
  return out;
}

Formatted fill_braces(Dialect dialect, const Template& format, const Arguments& arguments) {
  const FormatReader reader(format);
  ArgumentQueue queue(arguments);
  const bool ends_in_throwable = !arguments.known.empty() && arguments.known.back().throwable;
  if (dialect == Dialect::kTinylog) return {fill_tinylog(reader, queue)};
  if (dialect == Dialect::kSlf4j) {
    if (ends_in_throwable) queue.hold_back_last();
    return {fill_slf4j(reader, queue, true), ends_in_throwable};
  }
  const bool log4j2 = dialect == Dialect::kLog4j2 || dialect == Dialect::kLog4j2Early;
  Formatted result{log4j2 ? fill_log4j2(reader, queue, dialect == Dialect::kLog4j2)
                          : fill_slf4j(reader, queue, dialect == Dialect::kNetty)};
  result.attaches_throwable = ends_in_throwable && !queue.spare().empty();
  if (dialect == Dialect::kJetty) {
    if (result.attaches_throwable) queue.hold_back_last();
    for (const Argument& spare : queue.spare()) {
      result.text.append(" ");
      result.text.append(spare.text);
    }
  }
  return result;
}

bool has_indexed_placeholder(const Template& format) {
  return std::ranges::any_of(format.texts(), [](std::string_view text) {
    return std::ranges::adjacent_find(text, [](char brace, char digit) {
             return brace == '{' && digit >= '0' && digit <= '9';
           }) != text.end();
  });
}

}  // namespace

std::optional<Dialect> parse_dialect(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, Dialect>, 12> kNames{{
      {"literal", Dialect::kLiteral},
      {"slf4j", Dialect::kSlf4j},
      {"log4j2", Dialect::kLog4j2},
      {"log4j2-early", Dialect::kLog4j2Early},
      {"netty", Dialect::kNetty},
      {"jetty", Dialect::kJetty},
      {"tinylog", Dialect::kTinylog},
      {"message-format", Dialect::kMessageFormat},
      {"jul", Dialect::kJul},
      {"printf", Dialect::kPrintf},
      {"log4j2-printf", Dialect::kLog4j2Printf},
      {"flogger", Dialect::kFlogger},
  }};
  for (const auto& [known, dialect] : kNames) {
    if (known == name) return dialect;
  }
  return std::nullopt;
}

Placeholder placeholder_of(Dialect dialect) {
  if (dialect == Dialect::kLiteral) return Placeholder::kNone;
  if (dialect <= Dialect::kTinylog) return Placeholder::kBraces;
  return dialect <= Dialect::kJul ? Placeholder::kIndexed : Placeholder::kPercent;
}

bool is_integer_type(std::string_view java_type) {
  static constexpr std::array<std::string_view, 8> kTypes = {
      "int",           "long", "short", "byte", "java.lang.Integer", "java.lang.Long", "java.lang.Short",
      "java.lang.Byte"};
  return std::ranges::find(kTypes, java_type) != kTypes.end();
}

Formatted format_message(Dialect dialect, const Template& format, const Arguments& arguments) {
  switch (placeholder_of(dialect)) {
    case Placeholder::kBraces:
      return fill_braces(dialect, format, arguments);
    case Placeholder::kIndexed:
      if (arguments.empty() || (dialect == Dialect::kJul && !has_indexed_placeholder(format))) break;
      return {apply_message_format(format, arguments).value_or(format)};
    case Placeholder::kPercent:
      return {apply_printf(dialect, format, arguments), dialect == Dialect::kLog4j2Printf &&
                                                            !arguments.known.empty() &&
                                                            arguments.known.back().throwable};
    case Placeholder::kNone:
      break;
  }
  return {format};
}

}  // namespace logwright::logging
