// How a method's own code uses its variables. A syntax tree knows no types, so this is the evidence for
// which accessors exist and which values may be null.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <string>
#include <vector>

#include "java/method.h"

namespace logwright::java {

// A variable, or `this`, and the fields and calls without arguments that follow it: `a`, `.b`, `.c()`.
struct Chain {
  std::string root;
  std::vector<std::string> steps;  // a call ends in `()`

  // Reads `a.b.c()`; nothing follows the root if the text is anything else.
  static Chain parse(std::string_view text);
  // Without `this.`, and with only the first `count` steps.
  std::string text(std::size_t count = SIZE_MAX) const;
};

class Usage {
 public:
  explicit Usage(const Method& method);

  struct ChainUse {
    Chain chain;
    Node node;
    const Local* local = nullptr;  // what the root means there
    bool shows_a_value = false;    // that the chain has one, outside any local class too
  };
  const std::vector<ChainUse>& chains() const { return chains_; }

  // Whether a new statement can follow `.` after this expression without a NullPointerException that the
  // code would not meet anyway. `is_field` says that the expression's root is not a local.
  bool can_dereference(const std::string& text, bool is_field, const Slot& slot) const;
  // Whether the method, or for a field its file, treats the expression as possibly null.
  bool is_doubted(const std::string& text, bool is_field) const;
  // Whether any checked exception that is handled at `use` is handled at the slot too.
  bool shares_handlers(Node use, const Slot& slot) const;

 private:
  // What the file's other members show.
  struct FieldDoubts {
    bool may_be_null = false;
    bool is_cleared = false;  // one of them sets it to null
  };
  void note_doubts(Node node);
  FieldDoubts doubts_about_field(const std::string& name) const;
  bool is_assigned_between(const std::string& text, uint32_t one, uint32_t other) const;
  bool is_fresh(const std::string& field, const Slot& slot) const;

  const Method& method_;
  std::vector<ChainUse> chains_;
  absl::flat_hash_set<std::string> doubted_;
  absl::flat_hash_map<std::string, std::vector<Node>> dereferences_;
  absl::flat_hash_map<std::string, std::vector<Node>> assignments_;
  mutable absl::flat_hash_map<std::string, FieldDoubts> field_doubts_;
};

}  // namespace logwright::java
