// Labels from evidence alone, each with its reason.
//
// Each sign is worth points, and two points make a statement alerting. ERROR and FATAL always do. WARN has
// two, unless it is only advice. A failure word or a stack trace has two at INFO and one below it; being in
// a `catch` has one where there is no trace; a path that ends in a throw has one. Below WARN, a word such
// as "ignoring" takes one away.
#pragma once

#include "labels/labels.h"
#include "logmap/flow/flow_map.h"

namespace logwright::labels {

// The type of an anomaly about which nothing more is known.
inline constexpr std::string_view kPlainFailure = "failure";

IdVector<StatementId, Label> label_from_evidence(const logmap::FlowMap& map);

}  // namespace logwright::labels
