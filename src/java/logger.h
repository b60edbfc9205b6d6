// The logger that a new statement uses, and the habits of the code around it.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "java/scope.h"

namespace logwright::java {

// How some code logs, by counting.
struct Habits {
  std::map<Style, int> styles;             // among statements with values and no exception
  std::map<Style, int> styles_with_cause;  // among those with both
  std::array<int, logging::kLevelCount> at_level{};
  std::array<int, logging::kLevelCount> guarded{};
  std::array<std::map<std::string, int>, logging::kLevelCount> methods;
  std::map<std::string, int> receivers;
  std::map<std::string, int> apis;  // by name

  void add(const LogCall& call);
};

template <typename Key>
Key commonest(const std::map<Key, int>& counts, Key otherwise) {
  const auto best = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  return best == counts.end() ? otherwise : best->first;
}

struct Logger {
  std::string receiver;
  // A logger of no known API is described by its declaration, or by how the code calls it.
  logging::Api api;
  std::set<logging::Level> without_cause;  // the levels whose methods take no exception

  std::string tag;  // the first argument, for an API that wants one

  // What must be added to the file, if anything.
  std::vector<std::string> imports;
  std::string field;
  const Type* declare_in = nullptr;

  Style style = Style::kNoValues;  // kNoValues: no preference
  Style style_with_cause = Style::kNoValues;
  std::array<bool, logging::kLevelCount> guards{};  // whether a statement of each level gets one
};

// The logger in reach of a slot: a variable, Lombok's field, or one that the class already calls. If there
// is none, it is a new one of the API that the project uses. A `typed` receiver comes before all these,
// unless it is a name that the file does not know.
Logger find_logger(const Method& method, const Scope& scope, const Slot& slot, const Habits& project,
                   const std::string& typed = "");

}  // namespace logwright::java
