#include "java/file_logs.h"

#include <algorithm>

#include "base/text.h"
#include "java/project.h"

namespace logwright::java {

const logging::Api* api_of_type(const logging::ApiTable& table, const SourceFile& file,
                                std::string_view type) {
  const auto is_named_so = [&](const logging::Api& api) {
    return std::ranges::any_of(
        api.types, [&](const std::string& name) { return name.ends_with(after_last(type, ".")); });
  };
  if (type.empty() || std::ranges::none_of(table.apis(), is_named_so)) return nullptr;
  for (const std::string& name : qualified_names(file, type)) {
    if (const logging::Api* api = table.find_by_logger_type(name)) return api;
  }
  return nullptr;
}

const logging::Api* lombok_api(const logging::ApiTable& table, const SourceFile& file, const Type& type) {
  for (const std::string_view annotation : type.modifiers.annotations) {
    for (const logging::Api& api : table.apis()) {
      if (api.lombok.empty() || after_last(api.lombok, ".") != annotation) continue;
      const bool is_imported = std::ranges::count(qualified_names(file, annotation), api.lombok) > 0;
      if (is_imported || contains(file.text(), "@" + api.lombok)) return &api;
    }
  }
  return nullptr;
}

FileLogs::FileLogs(const SourceFile& file, const logging::ApiTable& table, const LogCallReader& reader)
    : file_(file) {
  for (const Type& type : file.types()) {
    if (api_ == nullptr) api_ = lombok_api(table, file, type);
  }
  for (const Member& member : file.members()) {
    const logging::Api* api =
        member.kind == MemberKind::kField ? api_of_type(table, file, member.type) : nullptr;
    if (api != nullptr) logger_fields_.push_back(member.name);
    if (api_ == nullptr) api_ = api;
  }
  calls_ = reader.find(file.tokens(), {0, file.tokens().size()}, logger_fields_);
}

std::span<const LogCall> FileLogs::calls_in(TokenRange range) const {
  const auto first_token = [](const LogCall& call) { return call.tokens.first; };
  return {std::ranges::lower_bound(calls_, range.first, {}, first_token),
          std::ranges::lower_bound(calls_, range.last, {}, first_token)};
}

}  // namespace logwright::java
