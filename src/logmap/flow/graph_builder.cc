#include "logmap/flow/graph_builder.h"

#include <algorithm>

#include "jvm/descriptor.h"

namespace logwright::logmap {

using jvm::kNoRegister;
using jvm::Op;
using jvm::OpKind;
using jvm::Timing;

GraphBuilder::GraphBuilder(const FlowGraphs& graphs)
    : graphs_(graphs), pruning_(graphs.pruning()), calls_(pruning_.calls), slice_(pruning_) {}

FlowGraph GraphBuilder::build(jvm::FunctionId function) {
  graph_ = {.function = function};
  body_ = &calls_.body(function);
  effects_.clear();
  handlers_ = {};
  first_step_ = 0;
  NodeIndex entry = 0;
  if (const jvm::Dispatch* dispatch = calls_.dispatch(function)) {
    build_dispatch(*dispatch);
  } else {
    slice_.cut(function);
    names_.assign(body_->register_count, kNoRegister);
    block_nodes_.assign(body_->block_count(), kNoNode);
    passed_by_.assign(body_->block_count(), passes_);
    for (uint32_t block = 0; block < body_->block_count(); ++block) {
      if (slice_.first_kept(block) == block) build_block(block);
    }
    add_parameters();
    entry = node_of_block(0);
  }
  sort_nodes(entry);
  add_raises();
  return graph_;
}

// The targets that a walk does not go into share the last case, unless they are few.
void GraphBuilder::build_dispatch(const jvm::Dispatch& dispatch) {
  constexpr std::size_t kFewTargets = 6;
  const FunctionRole& role = pruning_[graph_.function];
  const jvm::ParameterTypes types = jvm::parameter_types(calls_.descriptor(graph_.function));
  for (uint8_t index = 0; index <= std::min<std::size_t>(types.size(), 31); ++index) {
    const bool needed = index == 0 || (role.parameters_needed >> index & 1U) != 0;
    graph_.all_arguments.push_back({needed ? graph_.register_count++ : kNoRegister});
    const jvm::Range range = index == 0 ? jvm::kNotNull : range_of(calls_.types(), types[index - 1]);
    if (needed) graph_.parameters.push_back({index, graph_.all_arguments.back().reg, range});
  }
  const jvm::Register result = role.result_needed ? graph_.register_count++ : kNoRegister;
  add_node({.kind = NodeKind::kDispatch, .a = graph_.all_arguments.front()});

  const auto add_case = [&](GraphId callee, const jvm::Summary& effect) {
    const auto first = static_cast<NodeIndex>(graph_.nodes.size());
    if (callee) {
      const Part arguments{0, static_cast<uint32_t>(graph_.all_arguments.size())};
      add_node({.kind = NodeKind::kCall, .result = result, .callee = callee, .arguments = arguments}, nullptr,
               effect);
    } else {
      add_summarised(effect, nullptr);
      if (result != kNoRegister) add_unknown(result, effect.result);
    }
    if (effect.returns) add_node({.kind = NodeKind::kReturn, .a = {result}});
    open_.clear();
    return first;
  };
  std::optional<jvm::Summary> rest;
  for (const auto [function, receiver] : dispatch.targets) {
    const bool walked = function && graphs_.of(function) && pruning_.enters(function, role.result_needed);
    const jvm::Summary& effect =
        function ? pruning_.summaries[function] : pruning_.summaries.of_library(dispatch.method);
    if (!walked && (!function || dispatch.targets.size() > kFewTargets)) {
      join_summary(calls_.types(), rest ? *rest : rest.emplace(), effect);
      continue;
    }
    const jvm::MethodId method = calls_.method(function);
    graph_.all_cases.push_back(
        {.key = function.value,
         .node = add_case(walked ? graphs_.of(function) : GraphId(), effect),
         .receiver = receiver || !method ? receiver : jvm::TypeId(calls_.program()[method].owner.value),
         .is_exact = static_cast<bool>(receiver)});
  }
  const NodeIndex last = rest ? add_case({}, *rest) : kNoNode;
  graph_.nodes[0].next = last;
  graph_.nodes[0].cases = {0, static_cast<uint32_t>(graph_.all_cases.size())};
}

void GraphBuilder::build_block(uint32_t block) {
  block_ = block;
  handlers_ = {static_cast<uint32_t>(graph_.all_handlers.size()), 0};
  for (const jvm::BodyHandler& handler : body_->handlers(block)) {
    if (!slice_.matters(handler)) continue;
    graph_.all_handlers.push_back({handler.block | kBlockBit, handler.type, handler.by_author});
    ++handlers_.count;
  }
  dereferenced_.clear();
  const std::size_t first = graph_.nodes.size();
  const std::span<const Op> ops = slice_.ops(block);
  for (const Op& op : ops) add_op(op);
  close_callback_loop();

  const std::span<const jvm::BodyEdge> edges = slice_.edges(block);
  const bool chosen = ops.back().kind >= OpKind::kBranch && slice_.is_kept(ops.back());
  const bool returns = ops.back().kind == OpKind::kReturn && !chosen;
  if (returns) add_node({.kind = NodeKind::kReturn, .a = {kNoRegister}}, &ops.back());
  if (!chosen && !edges.empty()) {
    // The sides of a branch that is not kept meet again, but may throw or write on the way.
    const auto leads_on = [&](const jvm::BodyEdge& edge) {
      return slice_.first_kept(edge.block) != Slice::kNowhere;
    };
    const auto onward = std::ranges::find_if(edges, leads_on);
    for (const jvm::BodyEdge& edge : edges) gather_until_kept(edge.block);
    const uint32_t next = slice_.first_kept((onward == edges.end() ? edges.front() : *onward).block);
    flush_gathered();
    if (graph_.nodes.size() == first) add_node({});
    end_run(next);
  }
  open_.clear();
  gathered_ = {};
  first_step_ = static_cast<uint32_t>(graph_.all_steps.size());
  block_nodes_[block] = static_cast<NodeIndex>(first);
}

void GraphBuilder::add_op(const Op& op) {
  if (callback_loop_ != kNoNode &&
      body_->ops[graph_.nodes[callback_loop_].op].instruction != op.instruction) {
    close_callback_loop();
  }
  if (op.kind == OpKind::kCall) return add_call(op);
  if (!slice_.is_kept(op)) {
    if (op.kind == OpKind::kRisk && op.a != kNoRegister) add_not_null(op.a);
    if (op.kind == OpKind::kRisk || op.kind == OpKind::kPut)
      gather(pruning_.summaries.of_op(graph_.function, block_, op), &op);
    return;
  }
  switch (op.kind) {
    case OpKind::kMark:
      return add_mark(op);
    case OpKind::kRisk:
      if (op.a == kNoRegister)
        return add_summarised(pruning_.summaries.of_op(graph_.function, block_, op), &op);
      if (std::ranges::find(dereferenced_, op.a) != dereferenced_.end()) return;
      dereferenced_.push_back(op.a);
      add_node({.kind = NodeKind::kRisk, .tests = true, .a = operand(op.a)}, &op,
               {.throws = {{jvm::TypeId(op.ref), true}}});
      return;
    case OpKind::kBranch:
    case OpKind::kSwitch:
      return add_branch(op);
    case OpKind::kReturn:
      add_node({.kind = NodeKind::kReturn, .a = operand(op.a)}, &op);
      return;
    case OpKind::kThrow:
      return add_throw(op);
    default:
      return add_value(op);
  }
}

void GraphBuilder::add_mark(const Op& op) {
  const LogCall& call = pruning_.statements.calls()[op.ref];
  if (call.kind == LogCall::Kind::kGuard) {
    graph_.all_steps.push_back({.kind = StepKind::kGuard, .result = name(op.result), .ref = op.ref});
    return;
  }
  if (call.kind == LogCall::Kind::kWrapperCall || call.kind == LogCall::Kind::kForwardCall) {
    // The call follows. If the walk cannot go into it, the statement is taken to fire.
    const jvm::FunctionId callee = body_->calls[(&op + 1)->ref].callee;
    if (callee && pruning_[callee].is_kept) {
      wrapper_call_ = &call;
      return;
    }
  }
  Node node{.kind = call.statement ? NodeKind::kLog : NodeKind::kForward, .statement = call.statement};
  add_message_hints(node, op);
  add_node(node, &op);
  if (slice_.is_needed(op.result)) add_unknown(name(op.result), {});
}

void GraphBuilder::add_call(const Op& op) {
  const jvm::Call& call = body_->calls[op.ref];
  const GraphId callee = slice_.enters(op) ? graphs_.of(call.callee) : GraphId();
  if (call.timing == Timing::kDirect) close_callback_loop();
  std::erase(dereferenced_, op.result);
  if (call.timing == Timing::kDirect && call.is_virtual) add_not_null(body_->arguments(call).front());
  if (callee && call.timing == Timing::kFirstUse) {
    add_node({.kind = NodeKind::kFirstUse, .callee = callee}, &op);
    return;
  }
  if (callee && runs_inline(call.timing)) return add_walked_call(op, callee);
  if (callee) add_node({.kind = NodeKind::kSpawn, .ref = call.callee.value}, &op);
  // A filter that logs nothing still stops elements.
  if (call.timing == Timing::kFilter && callback_loop_ == kNoNode) open_callback_loop(op);
  if (call.timing == Timing::kFilter && callback_loop_ != kNoNode)
    add_node({.kind = NodeKind::kChoice, .other = callback_loop_}, &op);

  const jvm::Summary effect = pruning_.summaries.of_op(graph_.function, block_, op);
  if (!slice_.is_kept(op)) return gather(effect, &op);
  add_summarised(effect, &op);
  if (!slice_.is_needed(op.result) || !effect.returns) return;
  const jvm::Range declared =
      range_of(calls_.types(), jvm::return_type(calls_.symbols()[call.method].member.descriptor));
  const jvm::Range both{std::max(declared.low, effect.result.low),
                        std::min(declared.high, effect.result.high)};
  add_unknown(name(op.result), both.low <= both.high ? both : declared);
}

void GraphBuilder::add_walked_call(const Op& op, GraphId callee) {
  const jvm::Call& call = body_->calls[op.ref];
  NodeIndex bypass = kNoNode;
  if (call.timing == Timing::kMaybe) {
    bypass = add_node({.kind = NodeKind::kChoice}, &op);
  } else if (call.timing == Timing::kPresent || call.timing == Timing::kAbsent) {
    const jvm::Compare skip =
        call.timing == Timing::kPresent ? jvm::Compare::kEqual : jvm::Compare::kNotEqual;
    bypass = add_node(
        {.kind = NodeKind::kBranch, .compare = skip, .a = operand(op.a), .b = {.offset = jvm::kWrapBase}},
        &op);
  } else if ((call.timing == Timing::kEach || call.timing == Timing::kFilter) && callback_loop_ == kNoNode) {
    open_callback_loop(op);
  }

  Node node{.kind = NodeKind::kCall, .callee = callee};
  if (const LogCall* wrapper = std::exchange(wrapper_call_, nullptr)) {
    node.statement = wrapper->statement;
    node.forwards = !wrapper->statement;
  }
  if (slice_.is_needed(op.result)) node.result = name(op.result);
  const std::span<const jvm::Register> arguments = body_->arguments(call);
  const auto count =
      std::min<uint32_t>(arguments.size(), std::bit_width(pruning_[call.callee].parameters_needed));
  node.arguments = {static_cast<uint32_t>(graph_.all_arguments.size()), count};
  for (const jvm::Register argument : arguments.first(count))
    graph_.all_arguments.push_back(operand(argument));
  jvm::Summary effect = pruning_.summaries.of_op(graph_.function, block_, op);
  effect.returns = pruning_.summaries[call.callee].returns;
  add_node(node, &op, std::move(effect));

  if (bypass != kNoNode) open_.push_back({bypass, true});
  if (call.timing == Timing::kFilter) add_node({.kind = NodeKind::kChoice, .other = callback_loop_}, &op);
}

// Only if some callback of the same instruction is walked.
void GraphBuilder::open_callback_loop(const Op& op) {
  for (const Op* later = &op; later <= &slice_.ops(block_).back() && later->instruction == op.instruction;
       ++later) {
    if (later->kind != OpKind::kCall || body_->calls[later->ref].timing == Timing::kDirect ||
        !slice_.enters(*later))
      continue;
    add_node({}, &op);  // the steps so far stay out of the loop
    callback_loop_ = add_node({.kind = NodeKind::kChoice, .counts = true}, &op);
    return;
  }
}

void GraphBuilder::close_callback_loop() {
  if (callback_loop_ == kNoNode) return;
  if (first_step_ < graph_.all_steps.size()) add_node({});
  link_open_edges(callback_loop_);
  open_.push_back({std::exchange(callback_loop_, kNoNode), true});
}

void GraphBuilder::add_throw(const Op& op) {
  const auto kind = static_cast<jvm::ThrowKind>(op.detail);
  if (kind == jvm::ThrowKind::kAgain) {
    add_node({.kind = NodeKind::kRethrow, .ref = op.ref | kBlockBit, .a = operand(op.a)}, &op);
    return;
  }
  // The constructor's call comes just before.
  ThrowSite site;
  const Op* before = &op == body_->ops.data() ? &op : &op - 1;
  if (kind == jvm::ThrowKind::kExact && before->kind == OpKind::kCall) {
    for (const jvm::Register argument : body_->arguments(body_->calls[before->ref])) {
      const Op* source = slice_.definition(argument);
      if (source == nullptr) continue;
      site.wraps = site.wraps || source->kind == OpKind::kCatch;
      if (source->kind == OpKind::kConstant && site.message.empty())
        site.message = body_->constants[source->ref].text;
    }
  }
  graph_.throw_sites.push_back(site);
  add_node({.kind = NodeKind::kThrow, .ref = static_cast<uint32_t>(graph_.throw_sites.size() - 1)}, &op,
           {.throws = {{jvm::TypeId(op.ref), kind == jvm::ThrowKind::kExact}}});
}

void GraphBuilder::add_branch(const Op& op) {
  const std::span<const jvm::BodyEdge> edges = slice_.edges(block_);
  Node node{.kind = NodeKind::kSwitch, .next = edges.back().block | kBlockBit, .a = operand(op.a)};
  if (op.kind == OpKind::kSwitch) {
    node.cases = {static_cast<uint32_t>(graph_.all_cases.size()), static_cast<uint32_t>(edges.size() - 1)};
    for (const jvm::BodyEdge& edge : edges.first(edges.size() - 1))
      graph_.all_cases.push_back({edge.key, edge.block | kBlockBit});
  } else {
    node.kind = NodeKind::kBranch;
    node.compare = static_cast<jvm::Compare>(op.detail);
    node.next = edges.front().block | kBlockBit;
    node.other = edges.back().block | kBlockBit;
    node.b = op.b == kNoRegister ? Operand() : operand(op.b);
    const Op* source = slice_.definition(op.a);
    const bool on_call = source != nullptr && source->kind == OpKind::kCall;
    node.counts = on_call ? calls_.symbols()[body_->calls[source->ref].method].member.name.starts_with("has")
                          : node.compare >= jvm::Compare::kLess && slice_.is_counter(op.a);
    if (source != nullptr && source->kind == OpKind::kMark && op.b == kNoRegister &&
        pruning_.statements.calls()[source->ref].kind == LogCall::Kind::kGuard) {
      node.ref = source->ref;
    }
  }
  add_node(node, &op);
}

}  // namespace logwright::logmap
