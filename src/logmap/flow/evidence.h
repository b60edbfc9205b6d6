#pragma once

#include "logmap/flow/flow_graphs.h"
#include "logmap/flow/flow_map.h"

namespace logwright::logmap {

Evidence find_evidence(const FlowGraphs& graphs, StatementId statement);

}  // namespace logwright::logmap
