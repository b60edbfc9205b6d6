// Checks `statements` against the comments of a fixture. On the line of each statement,
//   //= LEVEL template [+trace]    is one of its messages, and all must be listed;
//   //~ key value                  is a field of its JSON. `variables` are "type name [format]" with commas.
// A statement must be complete unless it has a `reason`, and no statement may lack a comment.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace logwright::testing {

// The JSON lines of `logwright statements ARGUMENTS`, which must succeed.
std::vector<nlohmann::json> statements_of(std::vector<std::string> arguments);

// The statement itself, then its alternatives.
std::vector<nlohmann::json> messages_of(const nlohmann::json& statement);

// "LEVEL template [+trace]" for the first message of each.
std::vector<std::string> summaries_of(const std::vector<nlohmann::json>& statements);

void expect_as_commented(const std::vector<nlohmann::json>& statements,
                         const std::vector<std::string>& sources);

}  // namespace logwright::testing
