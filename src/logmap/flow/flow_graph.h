// A function reduced to what decides its log: statements, calls that lead to them, the branches and
// exceptions that choose among those, and the values that the branches test. The paper's LogEP is a path in
// this graph.
//
// Nodes are in reverse postorder from node 0. The only edges that lead back are the `next` of kLoop nodes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "jvm/calls/summaries.h"
#include "logmap/statement.h"

namespace logwright::logmap {

using GraphId = Id<struct GraphTag>;
using NodeIndex = uint32_t;
inline constexpr NodeIndex kNoNode = UINT32_MAX;

// Every activation has these registers.
inline constexpr jvm::Register kZeroRegister = 0;
inline constexpr jvm::Register kCaughtRegister = 1;  // the exception that it caught last
inline constexpr jvm::Register kRoundsRegister = 2;  // how often it has gone round a loop
inline constexpr jvm::Register kHurryRegister = 3;   // 1 once a loop has run long enough
inline constexpr jvm::Register kFixedRegisters = 4;

// A register plus a constant. With kNoRegister it is unknown.
struct Operand {
  jvm::Register reg = kZeroRegister;
  int64_t offset = 0;
};

enum class StepKind : uint8_t {
  kAssign,   // result = a
  kUnknown,  // result = something in `range`
  kCompute,  // as in jvm::OpKind, and so are the next six
  kEquals,
  kInstanceOf,
  kCast,
  kNew,
  kGet,  // `detail` is a SlotUse; b is the value that the slot starts with
  kPut,
  kClobber,  // the slots of the jvm::SlotMask in a.offset may have changed
  kNotNull,  // a is dereferenced
  kGuard,    // result = whether the level of Statements::calls()[ref] is enabled
};

// Bits.
enum SlotUse : uint8_t { kFinalSlot = 1, kStaticSlot = 2, kSlotStartsKnown = 4 };

// Works out a value. It has no say in where the path goes.
struct Step {
  StepKind kind = StepKind::kAssign;
  uint8_t detail = 0;
  jvm::Register result = jvm::kNoRegister;
  uint32_t ref = 0;
  Operand a;
  Operand b;
  jvm::Range range;
};

enum class NodeKind : uint8_t {
  kPass,      // has only steps
  kLog,       // emits `statement`; `arguments` and `cases` tell which of its messages
  kForward,   // in a wrapper: emits the statement that called it
  kCall,      // goes into `callee`; with a `statement`, that is a wrapper
  kSpawn,     // starts the function `ref` in another thread
  kFirstUse,  // runs the static initialiser `callee`, if nothing has yet
  kRisk,      // code that is not walked, and may throw. If `tests`, it does exactly if a is 0
  kBranch,    // to `other` if a `compare` b, else to `next`
  kChoice,    // to either
  kSwitch,    // to the case whose key is a, else to `next`
  kDispatch,  // to the case whose key is the function that a's class declares, else to `next`
  kLoop,      // the end of a round of FlowGraph::loops[ref]
  kReturn,    // a
  kThrow,     // a new exception
  kRethrow,   // a, which the handler at node `ref` caught
  kExit,      // the process ends, or the thread never goes on
};

// A run of one of the graph's tables.
struct Part {
  uint32_t first = 0;
  uint32_t count = 0;
};

struct Node {
  static constexpr uint32_t kNoRef = UINT32_MAX;

  NodeKind kind = NodeKind::kPass;
  jvm::Compare compare = jvm::Compare::kEqual;
  bool tests = false;
  bool forwards = false;  // a kCall that hands its caller's statement on to another wrapper
  bool counts = false;    // a branch on a counter or an iterator, so its loop ends by itself
  bool rethrows = false;  // a handler that may throw again what it caught
  uint16_t line = 0;
  jvm::Register result = jvm::kNoRegister;
  NodeIndex next = kNoNode;
  NodeIndex other = kNoNode;
  uint32_t ref = kNoRef;  // in a kBranch, the guard that it tests
  uint32_t op = kNoRef;   // in the function's jvm::Body
  GraphId callee;
  StatementId statement;
  Part steps;  // they run first
  Part cases;
  Part arguments;
  Part raises;
  Part handlers;
  Operand a;
  Operand b;
};

struct Case {
  int64_t key = 0;
  NodeIndex node = kNoNode;  // in a kLog, a bit for each message that fits the key
  jvm::TypeId receiver;      // in a kDispatch, what the receiver then is
  bool is_exact = false;
};

struct NodeHandler {
  NodeIndex node = kNoNode;
  jvm::TypeId type;
  bool by_author = false;
};

// One way in which an exception leaves a node.
struct Raise {
  static constexpr uint8_t kNoIndex = UINT8_MAX;

  jvm::Thrown thrown;
  jvm::TypeId as;               // the class to throw so that it arrives
  NodeIndex handler = kNoNode;  // none: it leaves the function
  uint8_t source = kNoIndex;    // in the callee's Summary::throws; none if the node itself throws
  uint8_t sink = kNoIndex;      // in this function's, if it leaves
  bool is_awaited = true;       // false if it is undeclared and no `catch` of this function is for it
  bool is_doubtful = false;     // only code that replaces some of the program's could throw it
};

struct Loop {
  NodeIndex head = kNoNode;
  jvm::Register counter = jvm::kNoRegister;
  bool ends = false;  // by a counter or an iterator; otherwise it may run as long as the thread does
  std::vector<NodeIndex> members;  // sorted
  std::vector<jvm::Register> changed;
  std::vector<jvm::Register> inner_counters;
};

struct Parameter {
  uint8_t index = 0;
  jvm::Register reg = 0;
  jvm::Range range;
};

struct ThrowSite {
  std::string_view message;
  bool wraps = false;  // the exception in hand is its cause
};

struct FlowGraph {
  jvm::FunctionId function;
  uint32_t first_node = 0;  // among the nodes of all graphs
  uint16_t register_count = kFixedRegisters;
  bool spawns = false;  // it has a kSpawn or a kFirstUse
  std::vector<Node> nodes;
  std::vector<Parameter> parameters;  // those that it reads
  std::vector<Loop> loops;
  std::vector<ThrowSite> throw_sites;  // by the `ref` of a kThrow
  std::vector<Step> all_steps;
  std::vector<Case> all_cases;
  std::vector<Operand> all_arguments;
  std::vector<Raise> all_raises;
  std::vector<NodeHandler> all_handlers;

  std::span<const Step> steps(const Node& node) const { return part(all_steps, node.steps); }
  std::span<const Case> cases(const Node& node) const { return part(all_cases, node.cases); }
  std::span<const Operand> arguments(const Node& node) const { return part(all_arguments, node.arguments); }
  std::span<const Raise> raises(const Node& node) const { return part(all_raises, node.raises); }
  std::span<const NodeHandler> handlers(const Node& node) const { return part(all_handlers, node.handlers); }

  // Calls `visit` on each node that can follow without an exception.
  template <typename Visit>
  void for_each_successor(const Node& node, Visit visit) const {
    if (node.next != kNoNode) visit(node.next);
    if (node.other != kNoNode) visit(node.other);
    if (node.kind == NodeKind::kLog) return;
    for (const Case& each : cases(node)) visit(each.node);
  }

 private:
  template <typename T>
  static std::span<const T> part(const std::vector<T>& table, Part run) {
    return {table.data() + run.first, run.count};
  }
};

}  // namespace logwright::logmap
