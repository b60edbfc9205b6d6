// The variables that a new statement may read at a slot.
#pragma once

#include <string>
#include <vector>

#include "java/method.h"

namespace logwright::java {

struct Variable {
  std::string name;
  std::string type;  // empty if unknown
  // The file whose imports give `type` its meaning.
  const SourceFile* file = nullptr;
  // At most one of these. With neither, the code uses the name and its declaration is out of sight.
  const Local* local = nullptr;
  const Member* field = nullptr;
  bool needs_this = false;  // a local of the same name hides it
  bool is_readable = true;  // otherwise the name is taken, but reading it would not compile or not be safe

  std::string text() const { return needs_this ? "this." + name : name; }
};

class Scope {
 public:
  explicit Scope(const Method& method);

  // The innermost first.
  std::vector<Variable> at(const Slot& slot) const;
  // Whether `this` means an instance of the member's class.
  bool has_this(const Slot& slot) const;
  // Whether the member runs while an enum's static fields may still be unset (JLS 8.9.2).
  bool precedes_statics() const;

 private:
  struct Field {
    MemberRef declaration;
    bool is_static_only = false;  // a static class lies between it and the member
    bool is_outer = false;
  };
  bool can_read(const Field& field, const Slot& slot) const;
  void find_undeclared();

  const Method& method_;
  std::vector<Field> fields_;
  std::vector<std::string> undeclared_;
  bool delegates_ = false;  // a constructor that calls this(…)
};

// Whether an identifier stands for a variable's value, and is not a declared name, a label or a selector.
bool is_variable_use(Node identifier);

// Whether a node is in a local or an anonymous class, where `this` and inherited names mean something else.
bool lies_in_local_class(Node node);

}  // namespace logwright::java
