#include "logmap/probing/message_logger.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "jvm/annotations.h"
#include "jvm/descriptor.h"

namespace logwright::logmap::probing {
namespace {

using jvm::Annotation;
using Annotations = std::vector<Annotation>;

constexpr std::int64_t kInheritedId = -1;
constexpr std::int64_t kDefaultIdLength = 6;

bool is_jboss(const Annotation& annotation) { return contains(annotation.type, "jboss/logging/"); }

const Annotation* find_jboss(const Annotations& annotations, std::string_view name) {
  const auto found = std::ranges::find_if(annotations, [&](const Annotation& annotation) {
    return jvm::simple_name(annotation.type) == name && is_jboss(annotation);
  });
  return found == annotations.end() ? nullptr : &*found;
}

std::int64_t integer_or(const jvm::Constant& value, std::int64_t fallback) {
  return value.kind == jvm::Constant::Kind::kInt ? value.integer : fallback;
}

// A method takes the text, and by default the id, of another of the same name.
std::optional<Annotation> message_of(const jvm::Program& program, jvm::MethodId method, std::int64_t& id) {
  std::optional<Annotation> message;
  const auto consider = [&](jvm::MethodId one) {
    const Annotations annotations = jvm::read_annotations(program[one].attributes, program.pool(one));
    const Annotation* found = find_jboss(annotations, "Message");
    if (found != nullptr && !message) message = *found;
    if (found != nullptr && id == kInheritedId) id = integer_or((*found)["id"], kInheritedId);
  };
  consider(method);
  for (const jvm::MethodId other : program.methods(program[method].owner)) {
    if (program[other].name == program[method].name) consider(other);
  }
  return message;
}

std::string id_prefix(const jvm::Class& type, std::int64_t id) {
  const Annotations annotations = jvm::read_annotations(type.attributes, type.pool);
  const Annotation* project = find_jboss(annotations, "MessageLogger");
  if (project == nullptr) project = find_jboss(annotations, "MessageBundle");
  if (project == nullptr || id <= 0 || (*project)["projectCode"].text.empty()) return {};
  const std::int64_t length =
      std::clamp<std::int64_t>(integer_or((*project)["length"], kDefaultIdLength), 1, 8);
  return fmt::format("{}{:0{}}: ", jvm::to_utf8((*project)["projectCode"].text), id, length);
}

}  // namespace

std::vector<jvm::MethodId> find_annotated_log_methods(const jvm::Program& program, jvm::ClassId type) {
  std::vector<jvm::MethodId> found;
  for (const jvm::MethodId method : program.methods(type)) {
    if (program[method].has_code() || !program[method].descriptor.ends_with(")V")) continue;
    if (find_jboss(jvm::read_annotations(program[method].attributes, program[type].pool), "LogMessage") !=
        nullptr) {
      found.push_back(method);
    }
  }
  return found;
}

std::optional<AnnotatedMessage> read_annotated_message(const jvm::Program& program, jvm::MethodId method) {
  if (!method || program[method].has_code()) return std::nullopt;
  std::int64_t id = kInheritedId;
  const std::optional<Annotation> message = message_of(program, method, id);
  if (!message) return std::nullopt;

  const jvm::Class& type = program.class_of(method);
  AnnotatedMessage result{.format = id_prefix(type, id) + jvm::to_utf8((*message)["value"].text)};
  if ((*message)["format"].text == "MESSAGE_FORMAT") result.dialect = logging::Dialect::kMessageFormat;
  if ((*message)["format"].text == "NO_FORMAT") result.dialect = logging::Dialect::kLiteral;
  const Annotations annotations = jvm::read_annotations(program[method].attributes, type.pool);
  if (const Annotation* log = find_jboss(annotations, "LogMessage")) {
    result.level = logging::parse_level((*log)["level"].text).value_or(result.level);
  }

  std::vector<Annotations> parameters =
      jvm::read_parameter_annotations(program[method].attributes, type.pool);
  parameters.resize(jvm::parameter_types(program[method].descriptor).size());
  for (int index = 0; index < std::ssize(parameters); ++index) {
    const auto has = [&](std::string_view name) { return find_jboss(parameters[index], name) != nullptr; };
    if (has("Cause")) {
      result.cause = index;
    } else if (has("Transform") || has("FormatWith") || has("Pos")) {
      result.arguments.push_back(-1);
    } else if (std::ranges::none_of(parameters[index], is_jboss)) {
      result.arguments.push_back(index);
    }
  }
  return result;
}

}  // namespace logwright::logmap::probing
