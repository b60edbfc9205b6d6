// The fixpoint behind CallGraph, which sets the callee of each virtual call. A cell holds the type set of
// one field, parameter or result; the locals of a function are worked out anew each time it is evaluated.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <vector>

#include "jvm/calls/call_graph.h"
#include "jvm/calls/type_sets.h"

namespace logwright::jvm {

class Propagation {
 public:
  explicit Propagation(CallGraph& graph);
  void run();

 private:
  static constexpr uint32_t kNoReader = UINT32_MAX;
  struct Cell {
    TypeSetId set = TypeSets::kEmpty;
    TypeSetId declared = TypeSets::kAny;  // what kAny means here
    uint32_t last_reader = kNoReader;
  };
  struct Reader {
    FunctionId function;
    uint32_t previous;
  };
  struct Resolution {
    FunctionId callee;
    bool leaves_program = false;
    bool is_open = false;
  };

  void add_cells();
  uint32_t result_cell(FunctionId id) const { return first_cell_[id.value]; }
  uint32_t parameter_cell(FunctionId id, uint32_t index) const { return first_cell_[id.value] + 1 + index; }
  uint32_t parameter_count(FunctionId id) const {
    return first_cell_[id.value + 1] - first_cell_[id.value] - 1;
  }
  TypeSetId read(uint32_t cell) const {
    return cells_[cell].set == TypeSets::kAny ? cells_[cell].declared : cells_[cell].set;
  }
  void watch(uint32_t cell, FunctionId reader);
  bool write(uint32_t cell, TypeSetId set);
  void pass(FunctionId callee, uint32_t index, TypeSetId set);
  void enqueue(FunctionId id);

  void solve();
  void evaluate(FunctionId id);
  void evaluate_dispatch(FunctionId id);
  TypeSetId evaluate_op(FunctionId id, const Op& op);
  TypeSetId evaluate_call(FunctionId id, Call& call);
  Resolution resolve(TypeSetId receivers, MethodRefId method);
  FunctionId intern_dispatch(MethodRefId method, std::vector<Dispatch::Target> targets);
  void open_uncalled();

  CallGraph& graph_;
  const Symbols& symbols_;
  TypeSets sets_;
  std::vector<Cell> cells_;           // the slots come first
  std::vector<uint32_t> first_cell_;  // of each function
  std::vector<Reader> readers_;
  std::deque<FunctionId> queue_;
  std::vector<bool> queued_;
  std::vector<bool> watching_;  // it has been evaluated, and so is a reader of its cells
  std::vector<TypeSetId> registers_;
  bool empty_means_any_ = false;
  absl::flat_hash_map<std::pair<TypeSetId, MethodRefId>, Resolution> resolutions_;
  absl::flat_hash_map<std::pair<SelectorId, std::vector<Dispatch::Target>>, FunctionId> dispatch_ids_;
};

// When the call before `handover` in the body runs the function that it is handed, or kUndecided.
Timing timing_of_handover(const CallGraph& graph, const Body& body, const Op& handover);

}  // namespace logwright::jvm
