#include "suggest/features.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "java/names.h"

namespace logwright::suggest {
namespace {

using java::Node;
using model::feature;

// What a block is the body of: `if`, `else`, `catch` and so on.
model::Key construct_of(Node block) {
  if (block.kind() == "switch_block_statement_group")
    return feature("case", block.first_child().tokens().size() == 1);
  const Node parent = block.parent();
  return feature(parent.kind(), block.role(), parent.role() == "alternative",
                 parent.field("alternative") ? 1 : 0);
}

Node enclosing_block(Node node) {
  do {
    node = node.parent();
  } while (node && !java::one_of(node.kind(), {"block", "constructor_body", "switch_block_statement_group"}));
  return node;
}

model::Key statement_kind(const java::Method& method, Node statement) {
  if (!statement) return feature("none");
  const java::TokenRange range = statement.tokens();
  if (const java::LogCall* log = log_at(method, range.first)) return feature("log", log->message.level);
  const bool is_guard = statement.kind() == "if_statement" &&
                        method.language().reader.guard_level(
                            method.tokens(), java::unparenthesized(statement.field("condition")).tokens());
  if (is_guard) return feature("guard");
  const Node inner = statement.first_child();
  if (statement.kind() == "expression_statement") return feature(inner.kind());
  if (statement.kind() != "return_statement") return feature(statement.kind());
  return feature("return",
                 java::one_of(inner.kind(), {"", "true", "false", "null_literal"}) ? inner.kind() : "value");
}

int logs_within(const java::Method& method, java::TokenRange range) {
  return std::ranges::count_if(method.logs(),
                               [&](const java::LogCall& log) { return range.contains(log.tokens.first); });
}

}  // namespace

int coarse(int64_t count) {
  if (count < 0) return -coarse(-count);
  return count <= 4 ? static_cast<int>(count)
                    : std::min(14, 5 + static_cast<int>(std::log(count / 5.0) / std::log(1.6)));
}

int coarse_likeness(float likeness) { return static_cast<int>(std::sqrt(likeness) * 16); }

bool is_content(const java::Tokens& tokens, uint32_t token) {
  if (tokens.kind(token) != java::TokenKind::kKeyword)
    return tokens.kind(token) != java::TokenKind::kPunctuation;
  return tokens[token] != "final" && (tokens[token] != "this" || !tokens.is(token + 1, '.'));
}

Role role_of(const java::Tokens& tokens, uint32_t token) {
  if (tokens.kind(token) == java::TokenKind::kKeyword) return Role::kKeyword;
  if (tokens.kind(token) == java::TokenKind::kNumber) return Role::kNumber;
  if (!tokens.is_identifier(token)) return Role::kString;
  const std::string_view name = tokens[token];
  if (is_upper(name[0])) return std::ranges::any_of(name, is_lower) ? Role::kType : Role::kConstant;
  if (tokens.is(token + 1, '(')) return Role::kCall;
  return tokens.is(token - 1, '.') && tokens[token - 2] != "this" ? Role::kSelector : Role::kVariable;
}

std::string punctuation_before(const java::Tokens& tokens, uint32_t token) {
  std::string marks;
  for (int count = 0; token > 0 && count < 2 && !is_content(tokens, token - 1); --token) {
    if (tokens.kind(token - 1) != java::TokenKind::kPunctuation ||
        (tokens.is(token - 1, '.') && tokens[token - 2] == "this"))
      continue;
    marks += tokens[token - 1];
    ++count;
  }
  return marks;
}

const java::LogCall* log_at(const java::Method& method, uint32_t token) {
  const auto last_token = [](const java::LogCall& log) { return log.tokens.last; };
  const auto log = std::ranges::upper_bound(method.logs(), token, {}, last_token);
  return log != method.logs().end() && log->tokens.contains(token) ? &*log : nullptr;
}

void add_structure(model::Rows& rows, const Site& site, const java::Slot& slot) {
  const java::Method& method = site.method();
  const std::optional<logging::Level> guard = method.guard_around(slot);
  if (guard) rows.add("guard", *guard, !slot.previous && !slot.next);

  const model::Key construct = construct_of(slot.block);
  const model::Key previous = statement_kind(method, slot.previous);
  const model::Key next = statement_kind(method, slot.next);
  rows.add("in", construct, !slot.previous, !slot.next);
  rows.add("previous", previous);
  rows.add("next", next);
  rows.add("between", previous, next);
  rows.add("in, previous", construct, previous);
  rows.add("in, next", construct, next);
  rows.add("before previous", statement_kind(method, [&] {
             Node before;
             for (Node node = slot.block.first_child(); node && slot.previous && node != slot.previous;
                  node = node.next_sibling())
               before = node;
             return before;
           }()));
  rows.add("after next", statement_kind(method, slot.next.next_sibling()));

  const Outline& outline = site.outline();
  const Outline::Segment& header =
      outline.segments()[outline.segments()[outline.gap_after(slot.token)].header];
  if (header.tokens.first > 0) {
    const java::Tokens& tokens = method.tokens();
    const uint32_t operand = header.tokens.last - 3;  // before `) {`
    rows.add("header calls", header.callee);
    rows.add("header is negated", tokens.is(header.tokens.first + 2, '!'));
    if (tokens.kind(operand) == java::TokenKind::kKeyword)
      rows.add("header tests", tokens[operand - 1], tokens[operand]);
  }

  int depth = 0;
  for (Node block = enclosing_block(slot.block); block; block = enclosing_block(block)) {
    if (++depth <= 2) rows.add("within", depth, construct_of(block));
    if (block.parent().kind() == "catch_clause") rows.add("within catch");
  }
  rows.add("depth", coarse(depth));

  int before = 0;
  int after = 0;
  Node last;
  for (Node node = slot.block.first_child(); node; last = std::exchange(node, node.next_sibling())) {
    ++(node.tokens().first <= slot.token ? before : after);
  }
  rows.add("statements before", coarse(before));
  rows.add("statements after", coarse(after));
  rows.add("block ends with", construct, statement_kind(method, last));

  const int in_block = logs_within(method, slot.block.tokens());
  const Node owner =
      slot.block.parent().kind() == "catch_clause" ? slot.block.parent().parent() : slot.block.parent();
  rows.add("logs in block", construct, std::min(in_block, 2));
  rows.add("logs in sibling blocks", construct, std::min(logs_within(method, owner.tokens()) - in_block, 2));
  rows.add("logs before, after", std::min(logs_within(method, {0, slot.token}), 3),
           std::min(logs_within(method, {slot.token, UINT32_MAX}), 3));
  for (const Context ring : kContexts) rows.add("logs in ring", ring, coarse(site.log_count(ring)) / 2);
  rows.add("member", method.member().kind, method.member().type == "void",
           method.member().modifiers.is_public);
}

}  // namespace logwright::suggest
