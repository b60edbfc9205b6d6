#include "java/slots.h"

#include <algorithm>

#include "java/names.h"
#include "java/slot_finder.h"

namespace logwright::java {
namespace {

bool calls_constructor_later(Node statement) {
  while (statement && statement.kind() != "explicit_constructor_invocation")
    statement = statement.next_sibling();
  return static_cast<bool>(statement);
}

}  // namespace

bool is_loop(Node node) {
  return one_of(node.kind(), {"while_statement", "do_statement", "for_statement", "enhanced_for_statement"});
}

Body find_slots(const Tokens& tokens, Node member, IsConstant is_constant) {
  return SlotFinder(tokens, is_constant).find(member);
}

Body SlotFinder::find(Node node) {
  member(node);
  std::ranges::stable_sort(body_.slots, {}, &Slot::token);
  return std::move(body_);
}

void SlotFinder::member(Node node) {
  const std::size_t scope = here_.scope.size();
  if (node.kind() == "block") {
    statement(node);
  } else if (node.kind() == "static_initializer") {
    statement(node.child_of_kind("block"));
  } else if (one_of(node.kind(), {"field_declaration", "constant_declaration", "enum_constant"})) {
    for (const Node part : node.children())
      expression(part.role() == "declarator" ? part.field("value") : part);
  } else {
    parameters(node.field("parameters"), LocalKind::kParameter);
    statement(node.field("body"));
  }
  here_.scope.resize(scope);
}

void SlotFinder::scoped_statement(Node node) {
  const std::size_t scope = here_.scope.size();
  statement(node);
  here_.scope.resize(scope);
}

void SlotFinder::statements(Node block, uint32_t opener, Node first) {
  const bool has_constructor_call = block.kind() == "constructor_body";
  Node previous;
  for (Node next = first;; previous = std::exchange(next, next.next_sibling())) {
    const uint32_t token = previous ? previous.tokens().last - 1 : opener;
    const bool is_early = has_constructor_call && calls_constructor_later(next);
    const bool is_legal = one_of(tokens_[token], {"{", "}", ";", ":"}) && !previous.has_error() &&
                          previous.kind() != "ERROR" && !is_early;
    if (here_.facts.reachable && is_legal) {
      Slot& slot = body_.slots.emplace_back(here_);
      slot.token = token;
      slot.block = block;
      slot.previous = previous;
      slot.next = next;
    }
    if (!next) return;
    const bool had_no_instance = std::exchange(here_.no_instance, here_.no_instance || is_early);
    statement(next);
    here_.no_instance = had_no_instance;
  }
}

void SlotFinder::statement(Node node) {
  const std::string_view kind = node.kind();
  const std::size_t scope = here_.scope.size();
  if (kind == "block" || kind == "constructor_body") {
    statements(node, node.tokens().first, node.first_child());
    here_.scope.resize(scope);
  } else if (kind == "local_variable_declaration") {
    declaration(node, LocalKind::kVariable);
  } else if (kind == "if_statement") {
    either_branch(node, &SlotFinder::scoped_statement);
  } else if (is_loop(node)) {
    loop(node);
  } else if (kind == "switch_expression") {
    switch_block(node, false);
  } else if (kind == "expression_statement" && node.first_child().kind() == "switch_expression") {
    switch_block(node.first_child(), node.parent().kind() == "switch_rule");
  } else if (kind.starts_with("try_")) {
    try_statement(node);
  } else if (kind == "synchronized_statement") {
    expression(node.first_child());
    statement(node.field("body"));
  } else if (kind == "labeled_statement") {
    targets_.push_back({node});
    scoped_statement(node.first_child().next_sibling());
    here_.facts.join(leave_target());
  } else if (kind == "assert_statement") {
    const Facts before = here_.facts;
    expression(node);
    here_.facts = before;
  } else if (kind.ends_with("_declaration")) {
    class_body(node.field("body"), kind != "class_declaration");
  } else if (one_of(kind, {"break_statement", "continue_statement", "yield_statement", "return_statement",
                           "throw_statement"})) {
    jump(node);
  } else {
    expression(node);
  }
}

void SlotFinder::declaration(Node node, LocalKind kind) {
  const bool is_final = std::ranges::any_of(node.child_of_kind("modifiers").children(),
                                            [](Node modifier) { return modifier.text() == "final"; });
  for (const Node declarator : node.children()) {
    if (declarator.role() != "declarator") continue;
    const Node value = declarator.field("value");
    std::string type = node.field("type").text() + (declarator.field("dimensions") ? "[]" : "");
    if (type == "var") {
      const bool says_type = one_of(value.kind(), {"object_creation_expression", "cast_expression"});
      type = says_type ? value.field("type").text() : value.kind() == "array_creation_expression" ? "[]" : "";
    }
    const bool is_field = kind == LocalKind::kField;
    const uint32_t local = declare(declarator.field("name"), type, kind, false);
    body_.locals[local].spare_assignments = is_final ? INT16_MAX : 1;
    if (is_field && (value || !is_final)) here_.facts.assigned.push_back(local);
    if (is_field || !value) continue;
    expression(value);
    assign(declarator.field("name"), value);
  }
}

void SlotFinder::either_branch(Node node, void (SlotFinder::*walk)(Node)) {
  Branches branches = condition(node.field("condition"));
  here_.facts = std::move(branches.when_true);
  (this->*walk)(node.field("consequence"));
  const Facts after_then = std::exchange(here_.facts, std::move(branches.when_false));
  (this->*walk)(node.field("alternative"));
  here_.facts.join(after_then);
}

Facts SlotFinder::leave_target() {
  Facts facts = std::move(targets_.back().on_break);
  targets_.pop_back();
  return facts;
}

void SlotFinder::loop(Node node) {
  const std::size_t scope = here_.scope.size();
  const Node test = node.field("condition");
  const bool is_for_each = node.kind() == "enhanced_for_statement";
  const bool tests_last = node.kind() == "do_statement";
  for (const Node part : node.children()) {
    if (part.role() != "init") continue;
    part.kind() == "local_variable_declaration" ? declaration(part, LocalKind::kLoop) : expression(part);
  }
  if (is_for_each) {
    expression(node.field("value"));
    dereference(node.field("value"));
  }
  forget_assigned_in(node);

  Facts after = here_.facts;
  const auto run_test = [&] {
    Branches branches = condition(test);
    here_.facts = std::move(branches.when_true);
    after = std::move(branches.when_false);
    after.reachable &= test && !is_constant_true(test);
  };
  if (is_for_each) {
    const std::string type = node.field("type").text();
    const uint32_t local = declare(node.field("name"), type == "var" ? "" : type, LocalKind::kLoop, true);
    body_.locals[local].values.push_back(node.field("value").tokens());
  } else if (!tests_last) {
    run_test();
  }
  targets_.push_back({node});
  scoped_statement(node.field("body"));
  here_.facts.join(targets_.back().on_continue);
  for (const Node part : node.children()) {
    if (part.role() == "update") expression(part);
  }
  if (tests_last) run_test();
  here_.facts = std::move(after);
  here_.facts.join(leave_target());
  here_.scope.resize(scope);
}

void SlotFinder::switch_block(Node node, bool is_expression) {
  const std::size_t scope = here_.scope.size();
  expression(node.field("condition"));
  const Facts on_entry = here_.facts;
  targets_.push_back({node, is_expression});
  here_.facts.reachable = false;
  bool is_exhaustive = is_expression;
  for (const Node arm : node.field("body").children()) {
    here_.facts.join(on_entry);
    const std::size_t arm_scope = here_.scope.size();
    Node label;
    Node first = arm.first_child();
    for (; first.kind() == "switch_label"; first = first.next_sibling()) {
      label = first;
      // A switch over patterns or null covers every value (JLS 14.11.2).
      is_exhaustive |= tokens_[label.tokens().first] == "default" || label.child_of_kind("pattern") ||
                       label.child_of_kind("null_literal");
      bind_patterns(label.child_of_kind("pattern"), node.field("condition"));
      if (const Node guard = label.child_of_kind("guard"))
        here_.facts = condition(guard.first_child()).when_true;
    }
    const std::size_t bound = here_.scope.size();
    if (arm.kind() == "switch_rule") {
      scoped_statement(first);
      std::ranges::find(targets_, node, &Target::statement)->on_break.join(here_.facts);
      here_.facts.reachable = false;
    } else if (label && (first || !arm.next_sibling())) {
      statements(arm, label.tokens().last, first);
    }
    here_.scope.erase(here_.scope.begin() + arm_scope, here_.scope.begin() + bound);
  }
  here_.facts.join(leave_target());
  if (!is_exhaustive || (is_expression && !here_.facts.reachable)) here_.facts.join(on_entry);
  here_.scope.resize(scope);
}

void SlotFinder::try_statement(Node node) {
  const std::size_t scope = here_.scope.size();
  const Facts on_entry = here_.facts;
  const std::vector<Target> targets_on_entry = targets_;
  for (const Node resource : node.field("resources").children()) {
    const Node value = resource.field("value");
    expression(value);
    if (!value) continue;
    declare(resource.field("name"), resource.field("type").text(), LocalKind::kVariable, true);
    body_.locals.back().values.push_back(value.tokens());
  }
  statement(node.field("body"));
  here_.scope.resize(scope);
  Facts after = here_.facts;

  for (const Node clause : node.children()) {
    if (clause.kind() != "catch_clause") continue;
    here_.facts = on_entry;
    forget_assigned_in(node);
    const Node parameter = clause.child_of_kind("catch_formal_parameter");
    declare(parameter.field("name"), parameter.child_of_kind("catch_type").text(), LocalKind::kCaught, true);
    body_.locals.back().is_throwable = true;
    here_.facts.non_null.push_back(body_.locals.back().name);
    statement(clause.field("body"));
    here_.scope.resize(scope);
    after.join(here_.facts);
  }

  const Node final_block = node.child_of_kind("finally_clause").first_child();
  if (final_block) {
    here_.facts = on_entry;
    forget_assigned_in(node);
    statement(final_block);
    // A `finally` that never completes swallows the jumps out of the rest.
    if (!here_.facts.reachable) targets_ = targets_on_entry;
    after.reachable &= here_.facts.reachable;
    after.assigned.insert(after.assigned.end(), here_.facts.assigned.begin(), here_.facts.assigned.end());
  }
  here_.facts = std::move(after);
  forget_assigned_in(final_block);
}

void SlotFinder::jump(Node node) {
  const bool is_continue = node.kind() == "continue_statement";
  const bool is_break = node.kind() == "break_statement";
  const std::string label = is_break || is_continue ? node.first_child().text() : "";
  if (label.empty()) expression(node);

  const auto is_target = [&](const Target& target) {
    const Node statement = target.statement;
    if (!label.empty()) {
      const Node labelled = is_continue ? statement.parent() : statement;
      return labelled.kind() == "labeled_statement" && labelled.first_child().text() == label;
    }
    if (is_loop(statement)) return is_break || is_continue;
    if (statement.kind() != "switch_expression") return false;
    return is_break || (node.kind() == "yield_statement" && target.takes_yield);
  };
  const auto target = std::find_if(targets_.rbegin(), targets_.rend(), is_target);
  if (target != targets_.rend()) (is_continue ? target->on_continue : target->on_break).join(here_.facts);
  here_.facts.reachable = false;
}

}  // namespace logwright::java
