#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <string_view>

namespace logwright::jvm {

using Properties = absl::flat_hash_map<std::string, std::string>;

// Reads a resource bundle as java.util.PropertyResourceBundle does: the syntax of Properties.load, in UTF-8,
// or in ISO-8859-1 if it is not that. Keys and values are UTF-8.
Properties parse_properties(std::string_view bytes);

}  // namespace logwright::jvm
