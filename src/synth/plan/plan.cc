#include "synth/plan/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/parallel.h"
#include "jvm/descriptor.h"

namespace logwright::synth {
namespace {

// Spreads `share` of all indices evenly: whether `index` is one of them, and its number among its like.
std::pair<bool, uint64_t> spread(double share, uint64_t index) {
  const auto before = [&](uint64_t count) {
    return static_cast<uint64_t>(std::llround(share * static_cast<double>(count)));
  };
  const bool chosen = before(index + 1) > before(index);
  return {chosen, chosen ? before(index) : index - before(index)};
}

bool in_components(const jvm::Program& program, jvm::MethodId method,
                   std::span<const std::string> components) {
  const std::string name = jvm::java_class_name(program.class_of(method).name);
  return components.empty() ||
         std::ranges::any_of(components, [&](auto& scope) { return is_within(name, scope); });
}

std::vector<jvm::MethodId> named_entries(const logmap::FlowMap& map, const Settings& settings) {
  const jvm::Program& program = map.program();
  for (const std::string& component : settings.components) {
    bool exists = false;
    for (const jvm::ClassId id : program.classes()) {
      exists = exists || (program[id].origin == jvm::Origin::kOwn &&
                          is_within(jvm::java_class_name(program[id].name), component));
    }
    if (!exists) {
      throw Error("--component {}: the code has no such package or class; give a full name such as {}",
                  component,
                  jvm::java_class_name(
                      jvm::package_of(program.class_of(map.statements().all().front().method).name)));
    }
  }
  std::vector<jvm::MethodId> entries;
  for (const std::string& name : settings.entries) {
    for (const jvm::MethodId method : map.find_methods(name)) {
      if (!in_components(program, method, settings.components)) {
        throw Error("--entry {}: it lies outside --component {}", name, fmt::join(settings.components, ", "));
      }
      if (std::ranges::find(entries, method) == entries.end()) entries.push_back(method);
    }
  }
  return entries;
}

logmap::Scenario scenario_of(const logmap::FlowMap& map, const labels::Labels& labels,
                             const Settings& settings, const std::vector<jvm::MethodId>& entries) {
  logmap::Scenario scenario;
  for (const StatementId id : map.statements().ids()) scenario.seeds.push_back(labels.is_seed(id));
  if (!settings.thresholds.lets_all_through()) {
    scenario.threshold = [&](std::string_view logger) { return settings.thresholds.of(logger); };
  }
  if (!entries.empty()) {
    scenario.may_start = [&](jvm::MethodId method) {
      return std::ranges::find(entries, method) != entries.end();
    };
  } else if (!settings.components.empty()) {
    scenario.may_start = [&](jvm::MethodId method) {
      return map.program().is_own(method) && in_components(map.program(), method, settings.components);
    };
  }
  return scenario;
}

}  // namespace

Plan::Plan(const logmap::FlowMap& map, const labels::Labels& labels, const Settings& settings)
    : labels_(labels),
      settings_(settings),
      entries_(named_entries(map, settings)),
      guidance_(map, scenario_of(map, labels, settings, entries_)),
      catalogue_(map, settings) {
  std::vector<Sampler> samplers;
  for (std::size_t thread = 0; thread < thread_count(); ++thread) samplers.push_back(sampler());
  examples_ = find_examples(guidance_, labels, catalogue_, settings, samplers);
  if (examples_.normal.all.empty() && examples_.anomalous.all.empty()) {
    throw Error("there is no sequence to write from {}; widen those limits", scope());
  }
  injector_.emplace(catalogue_, settings, examples_.normal, samplers);
  recipes_ = make_recipes(examples_.normal, catalogue_);
  if (settings.session.empty()) routine_ = find_routine(map.program(), starts(), settings, samplers);
  if (!settings.natural) settle_rate();
  warn_of_idle_settings();
}

std::vector<logmap::Start> Plan::starts() const {
  if (entries_.empty()) return {guidance_.starts().begin(), guidance_.starts().end()};
  std::vector<logmap::Start> starts(entries_.size());
  std::ranges::transform(entries_, starts.begin(),
                         [&](jvm::MethodId entry) { return guidance_.start_at(entry); });
  return starts;
}

std::string Plan::scope() const {
  std::vector<std::string> limits;
  if (!settings_.entries.empty())
    limits.push_back(fmt::format("--entry {}", fmt::join(settings_.entries, ", ")));
  if (!settings_.components.empty())
    limits.push_back(fmt::format("--component {}", fmt::join(settings_.components, ", ")));
  if (!settings_.thresholds.lets_all_through()) limits.emplace_back("this --level");
  if (settings_.min_length > 1) limits.push_back(fmt::format("--min-length {}", settings_.min_length));
  if (settings_.max_length != UINT32_MAX)
    limits.push_back(fmt::format("--max-length {}", settings_.max_length));
  if (!settings_.session.empty()) limits.push_back(fmt::format("--session {}", settings_.session));
  return limits.empty() ? "this code" : fmt::format("this code with {}", fmt::join(limits, " and "));
}

void Plan::settle_rate() {
  anomaly_rate_ = settings_.anomaly_rate.value_or(kDefaultAnomalyRate);
  injected_share_ = settings_.injections.empty() ? 0 : settings_.injected_share;
  const auto yield = [&](double rate, const std::string& cause, std::string_view advice) {
    if (settings_.anomaly_rate) throw Error("--anomaly-rate {}: {}; {}", anomaly_rate_, cause, advice);
    warnings_.push_back(fmt::format("{}, so the anomaly rate is {}", cause, rate));
    anomaly_rate_ = rate;
  };
  if (anomaly_rate_ > 0 && injected_share_ < 1 && examples_.anomalous.all.empty()) {
    const std::string cause = fmt::format("no sequence from {} reaches an alerting statement", scope());
    if (injected_share_ > 0) {
      warnings_.push_back(cause + ", so all anomalies are injected");
      injected_share_ = 1;
    } else {
      yield(0, cause, "mark one with --labels, add --inject, or give a rate of 0");
    }
  }
  if (anomaly_rate_ < 1 && examples_.normal.all.empty()) {
    yield(1, fmt::format("every sequence from {} holds an alerting statement", scope()),
          "clear one with --labels, or give a rate of 1");
  }
}

void Plan::warn_of_idle_settings() {
  const logmap::Statements& statements = map().statements();
  for (const auto& scope : settings_.thresholds.scopes) {
    const auto inside = [&](const logmap::Statement& statement) {
      return is_within(statement.logger, scope.first);
    };
    if (std::ranges::none_of(statements.all(), inside)) {
      warnings_.push_back(
          fmt::format("--level {}: no logger has that name or lies in that package", scope.first));
    }
  }
  IdVector<StatementId, bool> causes(statements.size());
  for (const Example& example : examples_.anomalous.all)
    causes[example.walk.events[labels_.judge(example.walk)->event].statement] = true;
  for (const StatementId id : statements.ids()) {
    if (!labels_.depends_on_path(id) || causes[id] || !examples_.obstacles[id].empty()) continue;
    warnings_.push_back(fmt::format(
        "statement {} has path labels, and is the cause of no anomaly that was found", statements[id].id));
  }
}

Role Plan::role(uint64_t index) const {
  const auto in_test = [&](uint64_t number) { return spread(settings_.test_share, number).first; };
  if (settings_.natural) return {.goal = Goal::kNatural, .in_test = in_test(index)};
  const auto witness = [](const ExampleSet& set, uint64_t number) {
    return number < set.cover.size() ? &set.all[set.cover[number]] : nullptr;
  };
  const auto [anomalous, number] = spread(anomaly_rate_, index);
  if (!anomalous) {
    return {.witness = number % 2 == 0 ? witness(examples_.normal, number / 2) : nullptr,
            .in_test = in_test(number)};
  }
  const auto [injected, kin] = spread(injected_share_, number);
  if (!injected)
    return {.goal = Goal::kAnomalous, .witness = witness(examples_.anomalous, kin), .in_test = in_test(kin)};
  const std::size_t kinds = settings_.injections.size();
  return {.injection = settings_.injections[kin % kinds], .in_test = in_test(kin / kinds)};
}

std::string_view Plan::why_absent(StatementId statement) const {
  if (!examples_.obstacles[statement].empty()) return examples_.obstacles[statement];
  if (settings_.natural) return "no walk happened to reach it";
  if (labels_.is_seed(statement)) return "the dataset has too few anomalies to reach it";
  return "the dataset has too few sequences to reach it";
}

}  // namespace logwright::synth
