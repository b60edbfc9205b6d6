#include "logmap/flow/entries.h"

#include <algorithm>
#include <array>

namespace logwright::logmap {
namespace {

using jvm::FunctionId;

bool is_task(std::string_view name, std::string_view descriptor) {
  return (name == "run" && descriptor == "()V") || (name == "call" && descriptor.starts_with("()"));
}

bool is_annotated(const jvm::Program& program, jvm::MethodId id) {
  return !program[id].attributes.find(program.pool(id), "RuntimeVisibleAnnotations").empty();
}

EntryKind kind_of_uncalled(const jvm::CallGraph& calls, jvm::MethodId id) {
  const jvm::Program& program = calls.program();
  const jvm::Method& method = program[id];
  if (method.access.is_private() || is_annotated(program, id)) return EntryKind::kCallback;
  if (method.access.is_static() || method.is_constructor()) return EntryKind::kOutside;
  const jvm::Types& types = calls.types();
  for (const jvm::TypeId super : types[jvm::TypeId(method.owner.value)].supertypes) {
    const jvm::Type& type = types[super];
    if (type.is_jdk && jvm::find_jdk_class(type.name)->find({method.name, method.descriptor})) {
      return is_task(method.name, method.descriptor) ? EntryKind::kThread : EntryKind::kCallback;
    }
    const bool from_library = type.loaded && program[type.loaded].origin == jvm::Origin::kLibrary;
    if (from_library && program.declared_method(type.loaded, method.name, method.descriptor))
      return EntryKind::kCallback;
  }
  return EntryKind::kOutside;
}

}  // namespace

bool is_callable_from_outside(const jvm::Program& program, jvm::MethodId method) {
  const jvm::Method& declared = program[method];
  constexpr std::array<std::string_view, 6> kHooks{"readObject",   "writeObject",      "readResolve",
                                                   "writeReplace", "readObjectNoData", "<init>"};
  return !declared.access.is_private() || is_annotated(program, method) ||
         std::ranges::count(kHooks, declared.name) > 0;
}

void complete_entries(const FlowGraphs& graphs, absl::FunctionRef<bool(jvm::MethodId)> allowed,
                      std::vector<Entry>& entries) {
  const jvm::CallGraph& calls = graphs.pruning().calls;
  std::vector<bool> reached(graphs.size());
  for (const Entry& entry : entries) graphs.callees().mark_from(graphs.of(entry.method).value, reached);
  for (std::size_t index = graphs.size(); index-- > 0;) {
    const FunctionId function = graphs.function_of(GraphId(index));
    const jvm::MethodId method = calls.method(function);
    if (reached[index] || !method || !graphs.pruning()[function].logs || !allowed(method)) continue;
    entries.push_back({method, kind_of_uncalled(calls, method)});
    graphs.callees().mark_from(index, reached);
  }
  std::ranges::stable_sort(entries, {}, &Entry::method);
  entries.erase(std::ranges::unique(entries, {}, &Entry::method).begin(), entries.end());
}

std::vector<Entry> find_entries(const FlowGraphs& graphs) {
  const Pruning& pruning = graphs.pruning();
  const jvm::CallGraph& calls = pruning.calls;
  const jvm::Program& program = calls.program();
  std::vector<Entry> entries;
  const auto add = [&](jvm::MethodId method, EntryKind kind) {
    if (program.is_own(method) && graphs.of(method) && pruning[FunctionId(method.value)].logs)
      entries.push_back({method, kind});
  };
  for (const GraphId id : graphs.ids()) {
    const jvm::MethodId method = calls.method(graphs.function_of(id));
    if (method && is_main(program[method])) add(method, EntryKind::kMain);
    if (method && program[method].is_static_initializer()) add(method, EntryKind::kInitializer);
    for (const Node& node : graphs[id].nodes) {
      if (node.kind != NodeKind::kSpawn) continue;
      for (const jvm::MethodId body : calls.methods_behind(FunctionId(node.ref)))
        add(body, EntryKind::kThread);
    }
  }
  // A lambda that nothing here is seen to call is kept by something that will.
  for (const jvm::LambdaId lambda : calls.symbols().lambdas()) {
    const FunctionId bridge = calls.symbols().bridge(lambda);
    if (!graphs.of(bridge) || !graphs.calls_of(graphs.of(bridge)).empty()) continue;
    const jvm::Lambda& source = calls.symbols()[lambda].source;
    for (const jvm::MethodId body : calls.methods_behind(bridge)) {
      add(body,
          is_task(source.method_name, source.method_descriptor) ? EntryKind::kThread : EntryKind::kCallback);
    }
  }
  const auto callable = [&](jvm::MethodId method) {
    return program.is_own(method) && is_callable_from_outside(program, method);
  };
  complete_entries(graphs, callable, entries);
  return entries;
}

}  // namespace logwright::logmap
