#include "logmap/probe.h"

namespace logwright::logmap {

Statements probe(const jvm::Program& /*program*/, const logging::ApiTable& /*apis*/) { return {}; }

}  // namespace logwright::logmap
