#include "logmap/probing/forwarding.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "base/text.h"
#include "logmap/probing/naming.h"

namespace logwright::logmap::probing {
namespace {

using jvm::Opcode;

constexpr std::size_t kMostWordsInTag = 3;

bool names_a_message(std::string_view name) {
  const std::vector<std::string> words = lower_case_words(name);
  return std::ranges::any_of(words, [](const std::string& word) {
    return word == "msg" || word == "message" || word == "format" || word == "fmt" || word == "text" ||
           word == "template";
  });
}

// A few words that end in a mark, and then the message.
bool looks_tagged(const logging::Template& text) {
  if (text.is_constant() || !lower_case_words(text.texts().back()).empty()) return false;
  std::string tag = text.str();
  tag = tag.substr(0, tag.rfind(logging::kWildcard));
  for (const std::string_view placeholder : {"{}", "%s", "{0}"}) {
    if (tag.ends_with(placeholder)) tag.resize(tag.size() - placeholder.size());
  }
  tag.resize(tag.find_last_not_of(' ') + 1);
  return !tag.empty() && contains(":]-|>)*!", tag.substr(tag.size() - 1)) &&
         lower_case_words(tag).size() <= kMostWordsInTag;
}

// Whether a call does something besides computing a value.
bool has_effect(const jvm::Code& code, std::uint32_t at, const jvm::MemberRef& target) {
  if (is_builder_class(target.owner) || target.name == "<init>" ||
      target.owner.starts_with("kotlin/jvm/internal/"))
    return false;
  if (target.owner.ends_with("/LogRecord") || target.owner.ends_with("/MDC")) return false;
  if (target.name == "requireNonNull" || target.name == "getClass") return false;  // a compiler's null check
  return target.descriptor.ends_with(")V") || code[at + 1].op == Opcode::kPop ||
         code[at + 1].op == Opcode::kPop2 || contains(target.owner, "/atomic/");
}

// Whether each path passes exactly one forward, unless a guard turns it away.
bool forwards_once(const jvm::Code& code, const std::vector<std::uint32_t>& forwards,
                   const std::vector<std::uint32_t>& guards) {
  const jvm::ControlFlow flow(code);
  struct Counts {
    bool may_be_silent = false;
    int most = 0;
  };
  std::vector<Counts> after(flow.blocks().size());
  for (const std::uint32_t index : flow.reverse_postorder()) {
    const jvm::Block& block = flow[index];
    const auto inside = [&](std::uint32_t at) { return at >= block.begin && at < block.end; };
    Counts counts{index == 0};
    for (const jvm::Block::List* sources : {&block.predecessors, &block.throwers}) {
      for (const std::uint32_t from : *sources) {
        if (flow.is_back_edge(from, index)) return false;
        counts = {counts.may_be_silent || after[from].may_be_silent, std::max(counts.most, after[from].most)};
      }
    }
    const auto here = static_cast<int>(std::ranges::count_if(forwards, inside));
    after[index] = {counts.may_be_silent && here == 0 && std::ranges::none_of(guards, inside),
                    counts.most + here};
    if (after[index].most > 1 || (after[index].may_be_silent && jvm::is_return(code[block.last()].op)))
      return false;
  }
  return true;
}

}  // namespace

bool has_logger_name(const ProbeContext& context, jvm::MethodId method) {
  const std::string name(context.program[method].name);
  return name == "log" || context.catalog.level_named(absl::AsciiStrToUpper(name));
}

std::optional<Forward> as_forward(const ProbeContext& context, Tracer& tracer, jvm::Location location,
                                  const Text& text) {
  const jvm::Method& method = tracer.program()[location.method];
  Forward forward{.location = location};
  bool takes_text = false;
  bool takes_arguments = false;
  std::uint32_t slot = method.access.is_static() ? 0 : 1;
  const jvm::ParameterTypes types = jvm::parameter_types(method.descriptor);
  // `error(Throwable)` makes a message of its exception.
  const bool takes_only_exception =
      std::ranges::none_of(types, is_text_type) && has_logger_name(context, location.method);
  for (const std::string_view type : types) {
    const bool may_be_message = is_text_type(type) || type.starts_with('[') || takes_only_exception;
    if (slot < 64 && (text.holes() >> slot & 1U) != 0 && may_be_message) {
      forward.holes |= std::uint64_t{1} << slot;
      forward.several |= takes_text;
      takes_arguments |= type.starts_with('[');
      takes_text |= !type.starts_with('[');
      const jvm::LocalVariable* local = tracer.code(location.method).local(slot, 0);
      forward.named |= is_supplier_type(type) || (local != nullptr && names_a_message(local->name));
    }
    slot += jvm::slots_of(type);
  }
  // A parameter that is the whole message needs no name to show it, and may have none.
  forward.named |= text.alternatives().size() == 1 && text.alternatives()[0].str() == logging::kWildcard;
  forward.own_words = text.has_any_words() && !takes_arguments;
  forward.tagged =
      forward.own_words && std::ranges::all_of(text.alternatives(), [](const logging::Template& one) {
        return !one.has_words() || looks_tagged(one);
      });
  if (!takes_text || (forward.own_words && !forward.named && !forward.tagged)) return std::nullopt;
  return forward;
}

Behaviour behaviour_of(const ProbeContext& context, jvm::MethodId method, std::span<const Forward> forwards) {
  const jvm::Code code = jvm::decode(context.program, method);
  const jvm::ConstantPool& pool = context.program.pool(method);
  std::vector<std::uint32_t> forwarding;
  for (const Forward& forward : forwards) forwarding.push_back(forward.location.instruction);
  std::vector<std::uint32_t> guards;
  if (!context.program[method].descriptor.ends_with(")V") || context.program[method].is_constructor())
    return {};
  for (std::uint32_t at = 0; at < code.size(); ++at) {
    const Opcode op = code[at].op;
    // Scala throws a MatchError where a match has no case.
    const bool throws =
        op == Opcode::kAthrow && !(at > 0 && jvm::is_call(code[at - 1].op) &&
                                   pool.member(code[at - 1].index()).owner == "scala/MatchError");
    if (op == Opcode::kPutfield || op == Opcode::kPutstatic || throws) return {};
    if (!jvm::is_call(op) || at + 1 == code.size() || std::ranges::find(forwarding, at) != forwarding.end())
      continue;
    const jvm::MemberRef target = pool.member(code[at].index());
    const ApiCall known = context.catalog.classify(target);
    if (known.kind == ApiCall::Kind::kGuard) guards.push_back(at);
    if (known.logs() || (known.kind == ApiCall::Kind::kNone && has_effect(code, at, target))) return {};
  }
  return {true, forwards_once(code, forwarding, guards)};
}

}  // namespace logwright::logmap::probing
