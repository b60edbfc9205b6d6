#include "logmap/flow/evidence.h"

#include <algorithm>

namespace logwright::logmap {
namespace {

using jvm::Op;
using jvm::OpKind;

// The innermost author's catch that every path to `target` goes through.
jvm::TypeId catch_around(const jvm::Body& body, uint32_t target) {
  if (body.all_handlers.empty()) return {};
  std::vector<std::optional<jvm::TypeId>> inside(body.block_count());
  const auto meet = [&](uint32_t block, jvm::TypeId type) {
    if (!inside[block] || !type) inside[block] = type;
  };
  inside[0] = jvm::TypeId();
  for (uint32_t block = 0; block < target; ++block) {
    if (!inside[block]) continue;
    for (const jvm::BodyEdge& edge : body.edges(block)) {
      if (edge.block > block) meet(edge.block, *inside[block]);
    }
    for (const jvm::BodyHandler& handler : body.handlers(block)) {
      if (handler.block > block) meet(handler.block, handler.by_author ? handler.type : *inside[block]);
    }
  }
  return inside[target].value_or(jvm::TypeId());
}

bool always_fails(const FlowGraphs& graphs, const jvm::Body& body, const Op& mark) {
  const jvm::Types& types = graphs.pruning().calls.types();
  const uint32_t start = body.block_of(mark);
  std::vector<bool> fails(body.block_count());
  for (uint32_t block = body.block_count(); block-- > start;) {
    const auto goes_to_failure = [&](const auto& edge) { return fails[edge.block]; };
    bool result = !body.edges(block).empty() && std::ranges::all_of(body.edges(block), goes_to_failure);
    for (const Op& op : body.ops_of(block)) {
      if (block == start && &op < &mark) continue;
      if (op.kind == OpKind::kCall && !graphs.summaries().returns(body.calls[op.ref])) {
        const jvm::FunctionId callee = body.calls[op.ref].callee;
        result = !callee || graphs.summaries()[callee].exits || graphs.pruning()[callee].checks;
        break;
      }
      if (op.kind != OpKind::kThrow) continue;
      const bool again = op.detail == static_cast<uint8_t>(jvm::ThrowKind::kAgain);
      result = std::ranges::all_of(body.handlers(block), [&](const jvm::BodyHandler& handler) {
        return !handler.by_author || fails[handler.block] ||
               (!again && !types.is_caught_by(jvm::TypeId(op.ref), handler.type));
      });
    }
    fails[block] = result;
  }
  return fails[start];
}

}  // namespace

Evidence find_evidence(const FlowGraphs& graphs, StatementId statement) {
  const Pruning& pruning = graphs.pruning();
  std::optional<Evidence> all;
  for (const jvm::Location site : pruning.statements[statement].sites) {
    const jvm::Body& body = pruning.calls.body(jvm::FunctionId(site.method.value));
    const auto mark = std::ranges::find_if(body.ops, [&](const Op& op) {
      return op.kind == OpKind::kMark && op.instruction == site.instruction;
    });
    if (mark == body.ops.end()) continue;
    const jvm::TypeId caught = catch_around(body, body.block_of(*mark));
    const Evidence here{caught ? pruning.calls.types()[caught].name : "", always_fails(graphs, body, *mark)};
    if (!all) all = here;
    if (here.caught.empty()) all->caught = {};
    all->ends_in_throw = all->ends_in_throw && here.ends_in_throw;
  }
  return all.value_or(Evidence());
}

}  // namespace logwright::logmap
