#include "logmap/probing/unseen_loggers.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/parallel.h"
#include "base/text.h"

namespace logwright::logmap::probing {
namespace {

bool looks_like_logging(const jvm::MemberRef& method) {
  const std::string_view name = method.name.substr(0, method.name.size() - (method.name.ends_with('f') ? 1 : 0));
  return (logging::parse_level(name) || name == "warning" || name == "severe") &&
         contains(jvm::simple_name(method.owner), "Log") && method.descriptor.ends_with(")V");
}

}  // namespace

std::vector<std::string> warn_of_unseen_loggers(const ProbeContext& context,
                                                const std::vector<jvm::ClassId>& users) {
  const jvm::Program& program = context.program;
  std::vector<std::set<std::string_view>> used(users.size());
  parallel_for(users.size(), [&](std::size_t task) {
    const jvm::Class& user = program[users[task]];
    for (std::uint32_t index = 1; user.origin == jvm::Origin::kOwn && index < user.pool.size(); ++index) {
      const jvm::MemberRef method = user.pool.is_method(index) ? user.pool.member(index) : jvm::MemberRef();
      if (!looks_like_logging(method) || context.catalog.classify(method).kind != ApiCall::Kind::kNone)
        continue;
      const jvm::ClassId owner = program.find_class(method.owner);
      if (!owner || program[owner].origin == jvm::Origin::kMissing) used[task].insert(method.owner);
    }
  });
  std::map<std::string_view, int> counts;
  for (const std::set<std::string_view>& loggers : used) {
    for (const std::string_view logger : loggers) ++counts[logger];
  }
  std::vector<std::pair<std::string_view, int>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return -entry.second; });
  std::vector<std::string> warnings;
  warnings.reserve(ranked.size());
  for (const auto& [logger, count] : ranked) {
    warnings.push_back(fmt::format(
        "{} looks like a logger, used by {} {}, but its code is missing; give its jar with --lib, or "
        "describe it in logwright.toml",
        jvm::java_class_name(logger), count, count == 1 ? "class" : "classes"));
  }
  return warnings;
}

}  // namespace logwright::logmap::probing
