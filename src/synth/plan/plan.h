// All that is worked out before the first sequence. Sequence i then depends only on the plan and on i, so any
// thread or shard can make any of them.
//
// Index i is anomalous where round(R·i) steps up, so every prefix has the exact rate, whatever the size turns
// out to be. The timeline later shuffles each block. The first anomalies, and every second one of the first
// normal sequences, are the stored walks that cover all statements; the rest are routine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "synth/plan/injector.h"
#include "synth/plan/life_cycle.h"
#include "synth/plan/routine.h"

namespace logwright::synth {

// What one index is to be.
struct Role {
  Goal goal = Goal::kNormal;
  std::optional<Injection> injection;
  const Example* witness = nullptr;
  bool in_test = false;
};

class Plan {
 public:
  // The arguments must outlive the plan. Throws Error, with the reason, if the settings cannot be met.
  Plan(const logmap::FlowMap& map, const labels::Labels& labels, const Settings& settings);

  const logmap::FlowMap& map() const { return guidance_.map(); }
  const logmap::Guidance& guidance() const { return guidance_; }
  const labels::Labels& labels() const { return labels_; }
  const Settings& settings() const { return settings_; }
  const Catalogue& catalogue() const { return catalogue_; }
  const Examples& examples() const { return examples_; }
  const Injector& injector() const { return *injector_; }
  const Weighted<Recipe>& recipes() const { return recipes_; }
  const Routine& routine() const { return routine_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

  Sampler sampler() const { return {guidance_, labels_, settings_}; }
  Role role(uint64_t index) const;
  // Why a dataset of this plan may lack the statement.
  std::string_view why_absent(StatementId statement) const;

 private:
  std::vector<logmap::Start> starts() const;
  void settle_rate();
  void warn_of_idle_settings();
  std::string scope() const;

  const labels::Labels& labels_;
  const Settings& settings_;
  std::vector<jvm::MethodId> entries_;  // those that the settings name
  logmap::Guidance guidance_;
  Catalogue catalogue_;
  Examples examples_;
  std::optional<Injector> injector_;
  Weighted<Recipe> recipes_;
  Routine routine_;
  double anomaly_rate_ = 0;
  double injected_share_ = 0;
  std::vector<std::string> warnings_;
};

}  // namespace logwright::synth
