#include "cli/paths_output.h"

#include <fmt/format.h>

#include <array>

#include "base/escape.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "jvm/descriptor.h"
#include "logmap/paths/conditions.h"

namespace logwright::cli {
namespace {

using logmap::Letter;

std::string_view letter_name(Letter::Kind kind) {
  constexpr std::array<std::string_view, 7> kNames{"log",   "call", "spawn",  "return",
                                                   "throw", "exit", "endless"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::string if_text(const std::vector<std::string>& conditions) {
  return terminal_text(fmt::format("if {}", fmt::join(conditions, ", ")));
}

// In a quoted label Graphviz reads backslash escapes and HTML entities.
std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : terminal_text(text)) {
    if (c == '"' || c == '\\') quoted += '\\';
    c == '&' ? quoted += "&amp;" : quoted += c;
  }
  return quoted + '"';
}

}  // namespace

std::string PathsOutput::signature(jvm::MethodId method) const {
  std::vector<std::string> types;
  for (const std::string_view type : jvm::parameter_types(map_.program()[method].descriptor)) {
    types.emplace_back(after_last(jvm::java_type_name(type), "."));
  }
  return fmt::format("{}({})", map_.program().display_name(method), fmt::join(types, ", "));
}

std::string PathsOutput::place(jvm::MethodId method, uint32_t line) const {
  const std::string_view file = map_.program().class_of(method).source_file;
  return line == 0 ? "" : terminal_text(fmt::format("  {}:{}", jvm::to_utf8(file), line));
}

std::string PathsOutput::statement_text(logmap::StatementId id) const {
  const logmap::Statement& statement = map_.statements()[id];
  return fmt::format("{}{}  {} {}", statement.id, place(statement.method, statement.line),
                     level_name(statement.level()), terminal_text(statement.text().str()));
}

std::string PathsOutput::entries(std::span<const logmap::Start> starts) const {
  std::string out;
  for (const logmap::Start& start : starts) {
    if (as_json_) {
      JsonWriter(out)
          .begin_object()
          .field("entry", map_.program().display_name(start.method))
          .field("signature", signature(start.method))
          .field("kind", entry_kind_name(start.kind))
          .field("normal", start.normal)
          .field("statements", start.statements)
          .end_object()
          .end_line();
    } else {
      out += fmt::format("{:<11}  {}\n", entry_kind_name(start.kind), terminal_text(signature(start.method)));
    }
  }
  return out;
}

std::string PathsOutput::item_text(const logmap::PathItem& item) const {
  const auto [kind, id] = item.letter;
  if (item.letter.ends())
    return kind == Letter::Kind::kEndless ? "does not return" : std::string(letter_name(kind));
  if (kind != Letter::Kind::kLog) {
    return fmt::format("{} {}", letter_name(kind),
                       terminal_text(logmap::short_function_name(map_.calls(), jvm::FunctionId(id))));
  }
  const logmap::Statement& statement = map_.statements()[logmap::StatementId(id)];
  return fmt::format("{} {}", level_name(statement.level()), terminal_text(statement.text().str()));
}

std::string PathsOutput::paths(jvm::MethodId method, const logmap::LogPaths& found) const {
  std::string out =
      as_json_ ? "" : fmt::format("{}: {}\n", terminal_text(signature(method)), count_text(found));
  std::size_t number = 0;
  for (const logmap::LogPath& path : found.paths) {
    ++number;
    if (!as_json_) {
      out += fmt::format("\npath {}\n", number);
      for (const logmap::PathItem& item : path) {
        if (!item.conditions.empty()) out += fmt::format("         {}\n", if_text(item.conditions));
        out += fmt::format("  {:>5}  {}", item.line == 0 ? "" : std::to_string(item.line), item_text(item));
        for (int count = 0; count < item.loops_begun; ++count) out += "  [loop start]";
        for (int count = 0; count < item.loops_ended; ++count) out += "  [loop end]";
        out += '\n';
      }
      continue;
    }
    JsonWriter json(out);
    json.begin_object().field("method", signature(method)).field("path", number).key("items").begin_array();
    for (const logmap::PathItem& item : path) {
      json.begin_object().field("kind", letter_name(item.letter.kind)).field("line", item.line);
      if (item.letter.kind == Letter::Kind::kLog) {
        const logmap::Statement& statement = map_.statements()[logmap::StatementId(item.letter.id)];
        json.field("statement", statement.id)
            .field("level", level_name(statement.level()))
            .field("template", statement.text().str());
      } else if (!item.letter.ends()) {
        json.field("callee", logmap::function_name(map_.calls(), jvm::FunctionId(item.letter.id)));
      }
      json.array("conditions", item.conditions)
          .field("loop_starts", item.loops_begun)
          .field("loop_ends", item.loops_ended)
          .end_object();
    }
    json.end_array().end_object().end_line();
  }
  return out;
}

std::string PathsOutput::count_text(const logmap::LogPaths& found) {
  if (found.is_complete)
    return fmt::format("{} path{}", found.paths.size(), found.paths.size() == 1 ? "" : "s");
  return found.bound ? fmt::format("at most {:.15g} paths", *found.bound) : "too many paths to count";
}

std::string PathsOutput::count(jvm::MethodId method, const logmap::LogPaths& found) const {
  if (!as_json_) return fmt::format("{}: {}\n", terminal_text(signature(method)), count_text(found));
  std::string out;
  JsonWriter json(out);
  json.begin_object().field("method", signature(method)).key("paths");
  found.is_complete ? json.value(found.paths.size()) : found.bound ? json.value(*found.bound) : json.null();
  json.field("exact", found.is_complete).end_object().end_line();
  return out;
}

std::string PathsOutput::ways(logmap::StatementId statement, std::span<const logmap::Way> ways) const {
  std::string out = as_json_ ? "" : statement_text(statement) + "\n";
  std::size_t number = 0;
  for (const logmap::Way& way : ways) {
    ++number;
    if (!as_json_) {
      out += fmt::format("\nway {}\n", number);
      for (const logmap::Hop& hop : way) {
        out += fmt::format(
            "  {}{}\n",
            terminal_text(logmap::short_function_name(map_.calls(), jvm::FunctionId(hop.method.value))),
            place(hop.method, hop.line));
        if (!hop.conditions.empty()) out += fmt::format("      {}\n", if_text(hop.conditions));
      }
      continue;
    }
    JsonWriter json(out);
    json.begin_object()
        .field("statement", map_.statements()[statement].id)
        .field("way", number)
        .key("calls")
        .begin_array();
    for (const logmap::Hop& hop : way) {
      json.begin_object()
          .field("method", map_.program().display_name(hop.method))
          .field("line", hop.line)
          .array("conditions", hop.conditions)
          .end_object();
    }
    json.end_array().end_object().end_line();
  }
  return out;
}

std::string PathsOutput::followers(logmap::StatementId statement, const std::vector<bool>& follows) const {
  std::string out = as_json_ ? "" : statement_text(statement) + "\n";
  std::vector<std::string_view> ids;
  for (const logmap::StatementId id : map_.statements().ids()) {
    if (!follows[id.value]) continue;
    ids.push_back(map_.statements()[id].id);
    if (!as_json_) out += "  " + statement_text(id) + "\n";
  }
  if (as_json_)
    JsonWriter(out)
        .begin_object()
        .field("statement", map_.statements()[statement].id)
        .array("next", ids)
        .end_object()
        .end_line();
  return out;
}

std::string PathsOutput::dead(logmap::StatementId id, logmap::Reach reason) const {
  if (!as_json_) return fmt::format("{}\n  {}\n", statement_text(id), describe(reason));
  const logmap::Statement& statement = map_.statements()[id];
  std::string out;
  JsonWriter(out)
      .begin_object()
      .field("statement", statement.id)
      .field("class", statement.class_name)
      .field("method", statement.method_name)
      .field("file", statement.file)
      .field("line", statement.line)
      .field("template", statement.text().str())
      .field("reason", describe(reason))
      .end_object()
      .end_line();
  return out;
}

std::string PathsOutput::graph(const logmap::Drawing& drawing) const {
  std::string out;
  if (!as_json_) {
    out = terminal_text(drawing.title) + "\n";
    auto arrow = drawing.arrows.begin();
    for (std::size_t index = 0; index < drawing.boxes.size(); ++index) {
      const logmap::Drawing::Box& box = drawing.boxes[index];
      out += fmt::format("{:>4}  {}{}{}\n", index, box.kind,
                         box.label.empty() ? "" : " " + terminal_text(box.label),
                         box.line == 0 ? "" : fmt::format("  (line {})", box.line));
      for (; arrow != drawing.arrows.end() && arrow->from == index; ++arrow) {
        const bool is_plain = arrow->kind == "flow" || arrow->kind == "call";
        const std::string label = !arrow->label.empty() ? "if " + arrow->label
                                  : is_plain            ? ""
                                                        : std::string(arrow->kind);
        out += fmt::format("        -> {}{}\n", arrow->to, label.empty() ? "" : "  " + terminal_text(label));
      }
    }
    return out;
  }
  JsonWriter json(out);
  json.begin_object().field("title", drawing.title).key("nodes").begin_array();
  for (const logmap::Drawing::Box& box : drawing.boxes) {
    json.begin_object()
        .field("id", &box - drawing.boxes.data())
        .field("kind", box.kind)
        .field("label", box.label)
        .field("line", box.line);
    if (box.statement) json.field("statement", map_.statements()[box.statement].id);
    json.end_object();
  }
  json.end_array().key("edges").begin_array();
  for (const logmap::Drawing::Arrow& arrow : drawing.arrows) {
    json.begin_object()
        .field("from", arrow.from)
        .field("to", arrow.to)
        .field("kind", arrow.kind)
        .field("label", arrow.label)
        .end_object();
  }
  json.end_array().end_object().end_line();
  return out;
}

std::string dot_graph(const logmap::Drawing& drawing) {
  std::string out = fmt::format("digraph {} {{\n  node [shape=box];\n", dot_string(drawing.title));
  for (const logmap::Drawing::Box& box : drawing.boxes) {
    const bool is_named = box.kind == "log" || box.kind == "call" || box.kind == "loop";
    std::string label =
        is_named ? box.label : fmt::format("{}{}{}", box.kind, box.label.empty() ? "" : " ", box.label);
    if (box.line != 0) label = fmt::format("{}: {}", box.line, label);
    const std::string_view style = box.kind == "log"    ? ", style=filled, fillcolor=lightyellow"
                                   : box.kind == "call" ? ""
                                                        : ", style=rounded";
    out += fmt::format("  n{} [label={}{}];\n", &box - drawing.boxes.data(), dot_string(label), style);
  }
  for (const logmap::Drawing::Arrow& arrow : drawing.arrows) {
    const bool is_plain = arrow.kind == "flow" || arrow.kind == "call";
    out += fmt::format("  n{} -> n{} [label={}{}];\n", arrow.from, arrow.to, dot_string(arrow.label),
                       is_plain ? "" : ", style=dashed");
  }
  return out + "}\n";
}

}  // namespace logwright::cli
