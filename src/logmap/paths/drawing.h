// Graphs as people see them, in a form that any front end can lay out.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "logmap/walk/guidance.h"

namespace logwright::logmap {

struct Drawing {
  struct Box {
    // In a flow graph: start, log, call, spawn, branch, risk, loop, return, throw or exit.
    // In a call graph: log for a method with statements, call for one that only leads to some.
    std::string_view kind;
    std::string label;
    uint32_t line = 0;
    StatementId statement;
  };
  struct Arrow {
    uint32_t from = 0;
    uint32_t to = 0;
    std::string_view kind;  // flow, exception or repeat; call, spawn or initialize
    std::string label;
  };

  std::string title;
  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
};

// Without the nodes that only work out values, and the exceptions that calls send out of the method.
Drawing draw_flow_graph(const Guidance& guidance, jvm::MethodId method);

// The kept methods that `roots` lead to, and the calls between them.
Drawing draw_call_graph(const FlowMap& map, std::span<const jvm::MethodId> roots);

}  // namespace logwright::logmap
