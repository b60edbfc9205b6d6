// The walk behind find_slots. It follows JLS 14.22 (reachability), 16 (definite assignment) and 6.3
// (scope), and errs toward fewer slots and fewer facts. slots.cc walks statements,
// slot_expressions.cc expressions, and slot_closures.cc lambdas and local classes.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "java/slots.h"

namespace logwright::java {

bool is_loop(Node node);

class SlotFinder {
 public:
  SlotFinder(const Tokens& tokens, IsConstant is_constant) : tokens_(tokens), is_constant_(is_constant) {}
  Body find(Node node);

 private:
  // A statement that `break`, `continue` or `yield` can leave or repeat.
  struct Target {
    Node statement;
    bool takes_yield = false;
    Facts on_break{.reachable = false};
    Facts on_continue{.reachable = false};
  };
  struct Branches {
    Facts when_true;
    Facts when_false;
  };

  void member(Node node);
  void statement(Node node);
  void scoped_statement(Node node);
  void statements(Node block, uint32_t opener, Node first);
  // Of an `if` or a `?:`.
  void either_branch(Node node, void (SlotFinder::*walk)(Node));
  void loop(Node node);
  void switch_block(Node node, bool is_expression);
  void try_statement(Node node);
  void jump(Node node);
  void declaration(Node node, LocalKind kind);
  Facts leave_target();

  void expression(Node node);
  Branches condition(Node node);
  void assignment(Node node);
  void assign(Node left, Node value);
  void lambda(Node node);
  void class_body(Node body, bool is_static);
  void parameters(Node list, LocalKind kind);
  void bind_patterns(Node pattern, Node value);
  void forget_assigned_in(Node node);
  void dereference(Node object);
  bool is_constant_true(Node node) const;

  uint32_t declare(Node name, std::string type, LocalKind kind, bool assigned);
  Local* lookup(const std::string& name);
  // What facts call an expression. It keeps `this.` only where a local hides the field.
  std::string subject(Node expression);

  const Tokens& tokens_;
  IsConstant is_constant_;
  Body body_;
  Slot here_;  // the state at the point that the walk has reached
  std::vector<Target> targets_;
};

}  // namespace logwright::java
