// Gives a run-time value the type and the name that it has in the source.
#pragma once

#include <string>
#include <string_view>

#include "logging/template.h"
#include "logmap/probing/tracer.h"

namespace logwright::logmap::probing {

// The most specific descriptor that the code gives the value; a boxed primitive has the primitive's.
std::string_view static_type(Tracer& tracer, const Ref& ref);

// An expression such as `block.getId()`; empty where the bytecode does not tell.
std::string expression_of(Tracer& tracer, const Ref& ref);

logging::Variable variable_for(Tracer& tracer, const Ref& ref);

// Missing classes, as the JDK's are, are judged by their names.
bool is_throwable(const jvm::Program& program, std::string_view type);

}  // namespace logwright::logmap::probing
