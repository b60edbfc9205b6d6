// Turns a function's slice into its flow graph. graph_builder.cc makes the nodes and graph_steps.cc their
// steps; graph_chain.cc links them, with one node for each run of code that is passed over; graph_order.cc
// sorts them and finds the loops; and graph_raises.cc follows the exceptions.
#pragma once

#include <vector>

#include "logmap/flow/flow_graphs.h"
#include "logmap/flow/slice.h"

namespace logwright::logmap {

// Scratch space for one thread.
class GraphBuilder {
 public:
  explicit GraphBuilder(const FlowGraphs& graphs);

  FlowGraph build(jvm::FunctionId function);

 private:
  // Until all blocks have their nodes, an edge to a block is its number with this bit.
  static constexpr NodeIndex kBlockBit = 1U << 30;
  // An edge that leads to whatever node comes next.
  struct OpenEdge {
    NodeIndex from;
    bool is_other = false;
  };

  void build_dispatch(const jvm::Dispatch& dispatch);
  void build_block(uint32_t block);
  void add_op(const jvm::Op& op);
  void add_mark(const jvm::Op& op);
  void add_call(const jvm::Op& op);
  void add_walked_call(const jvm::Op& op, GraphId callee);
  void add_throw(const jvm::Op& op);
  void add_branch(const jvm::Op& op);
  void open_callback_loop(const jvm::Op& op);
  void close_callback_loop();

  // Takes the steps so far, and the open edges. Its `next` is then open, unless the node ends a path.
  NodeIndex add_node(Node node, const jvm::Op* op = nullptr, jvm::Summary effect = {});
  void link_open_edges(NodeIndex target);
  void end_run(uint32_t next);
  void gather(const jvm::Summary& effect, const jvm::Op* op);
  void gather_until_kept(uint32_t block);
  void flush_writes();
  void flush_gathered();
  void add_summarised(const jvm::Summary& effect, const jvm::Op* op);
  NodeIndex node_of_block(uint32_t block);

  void add_value(const jvm::Op& op);
  void add_get(const jvm::Op& op);
  void add_not_null(jvm::Register reg);
  void add_unknown(jvm::Register result, jvm::Range range);
  void add_message_hints(Node& node, const jvm::Op& mark);
  void add_parameters();
  jvm::Register name(jvm::Register reg);
  Operand operand(jvm::Register reg);

  NodeIndex* edge(NodeIndex from, uint32_t index);
  void sort_nodes(NodeIndex entry);
  void describe_loop(NodeIndex end);
  void add_raises();
  void add_raise(NodeIndex index, jvm::Thrown thrown, uint8_t source, std::vector<Raise>& raises);

  const FlowGraphs& graphs_;
  const Pruning& pruning_;
  const jvm::CallGraph& calls_;
  Slice slice_;
  const jvm::Body* body_ = nullptr;
  FlowGraph graph_;
  std::vector<jvm::Summary> effects_;  // of each node
  std::vector<jvm::Register> names_;
  std::vector<NodeIndex> block_nodes_;
  std::vector<uint32_t> passed_;
  std::vector<uint32_t> passed_by_;  // for each block, the last of the passes that came to it
  uint32_t passes_ = 0;

  uint32_t block_ = 0;
  Part handlers_;
  uint32_t first_step_ = 0;
  std::vector<OpenEdge> open_;
  std::vector<jvm::Register> dereferenced_;
  jvm::Summary gathered_;  // of the code that was passed over since the last node
  const jvm::Op* gathered_op_ = nullptr;
  const LogCall* wrapper_call_ = nullptr;
  NodeIndex callback_loop_ = kNoNode;
};

}  // namespace logwright::logmap
