// The abstract value of a string: the few templates that it may have.
#pragma once

#include <absl/container/inlined_vector.h>
#include <absl/functional/function_ref.h>

#include <optional>
#include <string>

#include "logging/template.h"
#include "logmap/statement.h"

namespace logwright::logmap::probing {

class Text {
 public:
  // Past this, alternatives are merged into what they share, and the statement is marked incomplete.
  static constexpr std::size_t kMostAlternatives = 16;

  // No string at all: the value on a path that cannot be taken.
  Text() = default;
  explicit Text(std::string_view constant) : alternatives_{logging::Template(constant)} {}
  explicit Text(logging::Template only) : alternatives_{std::move(only)} {}
  // A run-time value. `why` counts only if the message turns out to have no words.
  Text(logging::Variable variable, Incomplete why)
      : alternatives_{logging::Template(std::move(variable))}, opaque_(why) {}

  const absl::InlinedVector<logging::Template, 1>& alternatives() const { return alternatives_; }
  bool empty() const { return alternatives_.empty(); }
  std::optional<std::string> constant() const;
  // Of every alternative that has a variable.
  bool has_words() const;
  bool has_any_words() const;
  // Whether an alternative is nothing but variables, and so stands for all the others.
  bool is_open() const;
  Incomplete incomplete() const;
  Incomplete lost() const { return lost_; }

  // The parameters of the method in question that become part of the text, as bits by local slot.
  std::uint64_t holes() const { return holes_; }
  void add_holes(std::uint64_t holes) { holes_ |= holes; }

  void append(const Text& other);
  void unite(const Text& other);
  void add(logging::Template alternative);
  // Lets anything follow. `lost` says why, if that may be fixed text.
  void open_end(Incomplete lost);
  // Merges the alternatives into one.
  void collapse();
  void transform(absl::FunctionRef<logging::Template(const logging::Template&)> change);
  // Records that fixed text was lost.
  void mark(Incomplete why);
  // Takes over the holes and the reasons of a text that this one is made from.
  void derive_from(const Text& other);
  // A single variable in place of this text.
  Text as_variable(logging::Variable variable) const;

 private:
  absl::InlinedVector<logging::Template, 1> alternatives_;
  std::uint64_t holes_ = 0;
  Incomplete opaque_ = Incomplete::kNo;
  Incomplete lost_ = Incomplete::kNo;
};

// Applies `change` to each fixed text of a template, with its position.
logging::Template map_texts(
    const logging::Template& source,
    absl::FunctionRef<std::string(std::string_view text, bool first, bool last)> change);

}  // namespace logwright::logmap::probing
