// The syntax tree of one member, by tree-sitter's Java grammar, whose names for nodes and fields it keeps.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "java/tokens.h"

namespace logwright::java {

class Syntax;

// A named node, or none. Every question about none has an empty answer.
class Node {
 public:
  Node() = default;
  Node(const Syntax* syntax, uint32_t index) : syntax_(syntax), index_(index) {}

  explicit operator bool() const { return syntax_ != nullptr; }
  bool operator==(const Node&) const = default;

  std::string_view kind() const;
  // The field of its parent that it fills.
  std::string_view role() const;
  TokenRange tokens() const;
  // Its tokens, joined.
  std::string text() const;
  // Whether the parser had to skip or invent a token in it.
  bool has_error() const;

  Node parent() const;
  Node first_child() const;
  Node next_sibling() const;
  Node field(std::string_view name) const;
  Node child_of_kind(std::string_view kind) const;
  std::vector<Node> children() const;

  // Calls `visit` on this node and all below it, in the order of the text.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (uint32_t index = index_, end = subtree_end(); index < end; ++index) visit(Node(syntax_, index));
  }

 private:
  uint32_t subtree_end() const;

  const Syntax* syntax_ = nullptr;
  uint32_t index_ = 0;
};

class Syntax {
 public:
  // Code that nests deeper than this gets no tree, so that walks over it may recurse.
  static constexpr std::size_t kMaxDepth = 1000;

  // `tokens` are those of a member of a class, or of an enum constant, and must outlive the tree.
  Syntax(const Tokens& tokens, bool is_enum_constant);

  // The member's declaration; none if it nests too deep or is beyond recovery.
  Node root() const { return root_; }

 private:
  friend class Node;
  struct Entry {
    std::string_view kind;
    std::string_view role;
    TokenRange tokens;
    uint32_t parent = 0;
    uint32_t end = 0;  // the index after its last descendant
    bool has_error = false;
  };

  const Tokens& tokens_;
  std::vector<Entry> entries_;  // in preorder
  Node root_;
};

}  // namespace logwright::java
