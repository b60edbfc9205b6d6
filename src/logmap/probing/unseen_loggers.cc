#include "logmap/probing/unseen_loggers.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text.h"

namespace logwright::logmap::probing {

std::vector<std::string> warn_of_unseen_loggers(const ProbeContext& context, const CallIndex& index) {
  static constexpr std::array<std::string_view, 12> kNames = {"trace",   "debug", "info",   "warn",
                                                              "warning", "error", "severe", "tracef",
                                                              "debugf",  "infof", "warnf",  "errorf"};
  const jvm::Program& program = context.program;
  const auto is_unseen = [&](const jvm::MemberRef& method) {
    if (!contains(jvm::simple_name(method.owner), "Log") || !method.descriptor.ends_with(")V")) return false;
    const jvm::ClassId owner = program.find_class(method.owner);
    return (!owner || program[owner].origin == jvm::Origin::kMissing) &&
           context.catalog.classify(method).kind == ApiCall::Kind::kNone;
  };
  std::map<std::string_view, std::set<jvm::ClassId>> users;
  for (const User& user : index.users_of(kNames, is_unseen)) {
    if (program[user.type].origin != jvm::Origin::kOwn) continue;
    for (const std::uint32_t constant : user.constants)
      users[program[user.type].pool.member(constant).owner].insert(user.type);
  }
  std::vector<std::pair<std::string_view, std::size_t>> ranked;
  ranked.reserve(users.size());
  for (const auto& [logger, classes] : users) ranked.emplace_back(logger, classes.size());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.second; });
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
