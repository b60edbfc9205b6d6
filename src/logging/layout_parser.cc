#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "logging/layout_words.h"

namespace logwright::logging {
namespace {

using LayoutFields = std::vector<LayoutField>;

LayoutFamily take_layout_family(std::string_view& pattern) {
  if (consume_prefix(pattern, "log4j1:")) {
    return LayoutFamily::kLog4j1;
  }
  if (consume_prefix(pattern, "log4j2:")) {
    return LayoutFamily::kLog4j2;
  }
  constexpr std::array kTypical{"%thread", "%kvp", "%clr(", "%highlight(", "%cyan(", "%wEx"};
  const bool logback = consume_prefix(pattern, "logback:") ||
                       std::ranges::any_of(kTypical, [&](auto word) { return contains(pattern, word); });
  return logback ? LayoutFamily::kLogback : LayoutFamily::kLog4j2;
}

class LayoutParser {
 public:
  explicit LayoutParser(std::string_view pattern) : whole_(pattern) {
    layout_.family = take_layout_family(whole_);
  }

  Layout parse() && {
    layout_.fields = parse_fields(whole_, 0);
    if (!has_message_) {
      fail("it has no %m for the message");
    }
    if (!has_newline_) {
      layout_.fields.push_back({.text = "\n"});
    }
    if (!trace_settled_) {
      layout_.fields.push_back({.kind = FieldKind::kTrace});
    }
    return std::move(layout_);
  }

 private:
  static constexpr int kMaxDepth = 16;
  static constexpr int kMaxWidth = 10000;

  [[noreturn]] void fail(std::string_view why) const {
    throw Error("cannot use the layout '{}': {}", whole_, why);
  }

  bool logback() const { return layout_.family == LayoutFamily::kLogback; }

  static void add_text(LayoutFields& fields, std::string_view text) {
    if (fields.empty() || fields.back().kind != FieldKind::kText || fields.back().min_width != 0) {
      fields.emplace_back();
    }
    fields.back().text += text;
  }

  LayoutFields parse_fields(std::string_view rest, int depth) {
    if (depth > kMaxDepth) {
      fail("it is nested too deeply");
    }
    LayoutFields fields;
    while (!rest.empty()) {
      if (consume_prefix(rest, "%%")) {
        add_text(fields, "%");
      } else if (consume_prefix(rest, "%")) {
        fields.push_back(parse_conversion(rest, depth));
      } else if (rest.starts_with("${")) {
        rest.remove_prefix(1);
        std::ranges::move(parse_fields(take_property(rest), depth + 1), std::back_inserter(fields));
      } else if (rest.size() > 1 && rest.front() == '\\') {
        add_text(fields, unescape(rest[1]));
        rest.remove_prefix(2);
      } else {
        add_text(fields, rest.substr(0, 1));
        rest.remove_prefix(1);
      }
    }
    return fields;
  }

  std::string unescape(char letter) {
    has_newline_ |= letter == 'n';
    const std::size_t at = std::string_view("ntr").find(letter);
    return std::string(1, at == std::string_view::npos ? letter : std::string_view("\n\t\r")[at]);
  }

  // `${NAME:-default}` stands for its default.
  std::string_view take_property(std::string_view& rest) const {
    const std::string_view property = take_enclosed(rest, '{', '}').value_or("");
    const std::size_t mark = property.find(":-");
    if (mark == std::string_view::npos) {
      fail(fmt::format("${{{}}} has no default; write its value instead", property));
    }
    return property.substr(mark + 2);
  }

  std::optional<std::string_view> take_enclosed(std::string_view& rest, char open, char close) const {
    if (!rest.starts_with(open)) {
      return std::nullopt;
    }
    int depth = 0;
    for (std::size_t i = 0; i < rest.size(); ++i) {
      if (rest[i] == '\\') {
        ++i;
      } else if (rest[i] == open) {
        ++depth;
      } else if (rest[i] == close && --depth == 0) {
        const std::string_view inside = rest.substr(1, i - 1);
        rest.remove_prefix(i + 1);
        return inside;
      }
    }
    fail(fmt::format("a '{}' is never closed", open));
  }

  uint16_t take_width(std::string_view& rest) const {
    int width = 0;
    for (; !rest.empty() && rest.front() >= '0' && rest.front() <= '9'; rest.remove_prefix(1)) {
      width = width * 10 + (rest.front() - '0');
      if (width > kMaxWidth) {
        fail(fmt::format("a width is over {}", kMaxWidth));
      }
    }
    return static_cast<uint16_t>(width);
  }

  // The longest known word that `rest` starts with, so that `%mms` is the message and "ms".
  std::pair<std::string_view, LayoutWord> take_word(std::string_view& rest) const {
    const auto* const end = std::ranges::find_if_not(rest, [](char c) { return is_letter(c); });
    const std::string_view letters(rest.begin(), end);
    std::pair<std::string_view, LayoutWord> best{};
    for (const LayoutWord& word : kLayoutWords) {
      for (const std::string_view spelling : split(word.spellings, ' ')) {
        if (letters.starts_with(spelling) && spelling.size() > best.first.size()) {
          best = {spelling, word};
        }
      }
    }
    // More than a unit's worth of letters left over is some other conversion, such as %replace.
    if (best.first.empty() || letters.size() > best.first.size() + 2) {
      fail(fmt::format("%{} is not a conversion that Logwright knows", letters));
    }
    rest.remove_prefix(best.first.size());
    return best;
  }

  LayoutField parse_conversion(std::string_view& rest, int depth) {
    LayoutField field;
    field.pad_right = consume_prefix(rest, "-");
    field.min_width = take_width(rest);
    if (consume_prefix(rest, ".")) {
      field.keep_start = consume_prefix(rest, "-");
      field.max_width = take_width(rest);
    }
    if (const auto group = take_enclosed(rest, '(', ')')) {
      field.kind = FieldKind::kGroup;
      field.children = parse_fields(*group, depth + 1);
      return field;
    }
    const auto [spelling, word] = take_word(rest);
    field.kind = word.kind;
    std::vector<std::string_view> options;
    if (field.kind == FieldKind::kGroup && word.spellings == "l location") {
      options.emplace_back("%C.%M\\(%F:%L\\)");
    } else if (field.kind == FieldKind::kGroup && rest.starts_with('(')) {
      options.push_back(take_enclosed(rest, '(', ')').value_or(""));
    }
    while (const auto option = take_enclosed(rest, '{', '}')) {
      options.push_back(*option);
    }
    options.resize(std::max<std::size_t>(options.size(), 2));
    trace_settled_ |= word.spellings == kNoTraceWords;
    apply_options(field, spelling, options[0], options[1], depth);
    return field;
  }

  void apply_options(LayoutField& field, std::string_view word, std::string_view first,
                     std::string_view second, int depth) {
    switch (field.kind) {
      case FieldKind::kText:
        field.text = word == "n" ? unescape('n') : "";
        break;
      case FieldKind::kDate:
        field.date = static_cast<uint32_t>(layout_.dates.size());
        layout_.dates.emplace_back(named_date_pattern(date_option(first), layout_.family));
        break;
      case FieldKind::kLogger:
      case FieldKind::kClass:
        field.text = first;
        break;
      case FieldKind::kMessage:
        has_message_ = true;
        break;
      case FieldKind::kTrace:
        apply_trace_option(field, first);
        break;
      case FieldKind::kContext:
        field.text = unset_context(word, first);
        break;
      case FieldKind::kJson:
        if (second != "JSON") {
          fail("%enc is known only as %enc{...}{JSON}");
        }
        [[fallthrough]];
      case FieldKind::kGroup:
      case FieldKind::kOptional:
        field.children = parse_fields(first, depth + 1);
        break;
      default:
        break;
    }
  }

  // Logback puts the zone after a comma, and quotes a pattern that holds one.
  std::string_view date_option(std::string_view option) const {
    if (consume_prefix(option, "$")) {
      option = take_property(option);
    }
    if (!logback()) {
      return option;
    }
    const char end = consume_prefix(option, "\"") ? '"' : ',';
    return option.substr(0, option.find(end));
  }

  void apply_trace_option(LayoutField& field, std::string_view option) {
    trace_settled_ = true;
    if (option == "short.className") {
      field.kind = FieldKind::kExceptionClass;
    } else if (option == "short.message" || option == "short.localizedMessage") {
      field.kind = FieldKind::kExceptionMessage;
    } else if (option == "none" || (option == "0" && !logback())) {
      field.kind = FieldKind::kText;
    }
  }

  std::string_view unset_context(std::string_view word, std::string_view key) const {
    if (logback()) {
      const std::size_t mark = key.find(":-");
      return mark == std::string_view::npos ? "" : key.substr(mark + 2);
    }
    if (word == "x" || word == "NDC") {
      return layout_.family == LayoutFamily::kLog4j2 ? "[]" : "";
    }
    return key.empty() && !word.starts_with("marker") ? "{}" : "";
  }

  std::string_view whole_;
  Layout layout_;
  bool has_message_ = false;
  bool has_newline_ = false;
  bool trace_settled_ = false;
};

}  // namespace

Layout parse_layout(std::string_view preset_or_pattern) {
  std::vector<std::string_view> names;
  for (const LayoutPreset& preset : layout_presets()) {
    if (preset.name == preset_or_pattern) {
      return LayoutParser(preset.pattern).parse();
    }
    names.push_back(preset.name);
  }
  if (!contains(preset_or_pattern, "%")) {
    throw Error("'{}' is neither a layout pattern nor a preset; the presets are {}", preset_or_pattern,
                fmt::join(names, ", "));
  }
  return LayoutParser(preset_or_pattern).parse();
}

}  // namespace logwright::logging
