// Keeps passwords, tokens, keys and credentials out of new statements.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <vector>

#include "java/method.h"

namespace logwright::java {

class Secrets {
 public:
  explicit Secrets(const Method& method);

  // Whether a value with this name and type, as `file` writes the type, is a secret or prints one.
  bool would_print(std::string_view name, std::string_view type, const SourceFile& file) const;
  // The same for a variable, which the code may show to be one by how it uses it.
  bool would_print_variable(std::string_view name, std::string_view type, const SourceFile& file) const;
  // The same for a local, which may also have been made from a secret.
  bool would_print(const Local& local) const;
  bool is_secret(std::string_view name) const;
  bool holds_secret(std::string_view variable) const;
  // Whether `this` prints one.
  bool would_print_this() const;

 private:
  bool type_prints(std::string_view type, const SourceFile& file, int depth) const;
  bool declaration_prints(TypeRef declaration, int depth) const;
  bool is_made_from_secret(const Local& local) const;
  bool is_handed_a_secret(const Local& local) const;
  bool is_secret_word(const Tokens& tokens, uint32_t token) const;
  void find_holders();

  const Method& method_;
  bool is_cryptographic_;
  std::vector<std::string> secret_types_;  // declared inside the method
  std::vector<std::string> secret_locals_;
  std::vector<std::string_view> holders_;  // stored as a secret, or searched for one
  std::vector<std::string_view> owners_;   // asked for one, as in `user.getPassword()`
  mutable absl::flat_hash_map<const Type*, bool> known_;
};

}  // namespace logwright::java
