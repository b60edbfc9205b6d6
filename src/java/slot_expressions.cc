#include <absl/strings/ascii.h>

#include <algorithm>

#include "java/names.h"
#include "java/slot_finder.h"

namespace logwright::java {
namespace {

void add_once(std::vector<std::string>& texts, const std::string& text) {
  if (!text.empty() && std::ranges::find(texts, text) == texts.end()) texts.push_back(text);
}

bool is_never_null(Node value) {
  value = unparenthesized(value);
  return one_of(value.kind(), {"object_creation_expression", "array_creation_expression", "array_initializer",
                               "string_literal", "binary_expression", "lambda_expression", "this"}) ||
         one_of(value.field("name").text(), {"requireNonNull", "checkNotNull"});
}

Node assigned_by(Node node) {
  if (node.kind() == "assignment_expression") return node.field("left");
  return node.kind() == "update_expression" ? node.first_child() : Node();
}

}  // namespace

Node unparenthesized(Node expression) {
  while (expression.kind() == "parenthesized_expression") expression = expression.first_child();
  return expression;
}

std::string plain_text(Node expression) {
  std::string text = unparenthesized(expression).text();
  return text.starts_with("this.") ? text.substr(5) : text;
}

std::string SlotFinder::subject(Node expression) {
  expression = unparenthesized(expression);
  // A check of `(x = next())` is about `x`.
  if (expression.kind() == "assignment_expression") return subject(expression.field("left"));
  const uint32_t first = expression.tokens().first;
  const bool is_hidden = tokens_[first] == "this" && lookup(std::string(tokens_[first + 2])) != nullptr;
  return is_hidden ? expression.text() : plain_text(expression);
}

uint32_t SlotFinder::declare(Node name, std::string type, LocalKind kind, bool assigned) {
  const auto index = static_cast<uint32_t>(body_.locals.size());
  const Node declaration =
      name.parent().kind() == "variable_declarator" ? name.parent().parent() : name.parent();
  const std::string modifiers = declaration.child_of_kind("modifiers").text();
  const bool is_throwable = is_throwable_type(type);
  Node extent = name;
  while (extent &&
         !one_of(extent.kind(), {"block", "switch_block", "lambda_expression", "method_declaration",
                                 "class_body", "catch_clause", "for_statement", "enhanced_for_statement"})) {
    extent = extent.parent();
  }
  body_.locals.push_back({.name = name.text(),
                          .type = std::move(type),
                          .kind = kind,
                          .token = name.tokens().first,
                          .last = extent ? extent.tokens().last : UINT32_MAX,
                          .closure = here_.closure,
                          .is_throwable = is_throwable,
                          .is_nullable = modifiers.find("Nullable") != std::string::npos ||
                                         modifiers.find("CheckForNull") != std::string::npos});
  if (!name || name.text() == "_") return index;
  here_.scope.push_back(index);
  here_.facts.forget(name.text());
  if (assigned) here_.facts.assigned.push_back(index);
  return index;
}

Local* SlotFinder::lookup(const std::string& name) {
  const auto found = std::find_if(here_.scope.rbegin(), here_.scope.rend(),
                                  [&](uint32_t local) { return body_.locals[local].name == name; });
  return found == here_.scope.rend() ? nullptr : &body_.locals[*found];
}

void SlotFinder::parameters(Node list, LocalKind kind) {
  if (list.kind() == "identifier") declare(list, "", kind, true);
  for (const Node parameter : list.children()) {
    const std::string type = parameter.field("type").text();
    if (parameter.kind() == "identifier") {
      declare(parameter, "", kind, true);
    } else if (parameter.kind() == "spread_parameter") {
      declare(parameter.child_of_kind("variable_declarator").field("name"), type + "[]", kind, true);
    } else if (parameter.kind() == "formal_parameter") {
      declare(parameter.field("name"), type + (parameter.field("dimensions") ? "[]" : ""), kind, true);
    }
  }
}

void SlotFinder::bind_patterns(Node pattern, Node value) {
  pattern.for_each([&](Node node) {
    if (node.kind() != "type_pattern" && node.kind() != "record_pattern_component") return;
    const std::vector<Node> parts = node.children();
    if (parts.size() < 2) return;
    declare(parts.back(), parts[parts.size() - 2].text(), LocalKind::kPattern, true);
    // A component's value comes out of the record that the pattern names.
    body_.locals.back().values = {value.tokens(), {pattern.tokens().first, parts[0].tokens().first}};
    if (node.kind() == "type_pattern") add_once(here_.facts.non_null, parts.back().text());
  });
}

void SlotFinder::forget_assigned_in(Node node) {
  node.for_each([&](Node part) {
    if (const Node left = assigned_by(part)) here_.facts.forget(plain_text(left));
  });
}

void SlotFinder::dereference(Node object) {
  object = unparenthesized(object);
  if (object.tokens().size() <= 12 &&
      one_of(object.kind(), {"identifier", "field_access", "method_invocation"})) {
    add_once(here_.facts.non_null, subject(object));
  }
}

// Whether a loop's condition could be a constant expression (JLS 15.29) that is true.
bool SlotFinder::is_constant_true(Node node) const {
  if (plain_text(node) == "false") return false;
  for (uint32_t token = node.tokens().first; token < node.tokens().last; ++token) {
    const std::string word(tokens_[token]);
    if (one_of(word, {"null", "this", "instanceof", "=", "++", "--", "["})) return false;
    if (!tokens_.is_identifier(token)) continue;
    const auto is_final_local = [&](uint32_t index) {
      const Local& local = body_.locals[index];
      return local.name == word && local.spare_assignments > 1 && !local.values.empty();
    };
    const bool may_be_constant = absl::ascii_isupper(word[0]) || is_constant_(word) ||
                                 std::ranges::any_of(here_.scope, is_final_local);
    if (tokens_.is(token + 1, '(') || !may_be_constant) return false;
  }
  return true;
}

void SlotFinder::assign(Node left, Node value) {
  const std::string name = plain_text(left);
  Local* local = unparenthesized(left).kind() == "identifier" ? lookup(name) : nullptr;
  Facts& facts = here_.facts;
  const bool is_non_null = is_never_null(value) || std::ranges::count(facts.non_null, subject(value)) > 0;
  if (local != nullptr) {
    // A loop may repeat the assignment.
    Node loop = left;
    while (loop && !is_loop(loop)) loop = loop.parent();
    local->spare_assignments -= loop && loop.tokens().first > local->token ? 2 : 1;
    if (value) local->values.push_back(value.tokens());
    const auto index = static_cast<uint32_t>(local - body_.locals.data());
    if (std::ranges::count(facts.assigned, index) == 0) facts.assigned.push_back(index);
  } else {
    add_once(facts.assigned_fields, name);
    if (lookup(name) != nullptr) return;
  }
  facts.forget(name);
  if (is_non_null) facts.non_null.push_back(name);
  if (unparenthesized(value).kind() == "null_literal") facts.null.push_back(name);
}

void SlotFinder::assignment(Node node) {
  const Node left = assigned_by(node);
  expression(left);
  expression(node.field("right"));
  assign(left, tokens_.is(left.tokens().last, '=') ? node.field("right") : Node());
}

void SlotFinder::expression(Node node) {
  const std::string_view kind = node.kind();
  if (!node.first_child()) return;
  if (assigned_by(node)) {
    assignment(node);
  } else if (kind == "lambda_expression") {
    lambda(node);
  } else if (kind == "class_body") {
    class_body(node, false);
  } else if (kind == "switch_expression") {
    switch_block(node, true);
  } else if (kind == "ternary_expression") {
    const std::size_t scope = here_.scope.size();
    either_branch(node, &SlotFinder::expression);
    here_.scope.resize(scope);
  } else if (kind == "binary_expression" && one_of(tokens_[node.field("left").tokens().last], {"&&", "||"})) {
    const std::size_t scope = here_.scope.size();
    Branches branches = condition(node);
    here_.facts = std::move(branches.when_true);
    here_.facts.join(branches.when_false);
    here_.scope.resize(scope);
  } else {
    for (Node child = node.first_child(); child; child = child.next_sibling()) expression(child);
    dereference(node.field(kind == "array_access" ? "array" : "object"));
    if (kind == "method_invocation" && is_never_null(node))
      dereference(node.field("arguments").first_child());
  }
}

SlotFinder::Branches SlotFinder::condition(Node node) {
  node = unparenthesized(node);
  if (node.kind() == "unary_expression" && tokens_.is(node.tokens().first, '!')) {
    Branches inner = condition(node.field("operand"));
    return {std::move(inner.when_false), std::move(inner.when_true)};
  }
  const Node left = node.field("left");
  const Node right = node.field("right");
  const std::string_view operation = node.kind() == "binary_expression" ? tokens_[left.tokens().last] : "";
  if (operation == "&&" || operation == "||") {
    const bool is_and = operation == "&&";
    const Branches first = condition(left);
    here_.facts = is_and ? first.when_true : first.when_false;
    Branches second = condition(right);
    (is_and ? second.when_false : second.when_true).join(is_and ? first.when_false : first.when_true);
    return second;
  }

  expression(node);
  if (node.kind() == "instanceof_expression") {
    const Facts unmatched = here_.facts;
    add_once(here_.facts.non_null, subject(left));
    bind_patterns(node.field("pattern"), left);
    if (const Node name = node.field("name")) {
      declare(name, right.text(), LocalKind::kPattern, true);
      body_.locals.back().values.push_back(left.tokens());
      add_once(here_.facts.non_null, name.text());
    }
    return {here_.facts, unmatched};
  }
  Branches branches{here_.facts, here_.facts};
  const bool null_is_left = left.kind() == "null_literal";
  if ((operation == "==" || operation == "!=") && (null_is_left || right.kind() == "null_literal")) {
    const std::string checked = subject(null_is_left ? right : left);
    Facts& when_null = operation == "==" ? branches.when_true : branches.when_false;
    when_null.forget(checked);
    when_null.null.push_back(checked);
    add_once((operation == "==" ? branches.when_false : branches.when_true).non_null, checked);
  }
  return branches;
}

}  // namespace logwright::java
