// The calls that the call graph leaves out on purpose, since they would join everything to everything: on
// values from outside, through reflection and proxies, and from one task of a pool to the next.
//
// Each is a hub, with the places that may call it and the functions that it may run.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <span>
#include <vector>

#include "logmap/flow/flow_graphs.h"
#include "logmap/flow/flow_map.h"

namespace logwright::logmap {

// An operation of a function's body.
struct CallSite {
  jvm::FunctionId function;
  uint32_t block = 0;
  uint32_t op = 0;
};

class OpenCalls {
 public:
  static constexpr uint32_t kProxyHub = 0;

  struct Hub {
    std::vector<CallSite> sites;
    std::vector<jvm::FunctionId> targets;
    bool repeats = false;  // a library runs its targets one after another in one thread
  };
  using HubList = absl::InlinedVector<uint32_t, 2>;

  explicit OpenCalls(const FlowMap& map);

  const Hub& operator[](uint32_t hub) const { return hubs_[hub]; }
  std::size_t size() const { return hubs_.size(); }
  HubList hubs_called_by(jvm::FunctionId caller, const jvm::Call& call) const;
  std::span<const uint32_t> hubs_that_run(jvm::FunctionId function) const;
  // The ordinary calls of a function, in its own thread.
  std::span<const CallSite> sites_of(jvm::FunctionId callee) const { return sites_[callee]; }
  // Whether it can come to a statement or a hub.
  bool leads_anywhere(jvm::FunctionId function) const { return leads_anywhere_[function.value]; }

 private:
  using Signature = std::pair<std::string_view, std::string_view>;

  void add_target(uint32_t hub, jvm::FunctionId function);
  void add_overrider(jvm::FunctionId function, Signature signature);
  void add_entries(const FlowMap& map);

  const jvm::CallGraph& calls_;
  std::vector<Hub> hubs_;
  absl::flat_hash_map<Signature, uint32_t> by_signature_;
  absl::flat_hash_map<jvm::FunctionId, HubList> run_by_;
  IdVector<jvm::FunctionId, std::vector<CallSite>> sites_;
  std::vector<bool> leads_anywhere_;
};

}  // namespace logwright::logmap
