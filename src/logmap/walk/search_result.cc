#include <bit>

#include "logmap/walk/search.h"

namespace logwright::logmap {

uint32_t Search::exception_in_hand(uint32_t index) {
  for (; index != kNone && !failures_.empty(); index = frames_[index].parent) {
    const uint32_t tag = machine_.tag_of(machine_.read(frames_[index].base, {kCaughtRegister}));
    if (tag != kNone) return tag;
  }
  return kNone;
}

// The nearest texts speak first, and one that would leave no message is about another statement.
uint32_t Search::message_of(const Node& node) {
  constexpr uint32_t kAll = UINT32_MAX;
  uint32_t fitting = kAll;
  for (uint32_t index = 0; index < node.cases.count; ++index) {
    const Value value = machine_.read(frame().base, frame().graph->arguments(node)[index]);
    const Case& text = frame().graph->cases(node)[index];
    if (value.cell == 0 && value.offset == text.key && (fitting & text.node) != 0) fitting &= text.node;
  }
  if (fitting == kAll) return kNone;
  for (uint32_t skipped = dice_.below(std::popcount(fitting)); skipped > 0; --skipped) fitting &= fitting - 1;
  return std::countr_zero(fitting);
}

// Bridges and dispatches are no methods, so their callees take their place.
void Search::write_result() {
  Walk& out = *out_;
  out.frames.clear();
  out.exceptions.clear();
  out.cause = state_.cause;
  shown_.assign(frames_.size(), kNone);
  const auto is_method = [&](uint32_t index) {
    return static_cast<bool>(calls_.method(frames_[index].graph->function));
  };
  const auto show = [&](const auto& self, uint32_t index) -> uint32_t {
    if (shown_[index] != kNone) return shown_[index];
    const Frame& own = frames_[index];
    if (!is_method(index)) return self(self, own.parent);
    Walk::Frame shown{calls_.method(own.graph->function)};
    if (own.parent != kNone) {
      const Frame* outermost = &own;
      while (!is_method(outermost->parent)) outermost = &frames_[outermost->parent];
      shown.parent = self(self, outermost->parent);
      shown.call_iteration = outermost->call_iteration;
      if (outermost->call != kNoNode)
        shown.call_line = frames_[outermost->parent].graph->nodes[outermost->call].line;
    }
    out.frames.push_back(shown);
    return shown_[index] = static_cast<uint32_t>(out.frames.size() - 1);
  };
  for (Walk::Event& event : out.events) event.frame = show(show, event.frame);

  for (const auto& [type, index, node, cause] : failures_) {
    const FlowGraph& graph = *frames_[index].graph;
    Walk::Exception exception{
        .type = calls_.types()[type].name, .frame = show(show, index), .line = node->line, .cause = cause};
    const jvm::Body& body = calls_.body(graph.function);
    if (node->kind == NodeKind::kThrow) {
      exception.message = graph.throw_sites[node->ref].message;
    } else if (node->op != Node::kNoRef && body.ops[node->op].kind == jvm::OpKind::kCall) {
      if (const jvm::MethodRefId callee = body.calls[body.ops[node->op].ref].method) {
        exception.callee_class = calls_.symbols()[callee].member.owner;
        exception.callee_name = calls_.symbols()[callee].member.name;
      }
    }
    out.exceptions.push_back(exception);
  }

  // Until now a spawn names a function, which may stand for several methods.
  for (Walk::Spawn& spawn : out.spawns) {
    std::vector<jvm::MethodId> bodies = calls_.methods_behind(jvm::FunctionId(spawn.entry.value));
    std::erase_if(bodies,
                  [&](jvm::MethodId body) { return !graphs_.pruning()[jvm::FunctionId(body.value)].logs; });
    spawn.entry = bodies.empty() ? jvm::MethodId() : bodies[dice_.below(bodies.size())];
    if (spawn.entry) spawn.frame = show(show, spawn.frame);
  }
  std::erase_if(out.spawns, [](const Walk::Spawn& spawn) { return !spawn.entry; });

  for (uint32_t index = state_.frame; index != kNone; index = frames_[index].parent) {
    if (shown_[index] != kNone) out.frames[shown_[index]].exit = Walk::Exit::kRunning;
  }
  for (const uint32_t index : unwound_) {
    if (shown_[index] != kNone) out.frames[shown_[index]].exit = Walk::Exit::kThrow;
  }
}

}  // namespace logwright::logmap
