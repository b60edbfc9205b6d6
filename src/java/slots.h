// The slots of a member: the places where one more statement is legal and reachable, with what is known
// at each.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <string>
#include <vector>

#include "java/source_file.h"
#include "java/syntax.h"

namespace logwright::java {

// kField is a field of a class that is declared inside the member.
enum class LocalKind : uint8_t { kParameter, kVariable, kCaught, kLoop, kLambda, kPattern, kField };

struct Local {
  std::string name;
  std::string type;  // empty if the code does not say
  LocalKind kind = LocalKind::kVariable;
  uint32_t token = 0;
  uint32_t last = UINT32_MAX;  // no later token can mean it
  int closure = 0;             // how many lambdas and local classes enclose it
  bool is_throwable = false;
  bool is_nullable = false;        // an annotation says so
  int spare_assignments = 0;       // below 0, it is not effectively final (JLS 4.12.4)
  std::vector<TokenRange> values;  // the expressions that it gets its value from
};

// What holds on every path to a point.
struct Facts {
  bool reachable = true;
  std::vector<uint32_t> assigned;            // the locals that are definitely assigned (JLS 16)
  std::vector<std::string> assigned_fields;  // likewise, for blank finals
  std::vector<std::string> non_null;         // expressions, without a leading `this.`
  std::vector<std::string> null;

  // Keeps what also holds in `other`.
  void join(const Facts& other);
  // Drops what an assignment to this variable outdates.
  void forget(const std::string& name);
};

struct Slot {
  uint32_t token = 0;  // the `{`, `}`, `;` or `:` that a new statement follows
  Node block;          // a block, or a group of a switch
  Node previous;       // its neighbours in that block
  Node next;
  Facts facts;
  std::vector<uint32_t> scope;  // locals, the innermost last
  int closure = 0;
  bool in_local_class = false;
  bool no_instance = false;  // in the arguments of this(…) or super(…), or a static part of a local class
};

struct Body {
  std::vector<Local> locals;
  std::vector<Slot> slots;  // in the order of the text
};

// Whether a name is that of a field which may be a constant (JLS 4.12.4).
using IsConstant = absl::FunctionRef<bool(std::string_view)>;

Body find_slots(const Tokens& tokens, Node member, IsConstant is_constant);

// An expression's text without parentheses around it or `this.` before it.
std::string plain_text(Node expression);
Node unparenthesized(Node expression);

}  // namespace logwright::java
