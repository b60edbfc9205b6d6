// The part of Tracer that looks into the heap: fields, arrays and objects under construction.
#include <algorithm>

#include "logmap/probing/tracer.h"

namespace logwright::logmap::probing {
namespace {

using jvm::MethodId;
using jvm::Opcode;

constexpr std::int64_t kLongestArray = 256;
constexpr int kLongestReceiverChain = 2;

bool writes_field(const jvm::Program& program, const jvm::ConstantPool& pool,
                  const jvm::Instruction& instruction, jvm::FieldId field) {
  if (instruction.op != Opcode::kPutstatic && instruction.op != Opcode::kPutfield) return false;
  const jvm::MemberRef written = pool.member(instruction.index());
  return written.name == program[field].name && program.resolve_field(written) == field;
}

std::string_view outermost_class(std::string_view name) {
  return name.substr(0, name.find('$', name.rfind('/') + 2));
}

bool is_copy_of(const Frame& frame, jvm::Value value, jvm::Value origin) {
  if (value == origin) return true;
  const jvm::Values sources = frame.body->sources(value, frame.dead);
  return std::ranges::find(sources, origin) != sources.end();
}

}  // namespace

// Only a class and those nested with it can write a private field, and their names sort together.
bool Tracer::is_written_later(jvm::FieldId field) {
  const jvm::ClassId owner = program_[field].owner;
  const std::string_view nest = outermost_class(program_[owner].name);
  std::size_t index = owner.value;
  while (index > 0 && program_[jvm::ClassId(index - 1)].name.starts_with(nest)) --index;
  for (; index < program_.classes().size() && program_[jvm::ClassId(index)].name.starts_with(nest); ++index) {
    for (const MethodId method : program_.methods(jvm::ClassId(index))) {
      if (index == owner.value && program_[method].is_static_initializer()) continue;
      for (const jvm::Instruction& instruction : code(method).instructions) {
        if (writes_field(program_, program_.pool(method), instruction, field)) return true;
      }
    }
  }
  return false;
}

void Tracer::add_stores(const Frame& frame, jvm::FieldId field, Refs& out) {
  for (std::uint32_t at = 0; at < frame.code().size(); ++at) {
    if (writes_field(program_, *frame.pool, frame.code()[at], field) && frame.is_live(at)) {
      const std::uint32_t slot = frame.code()[at].op == Opcode::kPutfield ? 1 : 0;
      out.push_back({&frame, frame.body->operand(at, slot), at, program_[field].descriptor});
    }
  }
}

Refs Tracer::stored_values(const Ref& read, bool assume_final) {
  const bool is_static = read.op() == Opcode::kGetstatic;
  const jvm::FieldId id =
      is_static || read.op() == Opcode::kGetfield ? program_.resolve_field(read.member()) : jvm::FieldId();
  if (!id) return {};
  const jvm::Field& field = program_[id];
  const bool keeps_value = assume_final || field.access.is_final() ||
                           (is_static && field.access.is_private() &&
                            field.descriptor == "Ljava/lang/String;" && !is_written_later(id));
  if (!keeps_value) return {};

  Refs values;
  if (!is_static) {
    // Where the object's own construction is in sight, its arguments are known too.
    const Refs objects =
        ++receivers_followed_ <= kLongestReceiverChain ? deep_origins(read.operand(0)) : Refs();
    --receivers_followed_;
    const std::optional<Call> made = objects.size() == 1 ? constructor(objects[0]) : std::nullopt;
    if (const Frame* frame = made ? callee(*made) : nullptr) add_stores(*frame, id, values);
    if (!values.empty()) return values;
  }
  for (const MethodId method : program_.methods(field.owner)) {
    if (is_static ? !program_[method].is_static_initializer() : !program_[method].is_constructor()) continue;
    const Frame* frame = enter(method, {}, read.frame);
    if (frame == nullptr) return {};
    add_stores(*frame, id, values);
  }
  return values;
}

MethodId Tracer::exact_target(const Call& call) {
  const bool is_virtual = call.op == Opcode::kInvokevirtual || call.op == Opcode::kInvokeinterface;
  std::optional<Ref> receiver = is_virtual ? only_origin(call.receiver()) : std::nullopt;
  if (receiver && receiver->op() == Opcode::kGetstatic && targets(call.target).size() != 1) {
    const Refs stored = stored_values(*receiver);
    receiver = stored.size() == 1 ? only_origin(stored[0]) : std::nullopt;
  }
  if (!receiver || receiver->op() != Opcode::kNew) return {};
  const std::string_view made = receiver->frame->pool->class_name(receiver->instruction().index());
  return program_.resolve_method({made, call.target.name, call.target.descriptor});
}

std::optional<Call> Tracer::constructor(const Ref& origin) {
  if (origin.op() != Opcode::kNew) return std::nullopt;
  const Frame& frame = *origin.frame;
  for (std::uint32_t at = origin.value.index + 1; at < frame.code().size(); ++at) {
    if (frame.code()[at].op == Opcode::kInvokespecial &&
        is_copy_of(frame, frame.body->operand(at, 0), origin.value)) {
      return Call(frame, at);
    }
  }
  return std::nullopt;
}

std::optional<Refs> Tracer::elements(const Ref& array) {
  const std::optional<Ref> origin = only_origin(array);
  if (!origin) return std::nullopt;
  if (origin->op() == Opcode::kAconstNull) return Refs();
  if (origin->op() == Opcode::kGetstatic && origin->member().owner == "scala/collection/immutable/Nil$")
    return Refs();
  const std::int64_t length =
      origin->op() == Opcode::kAnewarray ? integer(origin->operand(0)).value_or(-1) : -1;
  if (length < 0 || length > kLongestArray) return std::nullopt;

  const Frame& frame = *origin->frame;
  Refs found(length);
  for (std::uint32_t at = origin->value.index; at < origin->at; ++at) {
    if (frame.code()[at].op != Opcode::kAastore ||
        !is_copy_of(frame, frame.body->operand(at, 0), origin->value))
      continue;
    const std::int64_t index = integer({&frame, frame.body->operand(at, 1), at}).value_or(-1);
    if (index < 0 || index >= length) return std::nullopt;
    // An element that is set twice is unknown.
    found[index] = {&frame, found[index].frame == nullptr ? frame.body->operand(at, 2) : jvm::Value(), at};
  }
  for (Ref& element : found) {
    if (element.frame == nullptr) element = origin->with({});
  }
  return found;
}

jvm::Values Tracer::roots(const Ref& ref, CallTest returns_receiver) {
  jvm::Values seen = ref.frame->body->sources(ref.value, ref.frame->dead);
  jvm::Values found;
  for (std::size_t next = 0; next < seen.size(); ++next) {
    const std::optional<Call> call = Call::of(ref.with(seen[next]));
    if (!call || !call->has_receiver() || !returns_receiver(*call)) {
      found.push_back(seen[next]);
      continue;
    }
    for (const jvm::Value source : ref.frame->body->sources(call->receiver().value, ref.frame->dead)) {
      if (std::ranges::find(seen, source) == seen.end()) seen.push_back(source);
    }
  }
  return found;
}

}  // namespace logwright::logmap::probing
