#include "java/usage.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "base/text.h"
#include "java/names.h"
#include "java/scope.h"

namespace logwright::java {
namespace {

constexpr std::size_t kMaxSteps = 3;

// The nearest enclosing code that runs only under some condition, or the whole member.
Node conditional_region(Node node) {
  for (; node.parent(); node = node.parent()) {
    const std::string_view parent = node.parent().kind();
    const bool is_operand = node.role() == "right" && parent == "binary_expression";
    const bool always_runs = parent.starts_with("try_") || parent == "synchronized_statement";
    if (is_operand || one_of(node.role(), {"consequence", "alternative"}) || parent == "switch_block" ||
        (node.role() == "body" && !always_runs)) {
      break;
    }
  }
  return node;
}

Node closure_around(Node node) {
  while (node && node.kind() != "lambda_expression" && node.kind() != "method_declaration")
    node = node.parent();
  return node;
}

bool catches(Node clause, std::initializer_list<std::string_view> names) {
  return std::ranges::all_of(
      clause.child_of_kind("catch_formal_parameter").child_of_kind("catch_type").children(),
      [&](Node type) { return one_of(type.text(), names); });
}

bool catches_only_unchecked(Node clause) {
  return catches(clause, {"RuntimeException", "IllegalArgumentException", "IllegalStateException",
                          "NumberFormatException", "RejectedExecutionException",
                          "UnsupportedOperationException", "SecurityException"});
}

// Whether a slot is where the code goes when `use` meets null.
bool handles_null_of(Node use, const Slot& slot) {
  for (Node node = slot.block; node; node = node.parent()) {
    if (node.kind() == "catch_clause" && node.parent().tokens().contains(use.tokens().first) &&
        contains(node.child_of_kind("catch_formal_parameter").text(), "NullPointerException")) {
      return true;
    }
  }
  return false;
}

}  // namespace

Chain Chain::parse(std::string_view text) {
  Chain chain;
  for (const std::string_view part : split(text, '.')) {
    const std::string_view name = part.ends_with("()") ? part.substr(0, part.size() - 2) : part;
    const auto is_name_byte = [](char c) {
      return absl::ascii_isalnum(c) || c == '_' || c == '$' || (c & 0x80) != 0;
    };
    if (name.empty() || !std::ranges::all_of(name, is_name_byte) || name == "super") return {};
    if (chain.root.empty())
      chain.root = name == part ? name : "this";
    else if (chain.root == "this" && chain.steps.empty() && name == part)
      chain.root = name;
    else
      chain.steps.emplace_back(part);
    if (chain.steps.empty() && name != part) chain.steps.emplace_back(part);
  }
  return chain.steps.size() <= kMaxSteps ? chain : Chain{};
}

std::string Chain::text(std::size_t count) const {
  count = std::min(count, steps.size());
  std::string joined = root == "this" && count > 0 ? "" : root;
  for (std::size_t index = 0; index < count; ++index) joined += (joined.empty() ? "" : ".") + steps[index];
  return joined;
}

Usage::Usage(const Method& method) : method_(method) {
  for (const Local& local : method.locals()) {
    if (local.is_nullable) doubted_.insert(local.name);
  }
  method.root().for_each([&](Node node) {
    note_doubts(node);
    if (node.kind() == "assignment_expression") assignments_[plain_text(node.field("left"))].push_back(node);
    const std::string_view kind = node.kind();
    if (kind == "enhanced_for_statement") dereferences_[plain_text(node.field("value"))].push_back(node);
    if (kind != "method_invocation" && kind != "field_access") return;
    if (const Node object = node.field("object"); object && object.tokens().size() <= 4 * kMaxSteps) {
      dereferences_[plain_text(object)].push_back(node);
    }
    if (node.tokens().size() > 3 + 4 * kMaxSteps) return;
    ChainUse use{Chain::parse(node.text()), node};
    if (use.chain.steps.empty()) return;
    for (const Local& local : method.locals()) {
      if (local.name == method.tokens()[node.tokens().first] && local.token < node.tokens().first &&
          node.tokens().first < local.last)
        use.local = &local;
    }
    // A call whose result is dropped may have none, and a local class has members of its own.
    const bool may_be_void =
        one_of(node.parent().kind(), {"expression_statement", "lambda_expression", "for_statement"}) &&
        node.role() != "condition";
    const bool is_other_this = use.chain.root == "this" || method.tokens()[node.tokens().first] == "this";
    use.shows_a_value = !may_be_void && !(is_other_this && lies_in_local_class(node));
    chains_.push_back(std::move(use));
  });
}

void Usage::note_doubts(Node node) {
  const Node parent = node.parent();
  const auto doubt = [&](Node expression) {
    expression = unparenthesized(expression);
    doubted_.insert(
        plain_text(expression.kind() == "assignment_expression" ? expression.field("left") : expression));
  };
  const auto is_lookup = [](Node call) {
    const std::string name = call.field("name").text();
    return call.kind() == "method_invocation" &&
           (one_of(name, {"get", "poll", "peek", "remove", "put", "putIfAbsent", "getProperty", "getenv"}) ||
            name.starts_with("find") || name.ends_with("OrNull"));
  };
  if (node.kind() == "null_literal" || (is_lookup(node) && one_of(node.role(), {"value", "right"}))) {
    const Node holder = parent.kind() == "ternary_expression" ? parent.parent() : parent;
    if (holder.kind() == "variable_declarator") doubt(holder.field("name"));
    if (holder.kind() == "assignment_expression") doubt(holder.field("left"));
    if (parent.kind() == "binary_expression" && node.kind() == "null_literal") {
      doubt(parent.field(node.role() == "left" ? "right" : "left"));
    }
  } else if (node.kind() == "instanceof_expression") {
    doubt(node.field("left"));
  } else if (node.kind() == "argument_list") {
    const std::string name = parent.field("name").text();
    const auto says = [&](std::string_view word) { return contains(name, word); };
    Node test = parent.parent();
    while (one_of(test.kind(), {"unary_expression", "binary_expression"})) test = test.parent();
    // `if (!isValid(order))` may be a null check by another name.
    const bool is_vetted =
        test.role() == "condition" && node.children().size() == 1 &&
        (says("Valid") || says("valid") || says("Present") || says("Missing") || says("exists"));
    if (is_vetted || says("Null") || says("Empty") || says("Blank") || says("hasText") || says("hasLength"))
      doubt(node.first_child());
  }
}

Usage::FieldDoubts Usage::doubts_about_field(const std::string& name) const {
  const auto [entry, is_new] = field_doubts_.try_emplace(name);
  FieldDoubts& doubts = entry->second;
  if (!is_new) return doubts;
  const SourceFile& file = method_.file();
  const Tokens& tokens = file.tokens();
  for (std::size_t at = 0; (at = file.text().find("null", at)) != std::string_view::npos; at += 4) {
    const uint32_t token = tokens.at_offset(at);
    if (tokens.begin(token) != at || method_.member().tokens.contains(token)) continue;
    const auto is_beside = [&](int side) {
      return tokens[token + 2 * side] == name && one_of(tokens[token + side], {"=", "==", "!="});
    };
    doubts.may_be_null |= is_beside(-1) || is_beside(1);
    doubts.is_cleared |=
        is_beside(-1) && tokens.is(token - 1, '=') && one_of(tokens[token - 3], {";", "{", "}", ".", ")"});
  }
  for (const Member& field : file.members()) {
    doubts.may_be_null |=
        field.name == name && (field.modifiers.has("Nullable") || field.modifiers.has("CheckForNull"));
  }
  return doubts;
}

bool Usage::is_doubted(const std::string& text, bool is_field) const {
  return doubted_.contains(text) || (is_field && doubts_about_field(text).may_be_null);
}

bool Usage::is_assigned_between(const std::string& text, uint32_t one, uint32_t other) const {
  const auto found = assignments_.find(text.substr(0, text.find('.')));
  const TokenRange between = {std::min(one, other), std::max(one, other)};
  return found != assignments_.end() && std::ranges::any_of(found->second, [&](Node assignment) {
           return between.contains(assignment.tokens().last - 1);
         });
}

// Whether what is known of a field still holds: since the code last named it, no method of this class has
// run.
bool Usage::is_fresh(const std::string& field, const Slot& slot) const {
  const Tokens& tokens = method_.tokens();
  for (uint32_t token = slot.token; token > 0 && tokens[token] != field; --token) {
    const bool is_own_call = tokens.is_identifier(token) && tokens.is(token + 1, '(') &&
                             (!tokens.is(token - 1, '.') || tokens[token - 2] == "this");
    if (is_own_call || tokens[token] == "->") return false;
  }
  return true;
}

bool Usage::can_dereference(const std::string& text, bool is_field, const Slot& slot) const {
  if (std::ranges::count(slot.facts.null, text) > 0) return false;
  if (std::ranges::count(slot.facts.non_null, text) > 0)
    return !is_field || !doubts_about_field(text).is_cleared || is_fresh(text, slot);
  const auto uses = dereferences_.find(text);
  if (uses == dereferences_.end() || is_doubted(text, is_field)) return false;
  return std::ranges::any_of(uses->second, [&](Node use) {
    return conditional_region(use).tokens().contains(slot.token) && !handles_null_of(use, slot) &&
           !is_assigned_between(text, use.tokens().first, slot.token);
  });
}

bool Usage::shares_handlers(Node use, const Slot& slot) const {
  const Node closure = closure_around(use);
  const bool is_in_member = !closure || closure == method_.root();
  if (closure != closure_around(slot.block) && (!is_in_member || method_.member().declares_exceptions))
    return false;
  for (Node node = use; node; node = node.parent()) {
    const Node parent = node.parent();
    if (!parent.kind().starts_with("try_") || !one_of(node.role(), {"body", "resources"})) continue;
    const bool is_shared =
        parent.field("body").tokens().contains(slot.token) && closure == closure_around(slot.block);
    if (!is_shared && !std::ranges::all_of(parent.children(), catches_only_unchecked)) return false;
  }
  return true;
}

}  // namespace logwright::java
