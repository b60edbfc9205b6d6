#include "labels/binding.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "labels/evidence.h"

namespace logwright::labels {
namespace {

// What finds a statement again, on either side.
struct Description {
  std::string method;
  std::string level;
  std::string text;
  std::size_t index = 0;  // of the entry, or of the statement

  std::string_view class_name() const { return std::string_view(method).substr(0, method.rfind('.')); }
};

// Dice's coefficient over words, at least 0.7.
bool nearly_same_words(std::string_view first, std::string_view second) {
  std::vector<std::string> left = lower_case_words(first);
  std::vector<std::string> right = lower_case_words(second);
  std::ranges::sort(left);
  std::ranges::sort(right);
  std::vector<std::string> shared;
  std::ranges::set_intersection(left, right, std::back_inserter(shared));
  return !shared.empty() && 20 * shared.size() >= 7 * (left.size() + right.size());
}

using Likeness = bool (*)(const Description&, const Description&);
constexpr std::array<Likeness, 4> kLikenesses{
    [](const Description& a, const Description& b) { return a.text == b.text && a.method == b.method; },
    [](const Description& a, const Description& b) {
      return a.text == b.text && a.class_name() == b.class_name();
    },
    [](const Description& a, const Description& b) {
      return a.text == b.text && a.level == b.level && lower_case_words(a.text).size() > 1;
    },
    [](const Description& a, const Description& b) {
      return a.method == b.method && a.level == b.level && nearly_same_words(a.text, b.text);
    },
};

// Takes out of both lists the pairs that are like each other and like nothing else.
std::vector<std::pair<std::size_t, std::size_t>> take_pairs(std::vector<Description>& entries,
                                                            std::vector<Description>& statements,
                                                            Likeness alike) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (const Description& entry : entries) {
    const auto like_entry = [&](const Description& statement) { return alike(entry, statement); };
    if (std::ranges::count_if(statements, like_entry) != 1) continue;
    const Description& statement = *std::ranges::find_if(statements, like_entry);
    if (std::ranges::count_if(entries, [&](const Description& other) { return alike(other, statement); }) ==
        1) {
      pairs.emplace_back(entry.index, statement.index);
    }
  }
  for (const auto& pair : pairs) {
    std::erase_if(entries, [&](const Description& entry) { return entry.index == pair.first; });
    std::erase_if(statements, [&](const Description& statement) { return statement.index == pair.second; });
  }
  return pairs;
}

std::string value_of(const std::optional<Quoted>& text) { return text ? text->value : ""; }

void bind_statements(const LabelFile& file, const logmap::Statements& statements, Binding& binding) {
  IdVector<StatementId, bool> taken(statements.size());
  std::vector<Description> lost;
  for (std::size_t index = 0; index < file.statements.size(); ++index) {
    const StatementEntry& entry = file.statements[index];
    if (const StatementId id = statements.find(entry.id.value)) {
      binding.statements.emplace(entry.id.value, id);
      taken[id] = true;
    } else {
      lost.push_back({value_of(entry.method), value_of(entry.level), value_of(entry.text), index});
    }
  }
  std::vector<Description> unclaimed;
  for (const StatementId id : statements.ids()) {
    const logmap::Statement& statement = statements[id];
    if (taken[id]) continue;
    unclaimed.push_back(
        {method_of(statement), std::string(level_name(statement.level())), statement.text().str(), id.value});
  }
  for (const Likeness alike : kLikenesses) {
    for (const auto& [index, found] : take_pairs(lost, unclaimed, alike)) {
      const StatementEntry& entry = file.statements[index];
      const logmap::Statement& statement = statements[StatementId(found)];
      binding.statements.emplace(entry.id.value, StatementId(found));
      binding.moved.push_back(fmt::format("{}:{}: \"{}\" is now \"{}\" in {}", file.name, entry.line,
                                          value_of(entry.text), statement.text().str(),
                                          method_of(statement)));
    }
  }
  for (const Description& each : lost) {
    const StatementEntry& entry = file.statements[each.index];
    binding.gone.push_back(fmt::format("{}:{}: statement {} is gone{}", file.name, entry.line, entry.id.value,
                                       entry.text ? fmt::format(": \"{}\"", each.text) : ""));
  }
}

// A label as the file has it, with what it leaves out filled in.
Label completed(Label label, std::string_view usual_type, uint32_t line) {
  if (label.type.empty()) label.type = usual_type.empty() ? kPlainFailure : usual_type;
  if (label.reason.empty()) label.reason = fmt::format("line {} of the label file", line);
  return label;
}

}  // namespace

StatementId Binding::find(const Quoted& id) const {
  const auto found = statements.find(id.value);
  return found == statements.end() ? StatementId() : found->second;
}

std::string method_of(const logmap::Statement& statement) {
  return statement.class_name + "." + statement.method_name;
}

Binding bind_labels(const LabelFile& file, const logmap::Statements& statements) {
  Binding binding;
  bind_statements(file, statements, binding);
  for (const PathEntry& path : file.paths) {
    std::vector<Quoted> names = path.after;
    names.push_back(path.statement);
    for (const Quoted& name : names) {
      if (const StatementId id = statements.find(name.value)) binding.statements.emplace(name.value, id);
      if (binding.find(name)) continue;
      binding.gone.push_back(
          fmt::format("{}:{}: this path's statement {} is gone", file.name, path.line, name.value));
    }
  }
  return binding;
}

Labels apply_labels(const LabelFile& file, const Binding& binding, IdVector<StatementId, Label> evidence) {
  for (const StatementEntry& entry : file.statements) {
    if (const StatementId id = binding.find(entry.id)) {
      evidence[id] = completed(entry.label, evidence[id].type, entry.line);
    }
  }
  std::vector<PathLabel> paths;
  for (const PathEntry& entry : file.paths) {
    PathLabel path{.statement = binding.find(entry.statement), .exit = entry.exit};
    for (const Quoted& id : entry.after) path.after.push_back(binding.find(id));
    if (!path.statement || std::ranges::find(path.after, StatementId()) != path.after.end()) continue;
    path.label = completed(entry.label, evidence[path.statement].type, entry.line);
    paths.push_back(std::move(path));
  }
  return {std::move(evidence), std::move(paths)};
}

}  // namespace logwright::labels
