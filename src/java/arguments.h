// The whole expressions that a new statement may log at a slot: each compiles there, changes nothing,
// dereferences nothing that may be null, and prints no secret.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "java/scope.h"
#include "java/secrets.h"
#include "java/usage.h"

namespace logwright::java {

// Where the knowledge of an expression comes from.
enum class Origin : uint8_t { kVariable, kUsedChain, kLoggedChain, kDeclaredAccessor, kJdkAccessor };

struct Argument {
  std::string text;        // as it must be written
  std::string plain_text;  // without `this.`
  std::string type;        // empty if unknown
  Variable root;
  Origin origin = Origin::kVariable;
  bool is_throwable = false;
};

class Arguments {
 public:
  explicit Arguments(const Method& method)
      : method_(method), scope_(method), usage_(method), secrets_(method) {}

  std::vector<Argument> at(const Slot& slot) const;

 private:
  // What the project's declarations or the JDK table say of one step of a chain.
  struct Step {
    enum Verdict : uint8_t { kUnknown, kSafe, kUnsafe } verdict = kUnknown;
    std::string type;
    const SourceFile* file = nullptr;
  };
  bool is_throwable(std::string_view type, const SourceFile* file) const;
  Step resolve(const Step& receiver, const std::string& step) const;
  std::vector<std::string> accessors(const Variable& variable) const;
  bool can_dereference(const Variable& root, const std::string& text, const Slot& slot) const;
  bool is_loggable(const Variable& variable, const Slot& slot) const;
  bool is_logged_alike(const LogCall& call, const Variable& variable) const;
  // `is_attested`: existing code shows that the chain compiles, so unknown steps are taken by their names.
  std::optional<Argument> follow(const Variable& root, const Chain& chain, bool is_attested, Origin origin,
                                 const Slot& slot) const;

  const Method& method_;
  Scope scope_;
  Usage usage_;
  Secrets secrets_;
};

}  // namespace logwright::java
