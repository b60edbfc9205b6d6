// The part of CallReader that collects the pieces of an event: from the call's own arguments, and from the
// fluent chain or the LogRecord that leads to it.
#include <algorithm>

#include "logmap/probing/call_reader.h"
#include "logmap/probing/message_logger.h"
#include "logmap/probing/naming.h"

namespace logwright::logmap::probing {
namespace {

using jvm::Opcode;
using logging::Level;

bool is_chain_link(const Call& call) {
  return jvm::class_of_type(call.returns()) == call.target.owner || call.target.owner.ends_with("Api");
}

// The calls on an object between where its frame gets it and its use, in the order of the code.
std::vector<Call> calls_on(const Ref& object, jvm::Value root) {
  const Frame& frame = *object.frame;
  std::vector<Call> calls;
  // A block may set the cause after the message.
  const bool in_block = root.kind != jvm::Value::Kind::kResult && frame.binding(root) == nullptr;
  const std::uint32_t end = in_block ? frame.code().size() : object.at;
  for (std::uint32_t at = root.kind == jvm::Value::Kind::kResult ? root.index + 1 : 0; at < end; ++at) {
    if (!jvm::is_call(frame.code()[at].op) || frame.code()[at].op == Opcode::kInvokestatic ||
        !frame.is_live(at))
      continue;
    const Call call(frame, at);
    const jvm::Values roots = Tracer::roots(call.receiver(), is_chain_link);
    if (std::ranges::find(roots, root) != roots.end()) calls.push_back(call);
  }
  return calls;
}

void add_level(Levels& levels, Level level) {
  if (std::ranges::find(levels, level) == levels.end()) levels.push_back(level);
}

}  // namespace

Levels CallReader::levels_of(const Ref& level, const logging::Api& api) {
  Levels found;
  const auto named = [&](const Ref& origin) -> std::optional<Level> {
    if (origin.op() == Opcode::kGetstatic) return context_.catalog.level_named(origin.member().name);
    const auto constant = api.level_constants.find(std::to_string(origin.constant().integer));
    const bool numbered =
        origin.constant().kind == jvm::Constant::Kind::kInt && constant != api.level_constants.end();
    return numbered ? std::optional(constant->second) : std::nullopt;
  };
  for (const Ref& origin : tracer_.origins(level)) {
    // A constant is known by its name before its initialiser is looked into.
    for (const Ref& source : named(origin) ? Refs{origin} : tracer_.deep_origins(origin)) {
      const std::optional<Level> one = named(source);
      if (!one) return {};
      add_level(found, *one);
    }
  }
  return found;
}

Levels CallReader::levels(const Call& call, const ApiCall& known) {
  if (known.roles.level >= 0) return levels_of(call.argument(known.roles.level), *known.api);
  return known.level ? std::vector{*known.level} : Levels();
}

Levels CallReader::level_argument(const Call& call) {
  for (std::size_t index = 0; index < call.types.size(); ++index) {
    if (!call.types[index].starts_with('L') || is_text_type(call.types[index])) continue;
    if (Levels found = levels_of(call.argument(index), {}); !found.empty()) return found;
  }
  return {};
}

void CallReader::gather_chain(const Ref& builder, const logging::Api& api, Event& event) {
  const Tracer::Step step(tracer_);
  if (!step) return;
  const jvm::Values roots = Tracer::roots(builder, is_chain_link);
  for (const jvm::Value root : roots) {
    // `log.debug(event -> event.log(…))` starts the chain with the call that takes the lambda.
    const bool in_block =
        root.kind == jvm::Value::Kind::kParameter && builder.frame->binding(root) == nullptr;
    const std::optional<Call> start =
        in_block ? tracer_.lambda_consumer(*builder.frame) : Call::of(builder.with(root));
    const ApiCall known = start ? context_.catalog.classify(start->target) : ApiCall();
    if (known.kind == ApiCall::Kind::kStart) {
      for (const Level level : levels(*start, known)) add_level(event.levels, level);
      event.logger = start->receiver();
    } else if (const Ref* argument = builder.frame->binding(root)) {
      gather_chain(*argument, api, event);
    } else if (const Frame* callee = start && !in_block ? tracer_.callee(*start) : nullptr) {
      for (const Ref& result : Tracer::results(*callee)) gather_chain(result, api, event);
    }
  }
  for (const Call& link : roots.empty() ? std::vector<Call>() : calls_on(builder, roots[0])) {
    const std::string_view name = link.target.name;
    if (name == api.fluent.cause) event.throwable = link.argument(0);
    if (name == api.fluent.message) event.message = link.argument(0);
    if (name == api.fluent.argument) event.arguments.known.push_back(link.argument(0));
    if (std::ranges::find(api.fluent.prefixes, name) != api.fluent.prefixes.end())
      event.possible_prefix = "keyValues";
    if (const auto suffix = api.fluent.suffixes.find(name); suffix != api.fluent.suffixes.end())
      event.suffix = suffix->second;
  }
  event.takes_arguments = !event.arguments.known.empty();
}

void CallReader::gather_record(const Ref& record, const logging::Api& api, Event& event) {
  const std::optional<Ref> origin = tracer_.only_origin(record);
  const std::optional<Call> made = origin ? Tracer::constructor(*origin) : std::nullopt;
  if (!made || made->types.size() != 2) return;
  event.levels = levels_of(made->argument(0), api);
  event.message = made->argument(1);
  for (const Call& setter : calls_on(*origin, origin->value)) {
    if (setter.target.name == "setThrown") event.throwable = setter.argument(0);
    if (setter.target.name == "setResourceBundle") event.bundle = setter.argument(0);
    if (setter.target.name == "setParameters") {
      event.arguments = texts_.arguments_from(setter, 0);
      event.takes_arguments = true;
    }
  }
}

CallReader::Event CallReader::gather(const Call& call, const ApiCall& known) {
  const Roles& roles = known.roles;
  Event event{.levels = levels(call, known)};
  if (known.kind == ApiCall::Kind::kEmit) {
    gather_chain(call.receiver(), *known.api, event);
  } else if (call.has_receiver() || roles.logger >= 0) {
    event.logger = call.has_receiver() ? call.receiver() : call.argument(roles.logger);
  }
  if (known.kind == ApiCall::Kind::kAnnotated) {
    const auto annotated =
        read_annotated_message(context_.program, context_.program.resolve_method(call.target));
    if (annotated) event.levels = {annotated->level};
    if (annotated && annotated->cause >= 0) event.throwable = call.argument(annotated->cause);
  }
  if (roles.message >= 0) event.message = call.argument(roles.message);
  if (roles.throwable >= 0) event.throwable = call.argument(roles.throwable);
  if (roles.bundle >= 0) event.bundle = call.argument(roles.bundle);
  for (const int index : roles.arguments) texts_.add_argument(call.argument(index), event.arguments);
  event.takes_arguments |= !roles.arguments.empty();
  if (event.message && event.message->type.ends_with("/LogRecord;"))
    gather_record(*event.message, *known.api, event);
  return event;
}

}  // namespace logwright::logmap::probing
