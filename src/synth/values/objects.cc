#include <algorithm>

#include "base/text.h"
#include "jvm/descriptor.h"
#include "logmap/probe.h"
#include "synth/values/format.h"
#include "synth/values/holes.h"

namespace logwright::synth {
namespace {

constexpr int kDeepestObject = 2;
constexpr std::size_t kSubtypesTried = 4;

bool inherits_from_unknown(const jvm::Program& program, jvm::ClassId type) {
  for (; type; type = program[type].super) {
    if (program[type].origin == jvm::Origin::kMissing && program[type].name != "java/lang/Object")
      return true;
  }
  return false;
}

}  // namespace

Pattern HoleMaker::identity_form(std::string_view type) {
  return Pattern::of(Pattern::Kind::kAll,
                     {Pattern::literal(harmless(type) + "@"), {.kind = Pattern::Kind::kHex, .low = 8}});
}

std::optional<Pattern> HoleMaker::by_class(jvm::ClassId type, int depth) const {
  std::vector<std::string> constants;
  for (const jvm::FieldId field : program_.fields(type)) {
    if (program_[field].access.is_enum()) constants.push_back(harmless(jvm::to_utf8(program_[field].name)));
  }
  if (!constants.empty()) return Pattern::one_of(std::move(constants));
  if (program_[type].origin == jvm::Origin::kMissing) return std::nullopt;

  std::vector<jvm::ClassId> classes{type};
  if (program_[type].access.is_abstract()) {
    classes = program_.self_and_subtypes(type);
    std::erase_if(classes, [&](jvm::ClassId each) { return program_[each].access.is_abstract(); });
    classes.resize(std::min(classes.size(), kSubtypesTried));
  }
  std::optional<Pattern> plain;
  for (const jvm::ClassId each : classes) {
    const jvm::MethodId to_string = program_.resolve_method(each, "toString", "()Ljava/lang/String;");
    if (to_string && program_[to_string].has_code()) {
      if (std::optional<Pattern> pattern = by_to_string(to_string, each, depth)) return pattern;
    } else if (!plain && !inherits_from_unknown(program_, each)) {
      plain = identity_form(jvm::java_class_name(program_[each].name));
    }
  }
  return plain;
}

std::optional<Pattern> HoleMaker::by_to_string(jvm::MethodId to_string, jvm::ClassId type, int depth) const {
  if (depth >= kDeepestObject) return std::nullopt;
  const std::vector<logging::Template> texts = logmap::returned_templates(program_, to_string);
  if (texts.empty()) return std::nullopt;
  // The fullest, since the others tend to be for an object that is not set up yet.
  const logging::Template& text =
      *std::ranges::max_element(texts, {}, [](auto& each) { return each.variables().size(); });
  const std::string simple = harmless(jvm::to_utf8(jvm::simple_name(program_[type].name)));
  const Words owner = lower_case_words(simple);
  Pattern all = Pattern::of(Pattern::Kind::kAll, {Pattern::literal(harmless(text.texts().front()))});
  for (std::size_t index = 0; index < text.variables().size(); ++index) {
    const logging::Variable& variable = text.variables()[index];
    Hole field = make(variable, context_of(text, index), owner, depth + 1);
    if (field.source != Hole::Source::kPattern) field.pattern = Pattern::literal("null");
    if (variable.name.starts_with("getClass()")) field.pattern = Pattern::literal(simple);
    all.parts.push_back({.kind = Pattern::Kind::kField,
                         .low = field.variable,
                         .high = key_of(owner),
                         .text = field.format,
                         .parts = {std::move(field.pattern)}});
    all.parts.push_back(Pattern::literal(harmless(text.texts()[index + 1])));
  }
  return all;
}

}  // namespace logwright::synth
