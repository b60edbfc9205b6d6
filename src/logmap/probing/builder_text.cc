// The part of TextReader that reads StringBuilder and its kin. What a builder holds depends on the place, so
// it is found by walking the control flow backwards from the use, through the calls that change the builder.
#include <algorithm>
#include <map>

#include "base/text.h"
#include "logmap/probing/naming.h"
#include "logmap/probing/text_reader.h"

namespace logwright::logmap::probing {
namespace {

using jvm::Opcode;

bool is_chained(const Call& call) {
  return is_builder_class(call.target.owner) && is_builder_class(jvm::class_of_type(call.returns()));
}

bool only_reads(std::string_view method) {
  return method == "toString" || method == "length" || method == "charAt" || method == "isEmpty" ||
         method == "indexOf" || method == "lastIndexOf" || method == "substring" || method == "capacity" ||
         method == "ensureCapacity" || method == "trimToSize" || method == "result" || method == "nonEmpty";
}

}  // namespace

bool is_builder_class(std::string_view name) {
  return name == "java/lang/StringBuilder" || name == "java/lang/StringBuffer" ||
         name == "scala/collection/mutable/StringBuilder";
}

// The contents of one builder of one frame.
class TextReader::BuilderWalk {
 public:
  BuilderWalk(TextReader& reader, const Ref& root)
      : reader_(reader), root_(root), frame_(*root.frame), flow_(frame_.body->flow()) {
    for (std::uint32_t at = 0; at < frame_.code().size(); ++at) {
      const Opcode op = frame_.code()[at].op;
      if ((jvm::is_call(op) || op == Opcode::kInvokedynamic) && frame_.is_live(at) && changes_builder(at))
        changes_.push_back(at);
    }
    if (root.value.kind == jvm::Value::Kind::kResult) made_at_ = root.value.index;
  }

  Text before(std::uint32_t at) { return within(flow_.block_of(at), at); }

  // What a call on a builder makes of its contents.
  static Text apply(TextReader& reader, const Call& call, Text text) {
    const std::string_view method = call.target.name;
    if (method == "<init>") {
      const bool starts = call.types.size() == 1 && call.types[0] != "I";
      return starts ? reader.operand(call.argument(0)) : Text("");
    }
    if ((method == "append" || method == "$plus$plus$eq") && call.types.size() == 1) {
      text.append(call.types[0] == "[C" ? reader.variable(call.argument(0), Incomplete::kObject)
                                        : reader.operand(call.argument(0)));
      return text;
    }
    if (method == "append" || method == "appendCodePoint" || method == "repeat")
      return with_unknown_end(std::move(text), Incomplete::kNo);
    const bool at_start = !call.types.empty() && reader.tracer_.integer(call.argument(0)) == 0;
    if (method == "insert" && call.types.size() == 2 && at_start) {
      Text longer = reader.operand(call.argument(1));
      longer.append(text);
      return longer;
    }
    if (method == "clear" || (method == "setLength" && at_start)) return Text("");
    if (!at_start && (method == "setLength" || method == "deleteCharAt" || method == "delete"))
      return without_separator(std::move(text));
    Text unknown = text.as_variable({"java.lang.String"});
    unknown.mark(Incomplete::kBuilder);
    return unknown;
  }

 private:
  static Text with_unknown_end(Text text, Incomplete lost) {
    text.open_end(lost);
    return text;
  }

  // Code that shortens a builder nearly always drops the separator after the last item of a list.
  static Text without_separator(Text text) {
    text.transform([](const logging::Template& one) {
      return map_texts(one, [](std::string_view part, bool /*first*/, bool last) {
        while (last && !part.empty() && !is_letter(part.back()) && part.back() > 0) part.remove_suffix(1);
        return std::string(part);
      });
    });
    return with_unknown_end(std::move(text), Incomplete::kBuilder);
  }

  bool is_the_builder(const Ref& ref) const {
    const jvm::Values roots = Tracer::roots(ref, is_chained);
    return std::ranges::find(roots, root_.value) != roots.end();
  }

  bool changes_builder(std::uint32_t at) const {
    const jvm::MemberRef target = frame_.pool->member(frame_.code()[at].index());
    if (is_builder_class(target.owner))
      return !only_reads(target.name) && is_the_builder(Call(frame_, at).receiver());
    if (!contains(target.descriptor, "StringBu") && !contains(target.descriptor, "Appendable")) return false;
    // A concatenation only reads it, and so does a lambda that is the supplier of a message.
    if (target.name.starts_with("makeConcat") ||
        (target.owner.empty() && (target.name == "get" || target.descriptor.ends_with("Function0;"))))
      return false;
    return std::ranges::any_of(Call(frame_, at).operands(),
                               [&](const Ref& operand) { return is_the_builder(operand); });
  }

  // A method that is handed the builder adds to it.
  Text hand_over(const Call& call, absl::FunctionRef<Text()> earlier) {
    const Frame* callee = reader_.in_depth_ ? reader_.tracer_.callee(call) : nullptr;
    for (std::uint32_t slot = 0; callee != nullptr && slot < callee->arguments.size(); ++slot) {
      if (!is_the_builder(callee->arguments[slot])) continue;
      BuilderWalk inner(reader_, {callee, jvm::Value::parameter(slot)});
      Text text;
      for (std::uint32_t at = 0; at < callee->code().size(); ++at) {
        if (jvm::is_return(callee->code()[at].op) && callee->is_live(at)) text.unite(inner.before(at));
      }
      if (!text.empty()) return text;
    }
    return with_unknown_end(earlier(), Incomplete::kBuilder);
  }

  // What the builder holds where this frame first has it.
  Text initial() {
    if (const Ref* argument = frame_.binding(root_.value)) return reader_.read_builder(*argument);
    if (root_.op() == Opcode::kNew) return Text("");
    Text text;
    const std::optional<Call> call = Call::of(root_);
    if (const Frame* callee = call ? reader_.tracer_.callee(*call) : nullptr) {
      for (const Ref& result : Tracer::results(*callee)) text.unite(reader_.read_builder(result));
    }
    if (!text.empty()) return text;
    text = reader_.variable(root_, Incomplete::kBuilder);
    text.add_holes(reader_.hole(root_));
    return text;
  }

  // The contents just before instruction `end` of a block.
  Text within(std::uint32_t block, std::uint32_t end) {
    const Tracer::Step step(reader_.tracer_);
    if (!step) return with_unknown_end(Text(""), Incomplete::kBuilder);
    const bool made_here = made_at_ && *made_at_ >= flow_[block].begin && *made_at_ < end;
    const std::uint32_t begin = made_here ? *made_at_ + 1 : flow_[block].begin;
    const auto first = std::ranges::lower_bound(changes_, begin);
    const auto last = std::ranges::lower_bound(changes_, end);
    // Other code may see the builder as it is at a hand-over, so the walk goes on from the last of those.
    auto next = last;
    while (next != first && is_builder_class(Call(frame_, *(next - 1)).target.owner)) --next;
    Text text = next != first
                    ? hand_over(Call(frame_, *(next - 1)), [&] { return within(block, *(next - 1)); })
                : made_here ? initial()
                            : on_entry(block);
    for (; next != last; ++next) text = apply(reader_, Call(frame_, *next), std::move(text));
    return text;
  }

  Text on_entry(std::uint32_t block) {
    if (const auto known = entries_.find(block); known != entries_.end()) return known->second;
    Text text = block == 0 && !made_at_ ? initial() : Text();
    bool repeats = false;
    for (const std::uint32_t from : flow_[block].predecessors) {
      if (frame_.dead.is_dead(from, block)) continue;
      if (flow_.is_back_edge(from, block)) {
        repeats |= loop_changes_builder(block, from);
      } else {
        text.unite(within(from, flow_[from].end));
      }
    }
    for (const std::uint32_t from : flow_[block].throwers) {
      if (frame_.dead.is_dead(from) || flow_.is_back_edge(from, block)) continue;
      Text interrupted = within(from, flow_[from].begin);
      if (has_change(from))
        interrupted = with_unknown_end(interrupted.empty() ? Text("") : interrupted, Incomplete::kBuilder);
      text.unite(interrupted);
    }
    if (repeats) text = with_unknown_end(std::move(text), Incomplete::kBuilder);
    return entries_[block] = text;
  }

  bool has_change(std::uint32_t block) const {
    const auto first = std::ranges::lower_bound(changes_, flow_[block].begin);
    return first != changes_.end() && *first < flow_[block].end;
  }

  bool loop_changes_builder(std::uint32_t head, std::uint32_t latch) const {
    std::vector<bool> inside(flow_.blocks().size());
    std::vector<std::uint32_t> pending{latch};
    inside[head] = true;
    while (!pending.empty()) {
      const std::uint32_t block = pending.back();
      pending.pop_back();
      if (inside[block]) continue;
      if (has_change(block)) return true;
      inside[block] = true;
      pending.insert(pending.end(), flow_[block].predecessors.begin(), flow_[block].predecessors.end());
      pending.insert(pending.end(), flow_[block].throwers.begin(), flow_[block].throwers.end());
    }
    return has_change(head);
  }

  TextReader& reader_;
  Ref root_;
  const Frame& frame_;
  const jvm::ControlFlow& flow_;
  std::optional<std::uint32_t> made_at_;
  std::vector<std::uint32_t> changes_;
  std::map<std::uint32_t, Text> entries_;
};

Text TextReader::read_builder(const Ref& builder) {
  const Tracer::Step step(tracer_);
  if (!step) return variable(builder, Incomplete::kBuilder);

  // What a compiler makes of `+` is one chain of calls on the stack, which needs no walk.
  std::vector<Call> chain;
  Ref link = builder;
  for (std::optional<Call> call; (call = Call::of(link)) && is_chained(*call) && call->has_receiver();
       link = call->receiver()) {
    chain.push_back(*call);
  }
  const std::optional<Call> made = Tracer::constructor(link);
  const auto is_copied = [&](std::uint32_t at) {
    const Opcode op = link.frame->code()[at].op;
    return (jvm::is_shuffle(op) || jvm::is_store(op)) &&
           (link.frame->body->operand(at, 0) == link.value ||
            std::ranges::any_of(chain, [&](const Call& call) {
              return link.frame->body->operand(at, 0) == jvm::Value::result(call.at);
            }));
  };
  bool alone = made.has_value();
  for (std::uint32_t at = made ? made->at : 0; alone && at < builder.at; ++at) alone = !is_copied(at);
  if (alone) {
    Text text = BuilderWalk::apply(*this, *made, {});
    for (auto call = chain.rbegin(); call != chain.rend(); ++call)
      text = BuilderWalk::apply(*this, *call, std::move(text));
    return text;
  }

  Text text;
  for (const jvm::Value root : Tracer::roots(builder, is_chained)) {
    if (builder.with(root).op() != Opcode::kAconstNull)
      text.unite(BuilderWalk(*this, builder.with(root)).before(builder.at));
  }
  return text.empty() ? variable(builder, Incomplete::kBuilder) : text;
}

}  // namespace logwright::logmap::probing
