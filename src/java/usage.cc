#include "java/usage.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "base/text.h"
#include "java/names.h"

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

bool catches_only_general(Node statement) {
  return std::ranges::all_of(statement.children(), [](Node clause) {
    const Node types = clause.child_of_kind("catch_formal_parameter").child_of_kind("catch_type");
    return std::ranges::all_of(types.children(), [](Node type) {
      return one_of(type.text(),
                    {"Exception", "Throwable", "RuntimeException", "IOException", "InterruptedException",
                     "ExecutionException", "TimeoutException", "IllegalArgumentException",
                     "IllegalStateException", "NumberFormatException"});
    });
  });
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
      if (local.name == method.tokens()[node.tokens().first] && local.token < node.tokens().first)
        use.local = &local;
    }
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
    if (says("Null") || says("Empty") || says("Blank") || says("hasText") || says("hasLength"))
      doubt(node.first_child());
  }
}

bool Usage::is_doubted(const std::string& text, bool is_field) const {
  if (doubted_.contains(text)) return true;
  if (!is_field) return false;
  const auto [entry, is_new] = doubted_fields_.try_emplace(text, false);
  const Tokens& tokens = method_.file().tokens();
  for (std::size_t at = 0; is_new && !entry->second; at += 4) {
    at = tokens.text().find("null", at);
    if (at == std::string_view::npos) break;
    const uint32_t token = tokens.at_offset(at);
    const auto is_beside = [&](int side) {
      return tokens[token + 2 * side] == text && one_of(tokens[token + side], {"=", "==", "!="});
    };
    entry->second = tokens.begin(token) == at && !method_.member().tokens.contains(token) &&
                    (is_beside(-1) || is_beside(1));
  }
  return entry->second;
}

bool Usage::can_dereference(const std::string& text, bool is_field, const Slot& slot) const {
  if (std::ranges::count(slot.facts.null, text) > 0) return false;
  if (std::ranges::count(slot.facts.non_null, text) > 0) return true;
  const auto uses = dereferences_.find(text);
  if (uses == dereferences_.end() || is_doubted(text, is_field)) return false;
  return std::ranges::any_of(uses->second,
                             [&](Node use) { return conditional_region(use).tokens().contains(slot.token); });
}

bool Usage::shares_handlers(Node use, const Slot& slot, bool is_plain) {
  if (!is_plain && closure_around(use) != closure_around(slot.block)) return false;
  for (Node node = use; node; node = node.parent()) {
    const Node parent = node.parent();
    const bool is_guarded = parent.kind().starts_with("try_") && one_of(node.role(), {"body", "resources"});
    if (is_guarded && !parent.field("body").tokens().contains(slot.token) &&
        !(is_plain && catches_only_general(parent))) {
      return false;
    }
  }
  return true;
}

}  // namespace logwright::java
