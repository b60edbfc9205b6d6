// Restores the text of a value by abstract interpretation of the code that builds it, backwards from its use.
//
// What is inlined depends on where a value stands. A whole message is followed as far as possible. An
// operand, such as `block.getName()` in "Got " + block.getName(), stays one named variable unless it is a
// constant, is built in the same method, or carries words that the caller passed in. A message that has no
// words even so is read again in depth, with every operand and `toString` inlined.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "logging/dialect.h"
#include "logmap/probing/bundles.h"
#include "logmap/probing/text.h"
#include "logmap/probing/tracer.h"

namespace logwright::logmap::probing {

// The arguments of a format.
struct FormatArguments {
  Refs known;
  std::optional<Ref> rest;  // an array of unknown length
};

struct FormattedText {
  Text text;
  bool attaches_throwable = false;
};

class TextReader {
 public:
  TextReader(Tracer& tracer, const Bundles& bundles, bool in_depth = false)
      : tracer_(tracer), bundles_(bundles), in_depth_(in_depth) {}

  Text message(const Ref& ref) { return read(ref, Position::kMessage); }
  Text operand(const Ref& ref) { return read(ref, Position::kOperand); }
  Text variable(const Ref& ref, Incomplete why);
  // The bit of the parameter that `ref` is, if it is one of the method in question.
  std::uint64_t hole(const Ref& ref);

  // Adds a call's argument, spread if it is a varargs array.
  void add_argument(const Ref& argument, FormatArguments& arguments);
  FormatArguments arguments_from(const Call& call, std::size_t first);
  FormattedText format(logging::Dialect dialect, const Text& format, const FormatArguments& arguments);
  // The text of a call of a method that has JBoss Logging's `@Message`.
  std::optional<Text> annotated_text(const Call& call);

  // The name that a class literal or a constant string gives, as for a logger or a bundle.
  std::optional<std::string> name_given_by(const Ref& ref);
  std::optional<std::string> bundle_name(const Ref& bundle);
  // Replaces each key by its text. An unknown key stands for itself if `key_is_default`.
  Text look_up(const Text& keys, const std::optional<std::string>& bundle, const Frame& frame,
               bool key_is_default);

 private:
  enum class Position : std::uint8_t { kMessage, kOperand };
  class BuilderWalk;

  Text read(const Ref& ref, Position position);
  Text read_origins(const Ref& ref, Position position);
  Text read_primitive(const Ref& ref, std::string_view type);
  Text read_origin(const Ref& origin, Position position);
  Text read_all(const Refs& refs, Position position);
  Text read_field(const Ref& origin, Position position);
  Text read_call(const Call& call, Position position);

  Text read_object(const Ref& origin);

  bool passes_text(const Call& call);

  // dynamic_text.cc
  Text read_recipe(const Call& call);
  Text read_record(const Call& call);
  Text read_supplier(const Ref& origin, Position position);
  // builder_text.cc
  Text read_builder(const Ref& builder);
  // library_text.cc
  std::optional<Text> read_library_call(const Call& call, Position position);
  std::optional<Text> read_string_method(const Call& call, Position position);
  std::optional<Text> read_formatter(const Call& call);
  std::optional<Text> read_unseen_formatter(const Call& call);
  std::optional<Text> read_join(const Call& call);
  std::optional<Text> read_name_call(const Call& call);
  std::optional<Text> read_exception_message(const Ref& exception);
  // format_text.cc
  Text apply_pattern(const Text& pattern, const FormatArguments& arguments);
  std::optional<Text> format_by_placeholders(const std::string& pattern, const FormatArguments& arguments);
  // bundle_text.cc
  std::optional<std::string> find_beside(const Frame& frame, const std::string& key) const;
  std::optional<Text> read_bundle_call(const Call& call);
  std::optional<Text> read_keyed_call(const Call& call);
  // scala_text.cc
  std::optional<Text> read_scala_call(const Call& call, Position position);
  std::optional<Text> read_interpolation(const Call& call);

  Tracer& tracer_;
  const Bundles& bundles_;
  bool in_depth_;
  std::vector<Ref> active_;  // the origins being read, to notice a string that is built from itself
  int cycles_ = 0;
};

bool is_builder_class(std::string_view name);
// `type` tells a char or a boolean from an int.
std::optional<Text> text_of_constant(const jvm::Constant& constant, std::string_view type);

}  // namespace logwright::logmap::probing
