#include "labels/label_file.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <toml++/toml.h>

#include <algorithm>

#include "base/error.h"
#include "base/escape.h"
#include "base/text.h"

namespace logwright::labels {
namespace {

class LabelReader {
 public:
  explicit LabelReader(LabelFile& file) : file_(file) {
    line_starts_.push_back(file.text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    for (std::size_t at = 0; at < file.text.size(); ++at) {
      if (file.text[at] == '\n') line_starts_.push_back(at + 1);
    }
  }

  void read(const toml::table& root) {
    const auto format = root["format"].value_exact<int64_t>();
    if (!format) {
      throw Error("{}: is not a label file, which has `format = {}` at its top, without quotes", file_.name,
                  kLabelFormat);
    }
    if (*format != kLabelFormat) {
      throw Error("{}: has format {}, and this Logwright reads format {}", file_.name, *format, kLabelFormat);
    }
    check_keys(root, {"format", "statement", "path", "note"});
    for (const toml::table* table : tables(root, "statement")) read_statement(*table);
    for (const toml::table* table : tables(root, "path")) read_path(*table);
  }

 private:
  [[noreturn]] void fail(const toml::node& node, std::string_view cause) const {
    throw Error("{}:{}: {}", file_.name, node.source().begin.line, cause);
  }

  // toml++ counts columns in characters.
  std::size_t offset_of(toml::source_position position) const {
    const std::string_view text = file_.text;
    std::size_t at = line_starts_.at(position.line - 1);
    for (uint32_t column = 1; column < position.column && at < text.size(); ++column) {
      at += std::max<std::size_t>(utf8_length(text.substr(at)), 1);
    }
    return at;
  }

  std::vector<const toml::table*> tables(const toml::table& root, std::string_view key) const {
    std::vector<const toml::table*> found;
    const toml::node* node = root.get(key);
    if (node == nullptr) return found;
    const toml::array* array = node->as_array();
    if (array == nullptr || !(array->empty() || array->is_array_of_tables())) {
      fail(*node, fmt::format("start each entry with [[{}]], in double brackets", key));
    }
    for (const toml::node& element : *array) found.push_back(element.as_table());
    return found;
  }

  void check_keys(const toml::table& table, std::initializer_list<std::string_view> known) {
    for (const auto& [key, node] : table) {
      if (std::ranges::find(known, key.str()) != known.end() || !unknown_.emplace(key.str()).second) continue;
      file_.warnings.push_back(fmt::format("{}:{}: `{}` means nothing to Logwright and has no effect",
                                           file_.name, node.source().begin.line, key.str()));
    }
  }

  Quoted quoted(const toml::node& node, std::string_view key) const {
    if (!node.is_string()) fail(node, fmt::format("`{}` takes text in quotes", key));
    return {node.as_string()->get(), offset_of(node.source().begin), offset_of(node.source().end)};
  }

  std::optional<Quoted> optional_text(const toml::table& table, std::string_view key) const {
    const toml::node* node = table.get(key);
    return node == nullptr ? std::nullopt : std::optional(quoted(*node, key));
  }

  const toml::node& required(const toml::table& table, std::string_view key) const {
    if (!table.contains(key)) fail(table, fmt::format("this entry has no `{}`", key));
    return *table.get(key);
  }

  Label read_label(const toml::table& table, std::string_view key) const {
    const toml::node& verdict = required(table, key);
    if (!verdict.is_boolean()) fail(verdict, fmt::format("`{}` takes true or false, without quotes", key));
    return {verdict.as_boolean()->get(), optional_text(table, "type").value_or(Quoted()).value,
            optional_text(table, "reason").value_or(Quoted()).value};
  }

  void read_statement(const toml::table& table) {
    check_keys(table, {"id", "method", "level", "template", "alerting", "type", "reason", "note"});
    StatementEntry entry{table.source().begin.line,        quoted(required(table, "id"), "id"),
                         optional_text(table, "method"),   optional_text(table, "level"),
                         optional_text(table, "template"), read_label(table, "alerting")};
    const auto [earlier, fresh] = lines_by_id_.emplace(entry.id.value, entry.line);
    if (!fresh) {
      fail(table,
           fmt::format("{} is labelled on line {} too; keep one entry", entry.id.value, earlier->second));
    }
    file_.statements.push_back(std::move(entry));
  }

  void read_path(const toml::table& table) {
    check_keys(table, {"statement", "after", "exit", "anomalous", "type", "reason", "note"});
    PathEntry entry{.line = table.source().begin.line,
                    .statement = quoted(required(table, "statement"), "statement"),
                    .label = read_label(table, "anomalous")};
    if (const toml::node* after = table.get("after")) {
      if (!after->is_array()) fail(*after, "`after` takes a list of ids, in square brackets");
      for (const toml::node& id : *after->as_array()) entry.after.push_back(quoted(id, "after"));
    }
    if (const auto exit = optional_text(table, "exit")) {
      if (exit->value != "return" && exit->value != "throw") {
        fail(*table.get("exit"), R"(`exit` takes "return" or "throw")");
      }
      entry.exit = exit->value == "throw" ? PathExit::kThrow : PathExit::kReturn;
    }
    file_.paths.push_back(std::move(entry));
  }

  LabelFile& file_;
  std::vector<std::size_t> line_starts_;
  absl::flat_hash_map<std::string, uint32_t> lines_by_id_;
  absl::flat_hash_set<std::string> unknown_;
};

}  // namespace

LabelFile parse_label_file(std::string name, std::string text) {
  LabelFile file{.name = std::move(name), .text = std::move(text)};
  try {
    LabelReader(file).read(toml::parse(file.text));
  } catch (const toml::parse_error& error) {
    throw Error("{}:{}: is not valid TOML: {}", file.name, error.source().begin.line, error.description());
  }
  return file;
}

}  // namespace logwright::labels
