#include "cli/statement_output.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/escape.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "jvm/descriptor.h"

namespace logwright::cli {
namespace {

using logmap::Message;
using logmap::Statement;
using logmap::StatementChange;

constexpr std::size_t kWidestPlace = 44;
constexpr std::string_view kStatementColumns =
    "id,class,method,file,line,level,logger,template,variables,complete,reason,throwable,alternatives\n";

std::string_view level_label(const Statement& statement, const Message& message) {
  return statement.level_known ? logging::level_name(message.level) : "?";
}

// `File.java:120`, or the class and the method where there is no debug information.
std::string source_place(const Statement& statement) {
  const std::string owner(after_last(statement.class_name, "."));
  if (statement.line == 0) return terminal_text(owner + "." + statement.method_name);
  return terminal_text(fmt::format("{}:{}", statement.file.empty() ? owner : statement.file, statement.line));
}

// The level and the text of each message, one a line, with `lead` before the first.
void append_message_rows(std::string& out, std::string lead, const Statement& statement) {
  for (const Message& message : statement.messages) {
    const bool first = &message == statement.messages.data();
    if (!first) lead = fmt::format("{:>{}}", "or", lead.size());
    fmt::format_to(std::back_inserter(out), "{}  {:<5}  {}{}", lead, level_label(statement, message),
                   terminal_text(message.text.str()), message.throwable ? "  [+trace]" : "");
    if (first && !statement.complete())
      fmt::format_to(std::back_inserter(out), "  [incomplete: {}]", describe(statement.incomplete));
    out += '\n';
  }
}

std::string statement_table(std::span<const Statement* const> statements) {
  std::string out;
  while (!statements.empty()) {
    const std::string& logger = statements.front()->logger;
    const auto group = statements.first(
        std::ranges::find_if(statements, [&](const Statement* one) { return one->logger != logger; }) -
        statements.begin());
    std::size_t width = 0;
    for (const Statement* statement : group)
      width = std::clamp(source_place(*statement).size(), width, kWidestPlace);
    fmt::format_to(std::back_inserter(out), "{}{}\n", out.empty() ? "" : "\n", terminal_text(logger));
    for (const Statement* statement : group) {
      append_message_rows(out, fmt::format("  {}  {:<{}}", statement->id, source_place(*statement), width),
                          *statement);
    }
    statements = statements.subspan(group.size());
  }
  return out;
}

void write_message_fields(JsonWriter& json, const Statement& statement, const Message& message) {
  statement.level_known ? json.field("level", logging::level_name(message.level)) : json.key("level").null();
  json.field("template", message.text.str()).key("variables").begin_array();
  for (const logging::Variable& variable : message.text.variables()) {
    json.begin_object().field("type", variable.type);
    variable.name.empty() ? json.key("name").null() : json.field("name", variable.name);
    if (!variable.format.empty()) json.field("format", variable.format);
    json.end_object();
  }
  json.end_array().field("throwable", message.throwable);
}

void write_statement_fields(JsonWriter& json, const Statement& statement) {
  json.field("id", statement.id).field("class", statement.class_name).field("method", statement.method_name);
  statement.file.empty() ? json.key("file").null() : json.field("file", statement.file);
  statement.line == 0 ? json.key("line").null() : json.field("line", statement.line);
  json.field("logger", statement.logger)
      .field("logger_known", statement.logger_known)
      .field("api", statement.api);
  write_message_fields(json, statement, statement.messages.front());
  json.field("complete", statement.complete());
  if (!statement.complete()) json.field("reason", describe(statement.incomplete));
  json.key("alternatives").begin_array();
  for (const Message& message : std::span(statement.messages).subspan(1)) {
    write_message_fields(json.begin_object(), statement, message);
    json.end_object();
  }
  json.end_array();
}

void append_csv_cells(std::string& out, std::initializer_list<std::string_view> cells) {
  for (const std::string_view cell : cells) {
    append_csv_field(out, cell);
    out += ',';
  }
}

void append_statement_row(std::string& out, const Statement& statement) {
  std::vector<std::string> variables;
  for (const logging::Variable& variable : statement.text().variables()) {
    variables.push_back(variable.name.empty() ? variable.type : variable.type + " " + variable.name);
  }
  std::vector<std::string> alternatives;
  for (const Message& message : std::span(statement.messages).subspan(1)) {
    alternatives.push_back(fmt::format("{} {}", level_label(statement, message), message.text.str()));
  }
  const Message& first = statement.messages.front();
  append_csv_cells(out,
                   {statement.id, statement.class_name, statement.method_name, statement.file,
                    statement.line == 0 ? "" : std::to_string(statement.line), level_label(statement, first),
                    statement.logger, first.text.str(), fmt::to_string(fmt::join(variables, "; ")),
                    fmt::to_string(statement.complete()), describe(statement.incomplete),
                    fmt::to_string(first.throwable), fmt::to_string(fmt::join(alternatives, " | "))});
  out.back() = '\n';
}

void append_change_text(std::string& out, const StatementChange& change) {
  const Statement& latest = change.latest();
  fmt::format_to(std::back_inserter(out), "{:<10}  {} ({})\n", change_name(change.kind),
                 terminal_text(latest.class_name + "." + latest.method_name), source_place(latest));
  if (change.before != nullptr && change.kind != StatementChange::Kind::kMoved)
    append_message_rows(out, "   -", *change.before);
  if (change.after != nullptr)
    append_message_rows(out, change.kind == StatementChange::Kind::kMoved ? "    " : "   +", *change.after);
  if (change.before != nullptr && change.before->logger != latest.logger) {
    fmt::format_to(std::back_inserter(out), "      logger {}, was {}\n", terminal_text(latest.logger),
                   terminal_text(change.before->logger));
  }
}

void append_change_row(std::string& out, const StatementChange& change) {
  const Statement* old = change.after != nullptr ? change.before : nullptr;
  append_csv_cells(out,
                   {change_name(change.kind), old != nullptr ? level_label(*old, old->messages.front()) : "",
                    old != nullptr ? old->logger : "", old != nullptr ? old->text().str() : ""});
  append_statement_row(out, change.latest());
}

void append_change_json(std::string& out, const StatementChange& change) {
  JsonWriter json(out);
  write_statement_fields(json.begin_object().field("change", change_name(change.kind)), change.latest());
  if (change.before != nullptr && change.after != nullptr) {
    write_statement_fields(json.key("old").begin_object(), *change.before);
    json.end_object();
  }
  json.end_object().end_line();
}

}  // namespace

std::string format_statements(std::span<const Statement* const> statements, ListFormat format) {
  if (format == ListFormat::kTable) return statement_table(statements);
  std::string out(format == ListFormat::kCsv ? kStatementColumns : "");
  for (const Statement* statement : statements) {
    if (format == ListFormat::kCsv) {
      append_statement_row(out, *statement);
    } else {
      JsonWriter json(out);
      write_statement_fields(json.begin_object(), *statement);
      json.end_object().end_line();
    }
  }
  return out;
}

std::string format_changes(std::span<const StatementChange> changes, ListFormat format) {
  std::string out = format == ListFormat::kCsv
                        ? fmt::format("change,old_level,old_logger,old_template,{}", kStatementColumns)
                        : "";
  const auto append = format == ListFormat::kTable ? append_change_text
                      : format == ListFormat::kCsv ? append_change_row
                                                   : append_change_json;
  for (const StatementChange& change : changes) append(out, change);
  return out;
}

std::string format_log_calls(const jvm::Program& program, const logmap::Statements& statements) {
  using Kind = logmap::LogCall::Kind;
  std::string out;
  for (const logmap::LogCall& call : statements.calls()) {
    if (call.kind == Kind::kGuard || call.kind == Kind::kPlumbing || !program.is_own(call.location.method))
      continue;
    const jvm::Method& method = program[call.location.method];
    JsonWriter json(out);
    json.begin_object()
        .field("class", jvm::java_class_name(program[method.owner].name))
        .field("method", jvm::to_utf8(method.name))
        .field("descriptor", jvm::to_utf8(method.descriptor))
        .field("instruction", call.location.instruction)
        .field("role", call.statement ? "statement" : "wrapper");
    if (call.statement) json.field("statement", statements[call.statement].id);
    json.end_object().end_line();
  }
  return out;
}

}  // namespace logwright::cli
