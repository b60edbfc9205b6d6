#include "logmap/probing/text_reader.h"

#include <algorithm>

#include "logmap/probing/catalog.h"
#include "logmap/probing/naming.h"

namespace logwright::logmap::probing {
namespace {

using jvm::Opcode;

constexpr std::size_t kMostOrigins = 32;

bool is_bare_variable(const Text& text) {
  return text.alternatives().size() == 1 && text.is_open() && text.alternatives()[0].variables().size() == 1;
}

}  // namespace

std::optional<Text> text_of_constant(const jvm::Constant& constant, std::string_view type) {
  if (constant.kind == jvm::Constant::Kind::kString) return Text(jvm::to_utf8(constant.text));
  if (constant.kind != jvm::Constant::Kind::kInt && constant.kind != jvm::Constant::Kind::kLong)
    return std::nullopt;
  if (type == "Z") return Text(constant.integer != 0 ? "true" : "false");
  if (type != "C") return Text(std::to_string(constant.integer));
  std::string character;
  jvm::append_code_point(character, static_cast<char16_t>(constant.integer));
  return Text(character);
}

Text TextReader::variable(const Ref& ref, Incomplete why) { return {variable_for(tracer_, ref), why}; }

std::uint64_t TextReader::hole(const Ref& ref) {
  std::uint64_t holes = 0;
  for (const Ref& origin : tracer_.origins(ref)) {
    if (origin.frame == &tracer_.root() && origin.value.kind == jvm::Value::Kind::kParameter &&
        origin.value.slot < 64) {
      holes |= std::uint64_t{1} << origin.value.slot;
    }
  }
  return holes;
}

Text TextReader::read(const Ref& ref, Position position) {
  const Tracer::Step step(tracer_);
  if (!step) return variable(ref, Incomplete::kCall);
  const std::string_view type = static_type(tracer_, ref);
  if (type.size() == 1) return read_primitive(ref, type);

  Text text = read_origins(ref, position);
  if (text.empty()) return variable(ref, Incomplete::kObject);
  const bool adds_nothing =
      position == Position::kOperand &&
      (text.alternatives().size() > 1 ? text.is_open() || (!text.has_any_words() && !text.has_words())
                                      : text.lost() != Incomplete::kNo && !text.has_any_words());
  if (!adds_nothing && !is_bare_variable(text)) return text;

  // The value keeps the name by which the statement knows it. A supplier or a conversion has none.
  logging::Variable own = variable_for(tracer_, ref);
  if (!adds_nothing) {
    const logging::Variable& inner = text.alternatives()[0].variables()[0];
    const bool converts =
        jvm::is_call(ref.op()) && (ref.member().name == "toString" || !inner.format.empty());
    if (own.name.empty() || converts || is_supplier_type(type) || type.ends_with("/MDC;")) own = inner;
  }
  return text.as_variable(std::move(own));
}

Text TextReader::read_origins(const Ref& ref, Position position) {
  const Refs origins = tracer_.origins(ref);
  if (origins.size() > kMostOrigins) return variable(ref, Incomplete::kAlternatives);
  const int cycles_before = cycles_;
  Text text;
  bool may_be_null = false;
  bool grows = false;
  for (const Ref& origin : origins) {
    if (origin.op() == Opcode::kAconstNull) {
      may_be_null = true;
    } else if (std::ranges::any_of(active_, [&](const Ref& active) { return active.is(origin); })) {
      grows = true;
    } else {
      active_.push_back(origin);
      text.unite(read_origin(origin, position));
      active_.pop_back();
    }
  }
  if (grows) {  // as in `text += item`: what it started as, and then anything
    ++cycles_;
    if (text.empty()) text = Text("");
    text.open_end(Incomplete::kBuilder);
  }
  if (cycles_ != cycles_before) text.collapse();
  if (may_be_null && text.empty()) return Text("null");
  // A message that starts as null is nearly always tested before it is logged; an operand often is not.
  if (!may_be_null || position == Position::kMessage) return text;
  if (!in_depth_ || !text.has_any_words()) return text.as_variable(variable_for(tracer_, ref));
  text.unite(Text("null"));
  return text;
}

// A flag or a counter stays a variable even where its value happens to be known.
Text TextReader::read_primitive(const Ref& ref, std::string_view type) {
  std::optional<Ref> value = ref;
  while (const std::optional<Call> call = Call::of(*value)) {
    if (value = passed_through(*call); !value) return variable(ref, Incomplete::kObject);
  }
  const bool varies =
      jvm::is_load(value->op()) && value->frame->body->is_reassigned(value->instruction().index());
  const std::optional<Ref> origin = varies ? std::nullopt : tracer_.only_origin(*value);
  std::optional<Text> text = origin ? text_of_constant(origin->constant(), type) : std::nullopt;
  return text ? *std::move(text) : variable(ref, Incomplete::kObject);
}

Text TextReader::read_all(const Refs& refs, Position position) {
  Text text;
  for (const Ref& ref : refs) {
    if (refs.size() == 1 || ref.op() != Opcode::kAconstNull || position == Position::kOperand)
      text.unite(read(ref, position));
  }
  return text;
}

Text TextReader::read_origin(const Ref& origin, Position position) {
  const Opcode op = origin.op();
  if (std::optional<Text> constant = text_of_constant(origin.constant(), origin.type))
    return *std::move(constant);
  const std::string_view type = static_type(tracer_, origin);
  if (origin.value.kind == jvm::Value::Kind::kParameter && is_text_type(type) &&
      !is_builder_class(jvm::class_of_type(type))) {
    Text text = variable(origin, Incomplete::kParameter);
    text.add_holes(hole(origin));
    return text;
  }
  if (is_builder_class(jvm::class_of_type(type))) return read_builder(origin);
  if (is_supplier_type(origin.type) || is_supplier_type(type)) return read_supplier(origin, position);
  if (op == Opcode::kGetstatic || op == Opcode::kGetfield) return read_field(origin, position);
  if (const std::optional<Call> call = Call::of(origin)) return read_call(*call, position);
  if (const std::optional<Call> made = Tracer::constructor(origin)) {
    if (std::optional<Text> text = read_library_call(*made, position)) return *std::move(text);
  }
  return op == Opcode::kAaload && is_text_type(type) ? variable(origin, Incomplete::kField)
                                                     : read_object(origin);
}

Text TextReader::read_field(const Ref& origin, Position position) {
  const jvm::Program& program = tracer_.program();
  const jvm::MemberRef field = origin.member();
  const jvm::FieldId id = program.resolve_field(field);
  if (id && program[id].access.is_enum()) {
    const std::vector<jvm::ClassId> bodies = program.self_and_subtypes(program[id].owner);
    const auto spells_itself = [&](jvm::ClassId type) {
      return bool(program.declared_method(type, "toString", "()Ljava/lang/String;"));
    };
    if (std::ranges::none_of(bodies, spells_itself)) return Text(jvm::to_utf8(field.name));
  }
  if (!is_text_type(field.descriptor)) return read_object(origin);
  const Refs stored = tracer_.stored_values(origin);
  if (stored.empty() && id && program[id].access.is_final()) {
    if (std::optional<Text> constant = text_of_constant(program.constant_value(id), field.descriptor))
      return *std::move(constant);
  }
  // An array or a builder in a field may have changed since it was stored.
  const bool is_mutable = std::ranges::any_of(stored, [&](const Ref& value) {
    return is_builder_class(jvm::class_of_type(static_type(tracer_, value)));
  });
  Text text = is_mutable ? Text() : read_all(stored, position);
  const bool follows = position == Position::kMessage || in_depth_;
  if (text.constant() || (follows && text.has_any_words())) return text;
  Text opaque = variable(origin, Incomplete::kField);
  opaque.add_holes(text.holes());
  if (in_depth_ && position == Position::kMessage && field.descriptor == "Ljava/lang/String;") {
    // A message that can be set has its default, or any other text.
    const Text initial = read_all(tracer_.stored_values(origin, true), position);
    if (initial.has_any_words() && initial.constant() != "null") opaque.unite(initial);
  }
  return opaque;
}

bool TextReader::passes_text(const Call& call) {
  for (std::size_t index = 0; index < call.types.size(); ++index) {
    if (call.types[index] != "Ljava/lang/String;") continue;
    const Text argument = operand(call.argument(index));
    if (argument.has_any_words() || argument.holes() != 0) return true;
  }
  return false;
}

Text TextReader::read_call(const Call& call, Position position) {
  if (call.op == Opcode::kInvokedynamic) {
    if (call.target.name == "toString") return read_record(call);
    return call.target.name.starts_with("makeConcat") ? read_recipe(call)
                                                      : read_supplier(call.result(), position);
  }
  if (std::optional<Text> text = read_library_call(call, position)) return *std::move(text);
  if (!is_text_type(call.returns())) return read_object(call.result());

  if (position == Position::kOperand && !in_depth_ && !is_scala_closure(call.target.name) &&
      !passes_text(call)) {
    const Frame* frame = tracer_.callee(call);
    const Refs results = frame != nullptr ? Tracer::results(*frame) : Refs();
    const Text text = results.size() == 1 ? read(results[0], position) : Text();
    return text.constant() ? text : variable(call.result(), Incomplete::kCall);
  }
  Text text;
  for (const Frame* frame : tracer_.callees(call)) text.unite(read_all(Tracer::results(*frame), position));
  if (text.has_words()) return text;
  if (std::optional<Text> guessed = read_keyed_call(call)) return *std::move(guessed);
  if (text.has_any_words()) return text;
  if (std::optional<Text> guessed = read_unseen_formatter(call)) return *std::move(guessed);
  if (text.holes() != 0 || (position == Position::kMessage && !text.empty() && !text.is_open())) return text;
  return position == Position::kMessage && text.is_open()
             ? text.as_variable(variable_for(tracer_, call.result()))
             : variable(call.result(), Incomplete::kCall);
}

Text TextReader::read_object(const Ref& origin) {
  const std::string_view type = static_type(tracer_, origin);
  const bool throwable = is_throwable(tracer_.program(), type);
  if (in_depth_ && throwable && origin.op() == Opcode::kNew) {
    if (const std::optional<Text> message = read_exception_message(origin)) {
      Text text(jvm::java_type_name(type) + ": ");
      text.append(*message);
      return text;
    }
  } else if (in_depth_) {
    const jvm::MemberRef to_string{jvm::class_of_type(type), "toString", "()Ljava/lang/String;"};
    const Frame* frame = tracer_.enter(tracer_.only_target(to_string), {&origin, 1}, origin.frame);
    Text text = frame != nullptr ? read_all(Tracer::results(*frame), Position::kMessage) : Text();
    if (text.has_any_words()) return text;
  }
  Text text = variable(origin, throwable ? Incomplete::kException : Incomplete::kObject);
  if (throwable) text.add_holes(hole(origin));
  return text;
}

}  // namespace logwright::logmap::probing
