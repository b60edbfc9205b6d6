// The logger that a new statement uses, and the habits of the code around it.
#pragma once

#include <array>
#include <map>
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

struct Logger {
  std::string receiver;
  // A logger of no known API is described by how the code calls it.
  logging::Api api;
  // The type to which a field for it must be added, if any.
  const Type* declare_in = nullptr;
  Style style = Style::kNoValues;  // kNoValues: no preference
  Style style_with_cause = Style::kNoValues;
  std::array<bool, logging::kLevelCount> guards{};  // whether a statement of each level gets one
};

// The logger in reach of a slot: a variable, Lombok's field, or one that the class already calls. If there
// is none, it is a new one of the API that `project` mostly uses.
Logger find_logger(const Method& method, const Scope& scope, const Slot& slot, const Habits& project);

// The type's name as this file must write it: simple if an import allows that, otherwise qualified.
std::string written_name(const SourceFile& file, std::string qualified);

// The declaration of a new logger for a type of `file`. Where a simple name would clash, it is qualified.
logging::Declaration declaration_for(const logging::Api& api, const SourceFile& file, std::string_view type,
                                     bool can_import);

}  // namespace logwright::java
