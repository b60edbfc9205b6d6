#include "labels/update.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/escape.h"
#include "base/text.h"

namespace logwright::labels {
namespace {

constexpr std::string_view kLabelHeader =
    R"(# Anomaly labels for `logwright synth --labels`. Edit `alerting`, `type` and `reason`, and add comments or
# a `note` as you like: `logwright label` keeps them all when it updates this file for a new release.
#
# An alerting statement makes a sequence anomalous. To label only some of the paths to a statement, add:
#
#   [[path]]
#   statement = "ID"
#   after = ["ID", "ID"]  # optional: statements that come earlier in the sequence, in this order
#   exit = "return"       # optional: how its method is left, "return" or "throw"
#   anomalous = false

)";

// A JSON string is also a TOML basic string.
std::string toml_string(std::string_view text) {
  std::string out;
  append_json_string(out, text);
  return out;
}

std::string entry_text(const logmap::Statement& statement, const Label& label) {
  return fmt::format(
      "\n[[statement]]\nid = {}\nmethod = {}\nlevel = \"{}\"\ntemplate = {}\nalerting = {}\n{}reason = {}\n",
      toml_string(statement.id), toml_string(method_of(statement)), level_name(statement.level()),
      toml_string(statement.text().str()), label.anomalous,
      label.anomalous ? fmt::format("type = {}\n", toml_string(label.type)) : "", toml_string(label.reason));
}

// The file's text, with the values that name statements brought up to date.
std::string respelled(const LabelFile& file, const Binding& binding, const logmap::Statements& statements) {
  std::vector<Quoted> edits;
  const auto respell = [&](const std::optional<Quoted>& old, std::string_view now) {
    if (old && old->value != now) edits.push_back({toml_string(now), old->begin, old->end});
  };
  const auto respell_id = [&](const Quoted& old) {
    if (const StatementId id = binding.find(old)) respell(old, statements[id].id);
  };
  for (const StatementEntry& entry : file.statements) {
    const StatementId id = binding.find(entry.id);
    if (!id) continue;
    respell_id(entry.id);
    respell(entry.level, level_name(statements[id].level()));
    if (entry.id.value == statements[id].id) continue;
    respell(entry.method, method_of(statements[id]));
    respell(entry.text, statements[id].text().str());
  }
  for (const PathEntry& path : file.paths) {
    respell_id(path.statement);
    std::ranges::for_each(path.after, respell_id);
  }
  std::ranges::sort(edits, {}, &Quoted::begin);
  std::string text;
  std::size_t copied = 0;
  for (const Quoted& edit : edits) {
    text.append(file.text, copied, edit.begin - copied).append(edit.value);
    copied = edit.end;
  }
  return text.append(file.text, copied);
}

}  // namespace

LabelFile blank_label_file(std::string name) {
  return {.name = std::move(name), .text = fmt::format("{}format = {}\n", kLabelHeader, kLabelFormat)};
}

Update update_labels(const LabelFile& file, const Binding& binding, const logmap::Statements& statements,
                     const IdVector<StatementId, Label>& evidence) {
  Update update{respelled(file, binding, statements)};
  IdVector<StatementId, bool> listed(statements.size());
  for (const StatementEntry& entry : file.statements) {
    if (const StatementId id = binding.find(entry.id)) listed[id] = true;
  }
  std::string added = file.text.ends_with('\n') ? "" : "\n";
  for (const StatementId id : statements.ids()) {
    if (listed[id]) continue;
    added += entry_text(statements[id], evidence[id]);
    ++update.added;
  }
  if (update.added > 0) {
    update.text += fmt::to_string(fmt::join(split(added, '\n'), contains(file.text, "\r\n") ? "\r\n" : "\n"));
  }
  if (update.text != file.text && file.text != blank_label_file({}).text) {
    try {
      parse_label_file(file.name, update.text);
    } catch (const Error&) {
      throw Error("{}: cannot add to it; write each entry as a [[statement]] table", file.name);
    }
  }
  return update;
}

}  // namespace logwright::labels
