#include "labels/agreement.h"

#include <fmt/format.h>

#include <array>
#include <map>

namespace logwright::labels {
namespace {

struct Verdicts {
  std::string text;
  std::array<const Label*, 2> labels{};
};
using VerdictTable = std::map<std::string, Verdicts>;
using FilePair = std::array<const LabelFile*, 2>;

VerdictTable statement_verdicts(const FilePair& files) {
  VerdictTable table;
  for (std::size_t side = 0; side < files.size(); ++side) {
    for (const StatementEntry& entry : files[side]->statements) {
      Verdicts& row = table[entry.id.value];
      row.labels[side] = &entry.label;
      if (entry.text) row.text = entry.text->value;
    }
  }
  return table;
}

std::string path_subject(const PathEntry& path) {
  std::string subject = path.statement.value;
  for (const Quoted& id : path.after) subject += " after " + id.value;
  if (path.exit != PathExit::kAny) subject += path.exit == PathExit::kThrow ? " then throw" : " then return";
  return subject;
}

Agreement tally(const VerdictTable& table) {
  Agreement agreement;
  std::array<double, 2> anomalous{};
  for (const auto& [subject, row] : table) {
    const auto [first, second] = row.labels;
    if (first == nullptr || second == nullptr) {
      ++agreement.unshared;
      continue;
    }
    ++agreement.compared;
    anomalous[0] += first->anomalous ? 1 : 0;
    anomalous[1] += second->anomalous ? 1 : 0;
    const bool same = first->anomalous == second->anomalous;
    agreement.agreed += same ? 1 : 0;
    if (!same || (first->anomalous && first->type != second->type)) {
      agreement.disagreements.push_back({subject, row.text, *first, *second});
    }
  }
  const auto total = static_cast<double>(agreement.compared);
  const double by_chance = anomalous[0] * anomalous[1] + (total - anomalous[0]) * (total - anomalous[1]);
  if (by_chance < total * total) {
    agreement.kappa =
        (static_cast<double>(agreement.agreed) * total - by_chance) / (total * total - by_chance);
  }
  return agreement;
}

}  // namespace

Agreement compare_statements(const LabelFile& first, const LabelFile& second) {
  return tally(statement_verdicts({&first, &second}));
}

Agreement compare_paths(const LabelFile& first, const LabelFile& second) {
  const FilePair files{&first, &second};
  VerdictTable statements = statement_verdicts(files);
  VerdictTable paths;
  for (std::size_t side = 0; side < files.size(); ++side) {
    for (const PathEntry& path : files[side]->paths) {
      paths.emplace(path_subject(path), statements[path.statement.value]).first->second.labels[side] =
          &path.label;
    }
  }
  return tally(paths);
}

}  // namespace logwright::labels
