// What a new release did to its logging statements.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "logmap/statement.h"

namespace logwright::logmap {

struct StatementChange {
  enum class Kind : std::uint8_t {
    kAdded,
    kRemoved,
    kReworded,    // the level and the logger may differ too
    kRelevelled,  // the logger may differ too
    kMoved,       // to another logger
  };
  Kind kind = Kind::kAdded;
  const Statement* before = nullptr;  // null if added
  const Statement* after = nullptr;   // null if removed

  const Statement& latest() const { return after != nullptr ? *after : *before; }
};

std::string_view change_name(StatementChange::Kind kind);

// Pairs statements by their text first, nearest place first, and then those that are left by how alike they
// are. A statement that only changed its line or its method is no change. Ordered by class and line.
std::vector<StatementChange> diff_statements(std::span<const Statement> before,
                                             std::span<const Statement> after);

}  // namespace logwright::logmap
