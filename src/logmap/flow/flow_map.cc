#include "logmap/flow/flow_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/parallel.h"
#include "jvm/descriptor.h"
#include "logmap/flow/entries.h"
#include "logmap/flow/evidence.h"

namespace logwright::logmap {
namespace {

// Whether `a.b.C$D` is meant by `wanted`, which may leave out packages or outer classes and may put `.` for
// `$`.
bool names_class(std::string_view wanted, std::string_view internal_name) {
  const auto separates = [](char c) { return c == '/' || c == '.' || c == '$'; };
  if (wanted.size() > internal_name.size()) return false;
  const std::size_t start = internal_name.size() - wanted.size();
  return (start == 0 || separates(internal_name[start - 1])) &&
         std::ranges::equal(wanted, internal_name.substr(start),
                            [&](char a, char b) { return a == b || (separates(a) && separates(b)); });
}

}  // namespace

std::string_view entry_kind_name(EntryKind kind) {
  constexpr std::array<std::string_view, 5> kNames{"main", "thread", "callback", "initializer", "outside"};
  return kNames[static_cast<std::size_t>(kind)];
}

FlowMap::FlowMap(const jvm::Program& program, const Statements& statements)
    : program_(program),
      statements_(statements),
      calls_(std::make_unique<jvm::CallGraph>(
          program, [&](jvm::MethodId method) { return marks_of(statements, method); })),
      graphs_(std::make_unique<FlowGraphs>(*calls_, statements)),
      entries_(find_entries(*graphs_)),
      evidence_(statements.size()) {
  parallel_for(statements.size(), [&](std::size_t index) {
    evidence_[StatementId(index)] = find_evidence(*graphs_, StatementId(index));
  });
}

FlowMap::~FlowMap() = default;

bool FlowMap::is_kept(jvm::MethodId method) const {
  return graphs_->pruning()[jvm::FunctionId(method.value)].is_kept;
}

std::vector<jvm::MethodId> FlowMap::find_methods(std::string_view name) const {
  const std::size_t dot = name.find_last_of(".#");
  if (dot == std::string_view::npos || dot == 0)
    throw Error("'{}' is not a method: write Class.method", name);
  const std::string_view class_name = name.substr(0, dot);
  const std::string_view method_name = name.substr(dot + 1);

  std::vector<jvm::ClassId> classes;
  for (const jvm::ClassId id : program_.classes()) {
    if (program_[id].origin == jvm::Origin::kMissing || !names_class(class_name, program_[id].name)) continue;
    if (program_[id].name.size() == class_name.size()) {
      classes = {id};
      break;
    }
    classes.push_back(id);
  }
  if (classes.empty()) throw Error("the code has no class '{}'", class_name);

  std::vector<jvm::MethodId> found;
  std::vector<std::string> kept_names;
  bool exists = false;
  for (const jvm::ClassId owner : classes) {
    for (const jvm::MethodId id : program_.methods(owner)) {
      const jvm::Method& method = program_[id];
      exists = exists || method.name == method_name;
      if (!is_kept(id) || method.access.is_bridge()) continue;
      if (method.name == method_name) found.push_back(id);
      if (!method.access.is_synthetic() && std::ranges::count(kept_names, method.name) == 0)
        kept_names.emplace_back(method.name);
    }
  }
  if (!found.empty() && program_[found.front()].owner != program_[found.back()].owner) {
    throw Error("'{}' could be {} or {}: add its package", name, program_.display_name(found.front()),
                program_.display_name(found.back()));
  }
  if (!found.empty()) return found;
  if (exists) throw Error("{} reaches no logging statement", name);
  constexpr std::size_t kShown = 8;
  const auto shared = [&](const std::string& other) {
    return std::ranges::mismatch(other, method_name).in1 - other.begin();
  };
  std::ranges::stable_sort(kept_names, std::greater(), shared);
  kept_names.resize(std::min(kept_names.size(), kShown));
  throw Error("{} has no method '{}'{}{}", jvm::java_class_name(program_[classes.front()].name), method_name,
              kept_names.empty() ? "" : "; among those that log are ", fmt::join(kept_names, ", "));
}

}  // namespace logwright::logmap
