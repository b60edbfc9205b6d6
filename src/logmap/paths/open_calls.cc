#include "logmap/paths/open_calls.h"

#include <algorithm>

#include "base/text.h"
#include "jvm/descriptor.h"

namespace logwright::logmap {
namespace {

using jvm::FunctionId;

constexpr uint32_t kReflectionHub = 1;
constexpr uint32_t kTaskHub = 2;
constexpr uint32_t kForwardingHub = 3;
constexpr uint32_t kFixedHubs = 4;

bool handles_proxy_calls(const jvm::Method& method) {
  return method.name == "invoke" &&
         method.descriptor.starts_with("(Ljava/lang/Object;Ljava/lang/reflect/Method;");
}

bool implements_interface(const jvm::Program& program, const jvm::Method& method) {
  return std::ranges::any_of(program.supertypes(method.owner), [&](jvm::ClassId super) {
    return program[super].access.is_interface() &&
           program.declared_method(super, method.name, method.descriptor);
  });
}

}  // namespace

OpenCalls::OpenCalls(const FlowMap& map)
    : calls_(map.calls()), hubs_(kFixedHubs), sites_(calls_.size()), leads_anywhere_(calls_.size()) {
  const jvm::Program& program = map.program();
  const Pruning& pruning = map.graphs().pruning();
  hubs_[kTaskHub].repeats = true;
  for (const FunctionId id : calls_.functions()) {
    if (!pruning[id].logs) continue;
    leads_anywhere_[id.value] = true;
    if (const jvm::LambdaId lambda = calls_.lambda(id); lambda && map.graphs().of(id)) {
      const jvm::Lambda& source = calls_.symbols()[lambda].source;
      // One that is called where it is handed over needs no hub.
      if (map.graphs().calls_of(map.graphs().of(id)).empty())
        add_overrider(id, {source.method_name, source.method_descriptor});
    } else if (const jvm::MethodId method_id = calls_.method(id)) {
      const jvm::Method& method = program[method_id];

      if (method.access.is_public() && !method.access.is_static()) add_target(kReflectionHub, id);
      if (method.access.is_static() || method.access.is_private() || method.is_constructor()) continue;
      add_overrider(id, {method.name, method.descriptor});
      if (implements_interface(program, method)) add_target(kForwardingHub, id);
      if (handles_proxy_calls(method)) add_target(kProxyHub, id);
    }
  }
  add_entries(map);

  const Digraph callers = pruning.inline_callees().reversed();
  std::vector<bool> reaches_hub(calls_.size());
  for (const FunctionId id : calls_.functions()) {
    const jvm::Body& body = calls_.body(id);
    for (const jvm::Op& op : body.ops) {
      if (op.kind != jvm::OpKind::kCall) continue;
      const jvm::Call& call = body.calls[op.ref];
      const CallSite site{id, body.block_of(op), body.index_of(op)};
      if (call.callee && call.timing != jvm::Timing::kSpawn) sites_[call.callee].push_back(site);
      for (const uint32_t hub : hubs_called_by(id, call)) {
        hubs_[hub].sites.push_back(site);
        callers.mark_from(id.value, reaches_hub);
      }
    }
  }
  for (const FunctionId id : calls_.functions())
    leads_anywhere_[id.value] = leads_anywhere_[id.value] || reaches_hub[id.value];
}

void OpenCalls::add_target(uint32_t hub, FunctionId function) {
  HubList& hubs = run_by_[function];
  if (std::ranges::find(hubs, hub) != hubs.end()) return;
  hubs.push_back(hub);
  hubs_[hub].targets.push_back(function);
}

void OpenCalls::add_overrider(FunctionId function, Signature signature) {
  const auto [known, added] = by_signature_.try_emplace(signature, hubs_.size());
  if (added) hubs_.emplace_back();
  add_target(known->second, function);
}

// A pool runs any task after any other. A framework, or other code, calls one package's entries in any order.
void OpenCalls::add_entries(const FlowMap& map) {
  const jvm::Program& program = map.program();
  const jvm::TypeId thread = calls_.types().find("java/lang/Thread");
  absl::flat_hash_map<std::string_view, uint32_t> by_package;
  for (const auto [method, kind] : map.entries()) {
    const FunctionId function(method.value);
    if (kind == EntryKind::kThread) {
      const bool is_own_thread = thread && program[method].name == "run" &&
                                 calls_.types().is_subtype(jvm::TypeId(program[method].owner.value), thread);
      if (!is_own_thread) add_target(kTaskHub, function);
    } else if (kind == EntryKind::kCallback || kind == EntryKind::kOutside) {
      const auto [known, added] =
          by_package.try_emplace(jvm::package_of(program.class_of(method).name), hubs_.size());
      if (added) hubs_.push_back({.repeats = true});
      add_target(known->second, function);
    }
  }
}

OpenCalls::HubList OpenCalls::hubs_called_by(FunctionId caller, const jvm::Call& call) const {
  HubList hubs;
  const jvm::MethodId from = calls_.method(caller);
  if (!runs_inline(call.timing) || (from && jvm::is_language_library(calls_.program().class_of(from).name)))
    return hubs;
  const jvm::MethodRef& method = calls_.symbols()[call.method];
  if (method.model == jvm::Model::kReflects) {
    // A proxy's handler passes on the Method that it is given. Other code looks one up.
    hubs.push_back(contains(calls_.descriptor(caller), "Ljava/lang/reflect/Method;") ? kForwardingHub
                                                                                     : kReflectionHub);
  }
  const jvm::Type& owner = calls_.types()[method.owner];
  if (call.timing == jvm::Timing::kDirect && owner.loaded && owner.is_interface &&
      !hubs_[kProxyHub].targets.empty())
    hubs.push_back(kProxyHub);
  // Collections, iterators and Object's methods are called everywhere, and seldom log.
  const bool is_plumbing =
      call.timing == jvm::Timing::kDirect
          ? (owner.is_jdk ? owner.single_method.name.empty() || owner.name == "java/lang/Iterable"
                          : jvm::is_language_library(owner.name) && !contains(owner.name, "Function"))
          : method.member.name == "toString";
  if (call.is_open && !is_plumbing) {
    const auto found = by_signature_.find(Signature(method.member.name, method.member.descriptor));
    if (found != by_signature_.end()) hubs.push_back(found->second);
  }
  return hubs;
}

std::span<const uint32_t> OpenCalls::hubs_that_run(FunctionId function) const {
  const auto found = run_by_.find(function);
  return found == run_by_.end() ? std::span<const uint32_t>() : found->second;
}

}  // namespace logwright::logmap
