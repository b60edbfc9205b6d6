#include "logmap/statement.h"

#include <algorithm>

namespace logwright::logmap {

std::string_view describe(Incomplete reason) {
  switch (reason) {
    case Incomplete::kNo:
      return "";
    case Incomplete::kParameter:
      return "the message is a parameter";
    case Incomplete::kField:
      return "the message is read from a field or an array";
    case Incomplete::kCall:
      return "the message is the result of a call";
    case Incomplete::kObject:
      return "the message is the string form of a value";
    case Incomplete::kException:
      return "the message is an exception's own";
    case Incomplete::kNoWords:
      return "all its words are in run-time values";
    case Incomplete::kBundle:
      return "its resource bundle or key was not found";
    case Incomplete::kBuilder:
      return "part of the message is built in a loop or by other code";
    case Incomplete::kAlternatives:
      return "it has too many alternatives to list";
    case Incomplete::kEffort:
      return "the code that builds it is too involved";
    case Incomplete::kReference:
      return "the logger is used as a method reference";
  }
  return "";
}

Statements::Statements(std::vector<Statement> statements, std::vector<LogCall> calls,
                       std::vector<Wrapper> wrappers, std::vector<std::string> warnings)
    : statements_(std::move(statements)),
      calls_(std::move(calls)),
      wrappers_(std::move(wrappers)),
      warnings_(std::move(warnings)) {
  for (const StatementId id : ids()) by_id_.push_back(id);
  std::ranges::sort(by_id_, {}, [&](StatementId id) { return std::string_view((*this)[id].id); });
  std::ranges::sort(calls_, {}, &LogCall::location);
  std::ranges::sort(wrappers_, {}, &Wrapper::method);
}

StatementId Statements::find(std::string_view id) const {
  const auto found = std::ranges::lower_bound(
      by_id_, id, {}, [&](StatementId one) { return std::string_view((*this)[one].id); });
  return found != by_id_.end() && (*this)[*found].id == id ? *found : StatementId();
}

std::span<const LogCall> Statements::calls_in(jvm::MethodId method) const {
  const auto before = [&](const LogCall& call) { return call.location.method < method; };
  const auto within = [&](const LogCall& call) { return call.location.method == method; };
  const auto first = std::partition_point(calls_.begin(), calls_.end(), before);
  return {first, std::find_if_not(first, calls_.end(), within)};
}

const LogCall* Statements::call_at(jvm::Location location) const {
  const auto found = std::ranges::lower_bound(calls_, location, {}, &LogCall::location);
  return found != calls_.end() && found->location == location ? &*found : nullptr;
}

const Wrapper* Statements::wrapper(jvm::MethodId method) const {
  const auto found = std::ranges::lower_bound(wrappers_, method, {}, &Wrapper::method);
  return found != wrappers_.end() && found->method == method ? &*found : nullptr;
}

}  // namespace logwright::logmap
