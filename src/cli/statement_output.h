// The output of `statements`, as a table, CSV or JSON.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "jvm/program.h"
#include "logmap/statement.h"
#include "logmap/statement_diff.h"

namespace logwright::cli {

enum class ListFormat : std::uint8_t { kTable, kCsv, kJson };

std::string format_statements(std::span<const logmap::Statement* const> statements, ListFormat format);
std::string format_changes(std::span<const logmap::StatementChange> changes, ListFormat format);
// One JSON line for each call in the program's own code that writes a message or passes one on.
std::string format_log_calls(const jvm::Program& program, const logmap::Statements& statements);

}  // namespace logwright::cli
