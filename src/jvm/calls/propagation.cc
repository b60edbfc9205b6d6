#include "jvm/calls/propagation.h"

#include <algorithm>

#include "base/parallel.h"
#include "jvm/descriptor.h"

namespace logwright::jvm {
namespace {

// A call on a value from outside is left open past this many targets.
constexpr std::size_t kMostTargets = 128;
constexpr std::size_t kMostReceivers = 4096;
// The same, if the value's type is a library's.
constexpr std::size_t kMostLibraryTargets = 8;

}  // namespace

Propagation::Propagation(CallGraph& graph)
    : graph_(graph),
      symbols_(graph.symbols()),
      sets_(graph.types()),
      queued_(graph.size()),
      watching_(graph.size()) {}

// Values from outside come in three steps, since each may give callers to methods that seemed to have none:
// into the methods that no call names, into those that are still not called, and into empty receivers.
void Propagation::run() {
  add_cells();
  for (const FunctionId id : graph_.functions()) {
    if (graph_.body(id).empty()) continue;
    enqueue(id);
    const MethodId method = graph_.method(id);
    if (!method || symbols_.is_named(graph_.program()[method])) continue;
    for (uint32_t index = 0; index < parameter_count(id); ++index) pass(id, index, TypeSets::kAny);
  }
  solve();
  open_uncalled();
  solve();
  empty_means_any_ = true;
  for (const FunctionId id : graph_.bodies_.ids()) {
    const auto unresolved = [](const Call& call) {
      return call.is_virtual && !call.callee && !call.leaves_program;
    };
    if (std::ranges::any_of(graph_.body(id).calls, unresolved)) enqueue(id);
  }
  solve();
  open_uncalled();
  solve();
}

void Propagation::add_cells() {
  const Types& types = graph_.types();
  first_cell_.push_back(static_cast<uint32_t>(symbols_.slot_count()));
  for (const Body& body : graph_.bodies_)
    first_cell_.push_back(first_cell_.back() + 1 + body.parameter_count);

  std::vector<TypeId> declared(first_cell_.back());
  for (std::size_t slot = 0; slot < symbols_.slot_count(); ++slot)
    declared[slot] = symbols_[SlotId(slot)].type;
  parallel_for(graph_.bodies_.size(), [&](std::size_t index) {
    const FunctionId id(index);
    declared[result_cell(id)] = types.of_descriptor(return_type(graph_.descriptor(id)));
    if (graph_.body(id).empty()) return;
    uint32_t cell = parameter_cell(id, 0);
    if (const LambdaId lambda = graph_.lambda(id)) {
      declared[cell++] = symbols_[lambda].type;
    } else if (graph_.has_receiver(id)) {
      declared[cell++] = TypeId(graph_.program()[graph_.method(id)].owner.value);
    }
    for (const std::string_view type : parameter_types(graph_.descriptor(id)))
      declared[cell++] = types.of_descriptor(type);
  });

  // A cell that can hold only one thing needs no tracking, and a field that no code writes is injected.
  std::vector<bool> written(declared.size());
  for (const FunctionId id : graph_.bodies_.ids()) {
    const Body& body = graph_.body(id);
    for (const Op& op : body.ops) {
      if (op.kind == OpKind::kPut) written[op.ref] = true;
    }
    const MethodId method = graph_.method(id);
    const bool is_tracked =
        !body.empty() && !(method && is_language_library(graph_.program().class_of(method).name));
    std::fill(written.begin() + first_cell_[id.value], written.begin() + first_cell_[id.value + 1],
              is_tracked);
  }
  cells_.resize(declared.size());
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    Cell& cell = cells_[index];
    cell.declared = sets_.instances_of(declared[index]);
    if (!written[index] || sets_[cell.declared].size() == 1) cell.set = TypeSets::kAny;
  }
}

void Propagation::watch(uint32_t cell, FunctionId reader) {
  if (cells_[cell].set == TypeSets::kAny) return;
  readers_.push_back({reader, cells_[cell].last_reader});
  cells_[cell].last_reader = static_cast<uint32_t>(readers_.size() - 1);
}

bool Propagation::write(uint32_t cell, TypeSetId set) {
  const TypeSetId united = sets_.unite(cells_[cell].set, set);
  if (united == cells_[cell].set) return false;
  cells_[cell].set = united;
  for (uint32_t at = cells_[cell].last_reader; at != kNoReader; at = readers_[at].previous) {
    enqueue(readers_[at].function);
  }
  return true;
}

void Propagation::pass(FunctionId callee, uint32_t index, TypeSetId set) {
  if (write(parameter_cell(callee, index), set)) enqueue(callee);
}

void Propagation::enqueue(FunctionId id) {
  if (!queued_[id.value]) queue_.push_back(id);
  queued_[id.value] = true;
}

void Propagation::solve() {
  while (!queue_.empty()) {
    const FunctionId id = queue_.front();
    queue_.pop_front();
    queued_[id.value] = false;
    graph_.dispatch(id) != nullptr ? evaluate_dispatch(id) : evaluate(id);
    watching_[id.value] = true;
  }
}

void Propagation::evaluate(FunctionId id) {
  const Body& body = graph_.body(id);
  registers_.assign(body.register_count, TypeSets::kEmpty);
  for (uint32_t index = 0; index < body.parameter_count; ++index)
    registers_[index] = read(parameter_cell(id, index));
  for (bool changed = true; changed; watching_[id.value] = true) {
    changed = false;
    for (const Op& op : body.ops) {
      const TypeSetId set = evaluate_op(id, op);
      if (op.result == kNoRegister) continue;
      const TypeSetId united = sets_.unite(registers_[op.result], set);
      changed = changed || (body.has_loop && united != registers_[op.result]);
      registers_[op.result] = united;
    }
  }
}

TypeSetId Propagation::evaluate_op(FunctionId id, const Op& op) {
  const auto value = [&](Register reg) { return reg == kNoRegister ? TypeSets::kAny : registers_[reg]; };
  switch (op.kind) {
    case OpKind::kConstant:
      return graph_.body(id).constants[op.ref].value == 0 ? TypeSets::kEmpty : TypeSets::kLibrary;
    case OpKind::kAdd:
      // Classes are not followed through a box or an Optional.
      return op.ref == Op::kNoRef                                    ? value(op.a)
             : graph_.body(id).constants[op.ref].value == -kWrapBase ? TypeSets::kAny
                                                                     : TypeSets::kLibrary;
    case OpKind::kUnknown:
    case OpKind::kCatch:
      return sets_.instances_of(TypeId(op.ref));
    case OpKind::kCast:
      return sets_.narrow(value(op.a), TypeId(op.ref));
    case OpKind::kNew:
      return sets_.exactly(TypeId(op.ref));
    case OpKind::kGet:
      if (!watching_[id.value]) watch(op.ref, id);
      return read(op.ref);
    case OpKind::kPut:
      write(op.ref, value(op.b));
      return {};
    case OpKind::kReturn:
      write(result_cell(id), value(op.a));
      return {};
    case OpKind::kCall:
      return evaluate_call(id, graph_.bodies_[id].calls[op.ref]);
    default:
      return TypeSets::kLibrary;
  }
}

TypeSetId Propagation::evaluate_call(FunctionId id, Call& call) {
  if (call.timing == Timing::kFirstUse || call.timing == Timing::kUndecided) return TypeSets::kEmpty;
  const std::span<const Register> arguments = graph_.body(id).arguments(call);
  const auto argument = [&](uint32_t index) {
    return index >= arguments.size() || arguments[index] == kNoRegister ? TypeSets::kAny
                                                                        : registers_[arguments[index]];
  };
  bool is_new = !watching_[id.value];
  if (call.is_virtual) {
    TypeSetId receivers = argument(0);
    if (receivers == TypeSets::kEmpty && !empty_means_any_) return TypeSets::kEmpty;
    if (receivers == TypeSets::kEmpty) receivers = TypeSets::kAny;
    const Resolution found = resolve(receivers, call.method);
    is_new = is_new || found.callee != call.callee;
    call.callee = found.callee;
    call.leaves_program = found.leaves_program;
    call.is_open = found.is_open;
  }
  TypeSetId result =
      call.leaves_program ? sets_.instances_of(symbols_[call.method].result) : TypeSets::kEmpty;
  if (!call.callee) return result;
  for (uint32_t index = 0; index < parameter_count(call.callee); ++index)
    pass(call.callee, index, argument(index));
  if (is_new) watch(result_cell(call.callee), id);
  return sets_.unite(result, read(result_cell(call.callee)));
}

void Propagation::evaluate_dispatch(FunctionId id) {
  for (const auto [target, receiver] : graph_.dispatch(id)->targets) {
    if (!target) continue;
    if (!watching_[id.value]) watch(result_cell(target), id);
    write(result_cell(id), read(result_cell(target)));
    for (uint32_t index = 0; index < std::min(parameter_count(id), parameter_count(target)); ++index) {
      TypeSetId set = read(parameter_cell(id, index));
      if (const MethodId method = graph_.method(target); method && index == 0) {
        set = receiver ? sets_.exactly(receiver)
                       : sets_.narrow(set, TypeId(graph_.program()[method].owner.value));
      }
      pass(target, index, set);
    }
  }
}

Propagation::Resolution Propagation::resolve(TypeSetId receivers, MethodRefId method) {
  if (receivers == TypeSets::kLibrary) return {.leaves_program = true};
  const auto [entry, added] = resolutions_.try_emplace({receivers, method});
  Resolution& result = entry->second;
  if (!added) return result;

  const Types& types = graph_.types();
  const MethodRef& called = symbols_[method];
  const Type& owner = types[called.owner];
  const bool from_outside = receivers == TypeSets::kAny;
  const std::span<const TypeId> classes = from_outside ? owner.instances : sets_[receivers];
  const bool joins_all =
      owner.is_jdk && (owner.single_method.name != called.member.name || owner.name == "java/lang/Iterable" ||
                       owner.name == "java/lang/Comparable");
  const Resolution open{.leaves_program = true, .is_open = !classes.empty()};
  const bool is_common = is_language_library(owner.name);
  if (from_outside && (joins_all || is_common || classes.size() > kMostReceivers)) return result = open;

  std::vector<Dispatch::Target> targets;
  if (from_outside && !owner.loaded) targets.emplace_back();
  for (const TypeId type : classes) {
    if (type && owner.loaded && !types.is_subtype(type, called.owner)) continue;
    const FunctionId function = type ? symbols_.dispatch(type, method) : FunctionId();
    const auto known = std::ranges::find(targets, function, &Dispatch::Target::function);
    if (known != targets.end()) {
      known->receiver = {};
    } else if (type || !owner.loaded) {
      targets.push_back({function, type});
    }
    if (from_outside && targets.size() > (owner.loaded ? kMostTargets : kMostLibraryTargets + 1))
      return result = open;
  }
  std::ranges::sort(targets);
  result.leaves_program = targets.empty() || !targets.back().function;
  if (targets.size() == 1) result.callee = targets.front().function;
  if (targets.size() > 1) result.callee = intern_dispatch(method, std::move(targets));
  return result;
}

FunctionId Propagation::intern_dispatch(MethodRefId method, std::vector<Dispatch::Target> targets) {
  const auto [entry, added] = dispatch_ids_.try_emplace({symbols_[method].selector, targets}, graph_.size());
  if (added) {
    graph_.dispatches_.push_back({method, std::move(targets)});
    cells_.resize(cells_.size() + 2 + parameter_types(symbols_[method].member.descriptor).size());
    first_cell_.push_back(static_cast<uint32_t>(cells_.size()));
    queued_.push_back(false);
    watching_.push_back(false);
    enqueue(entry->second);
  }
  return entry->second;
}

void Propagation::open_uncalled() {
  const Digraph callees =
      graph_.edges([](FunctionId caller, const Call& call) { return call.callee != caller; });
  std::vector<bool> called(graph_.size());
  for (uint32_t caller = 0; caller < callees.size(); ++caller) {
    for (const uint32_t callee : callees[caller]) called[callee] = true;
  }
  for (const FunctionId id : graph_.bodies_.ids()) {
    Body& body = graph_.bodies_[id];
    for (const Op& op : body.ops) {
      if (op.kind != OpKind::kCall) continue;
      Call& call = body.calls[op.ref];
      if (call.timing == Timing::kUndecided && call.callee && !called[call.callee.value]) {
        call.timing = timing_of_handover(graph_, body, op);
      }
    }
    if (called[id.value]) continue;
    for (uint32_t index = 0; index < parameter_count(id); ++index) pass(id, index, TypeSets::kAny);
  }
}

}  // namespace logwright::jvm
