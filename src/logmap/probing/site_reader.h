// Reads the call sites of one class: those of logging APIs, and those of wrappers.
#pragma once

#include <vector>

#include "logmap/probing/assemble.h"
#include "logmap/probing/wrappers.h"

namespace logwright::logmap::probing {

struct Harvest {
  std::vector<Finding> findings;
  std::vector<LogCall> calls;  // that are not findings
  std::vector<Forward> forwards;
};

class SiteReader {
 public:
  SiteReader(const ProbeContext& context, Tracer& tracer, Harvest& harvest)
      : context_(context), tracer_(tracer), harvest_(harvest) {}

  void read_api_call(const CallSite& site);
  void read_wrapper_call(const CallSite& site, const Wrappers& wrappers);

 private:
  using Read = absl::FunctionRef<Reading(CallReader&, const Call&)>;

  bool is_adapter_call(const CallSite& site) const;
  void read_again_in_depth(Finding& finding, Read read);
  Reading read_through(const Wrappers& wrappers, CallReader& reader, const Call& call, jvm::MethodId wrapper,
                       Levels hint);

  const ProbeContext& context_;
  Tracer& tracer_;
  Harvest& harvest_;
};

}  // namespace logwright::logmap::probing
