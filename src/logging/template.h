#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace logwright::logging {

inline constexpr std::string_view kWildcard = "<*>";

// A run-time value in a message.
struct Variable {
  std::string type;    // as Java writes it: `int`, `java.lang.String`, `long[]`
  std::string name;    // the expression, such as `block.getId()`; empty if unknown
  std::string format;  // a printf conversion (`%.2f`, `%,d`); empty for the plain string form

  friend bool operator==(const Variable&, const Variable&) = default;
};

// A message with its run-time values left open: texts[0], variables[0], texts[1], and so on. There
// is always one more text than variables. Texts are UTF-8 and final: the library's escapes and
// placeholders are already applied. Any text may be empty, and so may a variable's value.
class Template {
 public:
  Template() = default;
  explicit Template(std::string_view text) { append(text); }
  explicit Template(Variable variable) { append(std::move(variable)); }

  void append(std::string_view text) { texts_.back() += text; }
  void append(Variable variable);
  void append(const Template& other);

  std::span<const std::string> texts() const { return texts_; }
  std::span<const Variable> variables() const { return variables_; }

  // With `<*>` for each variable.
  std::string str() const;
  bool is_constant() const { return variables_.empty(); }
  // Whether the fixed text has a letter, and so tells this message from others.
  bool has_words() const;
  // Whether some values of the variables give exactly `message`.
  bool fits(std::string_view message) const;

  friend bool operator==(const Template&, const Template&) = default;

 private:
  std::vector<std::string> texts_{1};
  std::vector<Variable> variables_;
};

}  // namespace logwright::logging
