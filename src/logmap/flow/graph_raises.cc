#include <algorithm>

#include "logmap/flow/graph_builder.h"

namespace logwright::logmap {
namespace {

using jvm::Thrown;

// The entry of a function's summary that an escaping exception counts under.
uint8_t index_among(const jvm::Types& types, const jvm::Throws& throws, Thrown thrown) {
  auto found = std::ranges::find(throws, thrown);
  if (found == throws.end()) {
    found = std::ranges::find_if(throws, [&](Thrown other) { return may_be(types, other, thrown.type); });
  }
  return static_cast<uint8_t>(found == throws.end()
                                  ? Raise::kNoIndex
                                  : std::min<std::ptrdiff_t>(found - throws.begin(), Raise::kNoIndex));
}

NodeIndex first_to_catch(const jvm::Types& types, std::span<const NodeHandler> handlers, jvm::TypeId type) {
  const auto found = std::ranges::find_if(
      handlers, [&](const NodeHandler& handler) { return types.is_caught_by(type, handler.type); });
  return found == handlers.end() ? kNoNode : found->node;
}

}  // namespace

void GraphBuilder::add_raise(NodeIndex index, Thrown thrown, uint8_t source, std::vector<Raise>& raises) {
  const jvm::Types& types = calls_.types();
  const std::span<const NodeHandler> handlers = graph_.handlers(graph_.nodes[index]);
  if (thrown.type) {
    const bool escapes = route(types, thrown, handlers, [&](const NodeHandler& handler, Thrown as) {
      if (first_to_catch(types, handlers, as.type) == handler.node)
        raises.push_back({thrown, as.type, handler.node, source});
    });
    if (escapes) raises.push_back({thrown, thrown.type, kNoNode, source});
    return;
  }
  // What is undeclared takes the class that an author's catch names, and may pass a `finally` on its way.
  absl::InlinedVector<NodeHandler, 4> written;
  std::ranges::copy_if(handlers, std::back_inserter(written), &NodeHandler::by_author);
  const bool escapes = route<NodeHandler>(types, thrown, written, [&](const NodeHandler&, Thrown as) {
    const jvm::TypeId type = as.type ? as.type : types.runtime_exception;
    raises.push_back({thrown, type, first_to_catch(types, handlers, type), source});
  });
  if (!escapes) return;
  raises.push_back({.thrown = thrown,
                    .as = types.runtime_exception,
                    .handler = first_to_catch(types, handlers, types.runtime_exception),
                    .source = source,
                    .is_awaited = false});
}

// A `catch` that nothing is seen to reach was still written for something. If its `try` runs code that the
// analysis cannot see, that code is taken to throw it.
void GraphBuilder::add_raises() {
  const jvm::Types& types = calls_.types();
  const jvm::Throws& own = pruning_.summaries[graph_.function].throws;
  std::vector<Raise>& all = graph_.all_raises;
  const auto fill = [&](const std::vector<bool>& starved) {
    all.clear();
    for (NodeIndex index = 0; index < graph_.nodes.size(); ++index) {
      Node& node = graph_.nodes[index];
      jvm::Throws throws = effects_[index].throws;
      if (node.kind == NodeKind::kRethrow && node.ref != kNoNode) {
        graph_.nodes[node.ref].rethrows = true;
        for (const Raise& raise : all) {
          if (raise.handler != node.ref) continue;
          add_thrown(types, throws,
                     raise.thrown.type && raise.as != raise.thrown.type ? Thrown{raise.as} : raise.thrown);
        }
      }
      node.raises.first = static_cast<uint32_t>(all.size());
      for (const Thrown thrown : throws) {
        uint8_t source = Raise::kNoIndex;
        if (node.kind == NodeKind::kCall) {
          source = index_among(types, pruning_.summaries[graphs_.function_of(node.callee)].throws, thrown);
        }
        add_raise(index, thrown, source, all);
      }
      for (const NodeHandler& handler : graph_.handlers(node)) {
        if (starved.empty() || !starved[handler.node] || !handler.by_author || !effects_[index].uses_outside)
          continue;
        const jvm::TypeId type = handler.type == types.throwable ? types.error : handler.type;
        const bool is_common = !types[type].loaded && (types.is_unchecked(type) || type == types.exception);
        all.push_back({.thrown = {type, true},
                       .as = type,
                       .handler = first_to_catch(types, graph_.handlers(node), type),
                       .is_doubtful = !is_common && !effects_[index].uses_unknown});
      }
      node.raises.count = static_cast<uint32_t>(all.size()) - node.raises.first;
    }
  };
  fill({});
  if (!graph_.all_handlers.empty()) {
    std::vector<bool> starved(graph_.nodes.size());
    const auto is_fed = [&](const NodeHandler& handler) {
      return std::ranges::any_of(all, [&](const Raise& raise) { return raise.handler == handler.node; });
    };
    bool any = false;
    for (const NodeHandler& handler : graph_.all_handlers) {
      if (handler.node != kNoNode && handler.by_author && !is_fed(handler))
        any = starved[handler.node] = true;
    }
    if (any) fill(starved);
  }
  for (Raise& raise : all) {
    if (raise.handler == kNoNode) raise.sink = index_among(types, own, raise.thrown);
  }
}

}  // namespace logwright::logmap
