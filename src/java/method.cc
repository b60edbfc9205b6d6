#include "java/method.h"

#include <algorithm>

namespace logwright::java {
namespace {

bool may_be_constant(const SourceFile& file, std::string_view name) {
  return std::ranges::any_of(file.members(), [&](const Member& field) {
    return field.name == name && field.modifiers.is_final && field.code.size() == 1;
  });
}

}  // namespace

Method::Method(const Language& language, const Project& project, const FileLogs& file_logs,
               const Member& member, std::string text)
    : language_(language),
      project_(project),
      file_logs_(file_logs),
      member_(member),
      text_(std::move(text)),
      tokens_(text_),
      syntax_(tokens_, member.kind == MemberKind::kEnumConstant),
      body_(find_slots(tokens_, syntax_.root(),
                       [&](std::string_view name) { return may_be_constant(file(), name); })),
      logs_(language.reader.find(tokens_, {0, tokens_.size()}, file_logs.logger_fields())) {}

std::vector<const LogCall*> Method::other_logs() const {
  std::vector<const LogCall*> calls;
  for (const LogCall& call : file_logs_.calls()) {
    if (!member_.tokens.contains(call.tokens.first)) calls.push_back(&call);
  }
  return calls;
}

std::optional<logging::Level> Method::guard_around(const Slot& slot) const {
  for (Node node = slot.block; node; node = node.parent()) {
    if (node.role() != "consequence" || node.parent().kind() != "if_statement") continue;
    const Node condition = unparenthesized(node.parent().field("condition"));
    if (const auto level = language_.reader.guard_level(tokens_, condition.tokens())) return level;
  }
  return std::nullopt;
}

}  // namespace logwright::java
