#include "java/syntax.h"

#include <tree_sitter/api.h>

#include <memory>

extern "C" const TSLanguage* tree_sitter_java_orchard();

namespace logwright::java {
namespace {

using Tree = std::unique_ptr<TSTree, decltype(&ts_tree_delete)>;

Tree parse_tree(const std::string& text) {
  thread_local const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser = [] {
    TSParser* made = ts_parser_new();
    ts_parser_set_language(made, tree_sitter_java_orchard());
    return std::unique_ptr<TSParser, decltype(&ts_parser_delete)>(made, ts_parser_delete);
  }();
  return {ts_parser_parse_string(parser.get(), nullptr, text.data(), text.size()), ts_tree_delete};
}

// The member as the parser sees it: inside a class, each token at its own offset, comments blanked, and
// plain letters for the contents of literals and for bytes of any encoding.
std::string parser_input(const Tokens& tokens, std::string_view opening) {
  std::string text = std::string(opening) + std::string(tokens.text().size(), ' ') + '}';
  for (uint32_t index = 0; index < tokens.size(); ++index) {
    const std::string_view token = tokens[index];
    char* to = text.data() + opening.size() + tokens.begin(index);
    const bool quoted =
        tokens.kind(index) == TokenKind::kString || tokens.kind(index) == TokenKind::kCharacter;
    for (std::size_t at = 0; at < token.size(); ++at) {
      const bool inside = quoted && at > 0 && at + 1 < token.size();
      to[at] = inside || static_cast<unsigned char>(token[at]) >= 0x80 ? 'x' : token[at];
    }
  }
  return text;
}

}  // namespace

Syntax::Syntax(const Tokens& tokens, bool is_enum_constant) : tokens_(tokens) {
  const std::string_view opening = is_enum_constant ? "enum T{" : "class T{";
  const Tree tree = parse_tree(parser_input(tokens, opening));
  const auto token_at = [&](uint32_t offset) {
    return tokens.at_offset(offset < opening.size() ? 0 : offset - opening.size());
  };

  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree.get()));
  std::vector<uint32_t> path;  // the entries of the cursor's ancestors
  while (path.size() <= kMaxDepth) {
    const TSNode node = ts_tree_cursor_current_node(&cursor);
    if (ts_node_is_named(node)) {
      const char* role = ts_tree_cursor_current_field_name(&cursor);
      const auto index = static_cast<uint32_t>(entries_.size());
      entries_.push_back({ts_node_type(node),
                          role == nullptr ? "" : role,
                          {token_at(ts_node_start_byte(node)), token_at(ts_node_end_byte(node))},
                          path.empty() ? 0 : path.back(),
                          index + 1,
                          ts_node_has_error(node)});
      if (entries_.back().kind != "string_literal" && ts_tree_cursor_goto_first_child(&cursor)) {
        path.push_back(index);
        continue;
      }
    }
    while (!path.empty() && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      ts_tree_cursor_goto_parent(&cursor);
      entries_[path.back()].end = entries_.size();
      path.pop_back();
    }
    if (path.empty()) break;
  }
  ts_tree_cursor_delete(&cursor);
  if (path.empty()) root_ = Node(this, 0).first_child().field("body").first_child();
}

std::string_view Node::kind() const { return syntax_ != nullptr ? syntax_->entries_[index_].kind : ""; }
std::string_view Node::role() const { return syntax_ != nullptr ? syntax_->entries_[index_].role : ""; }
TokenRange Node::tokens() const {
  return syntax_ != nullptr ? syntax_->entries_[index_].tokens : TokenRange{};
}
std::string Node::text() const { return syntax_ != nullptr ? syntax_->tokens_.join(tokens()) : ""; }
bool Node::has_error() const { return syntax_ != nullptr && syntax_->entries_[index_].has_error; }
uint32_t Node::subtree_end() const { return syntax_ != nullptr ? syntax_->entries_[index_].end : 0; }

Node Node::parent() const { return index_ == 0 ? Node() : Node(syntax_, syntax_->entries_[index_].parent); }

Node Node::first_child() const { return subtree_end() > index_ + 1 ? Node(syntax_, index_ + 1) : Node(); }

Node Node::next_sibling() const {
  return subtree_end() < parent().subtree_end() ? Node(syntax_, subtree_end()) : Node();
}

Node Node::field(std::string_view name) const {
  Node child = first_child();
  while (child && child.role() != name) child = child.next_sibling();
  return child;
}

Node Node::child_of_kind(std::string_view kind) const {
  Node child = first_child();
  while (child && child.kind() != kind) child = child.next_sibling();
  return child;
}

std::vector<Node> Node::children() const {
  std::vector<Node> nodes;
  for (Node child = first_child(); child; child = child.next_sibling()) nodes.push_back(child);
  return nodes;
}

}  // namespace logwright::java
