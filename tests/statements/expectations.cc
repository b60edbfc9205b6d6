#include "statements/expectations.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <map>

#include "base/escape.h"
#include "base/files.h"
#include "base/text.h"
#include "support/process.h"

namespace logwright::testing {
namespace {

using nlohmann::json;

std::string summary_of(const json& message) {
  return fmt::format("{} {}{}", message["level"].is_null() ? "?" : message["level"].get<std::string>(),
                     terminal_text(message["template"].get<std::string>()),
                     message["throwable"] ? " [+trace]" : "");
}

std::string field_text(const json& statement, const std::string& key) {
  if (key != "variables")
    return statement.value(key, json()).is_string() ? statement[key].get<std::string>()
                                                    : statement.value(key, json()).dump();
  std::vector<std::string> variables;
  for (const json& variable : statement[key]) {
    variables.push_back(
        fmt::format("{} {}{}", variable["type"].get<std::string>(),
                    variable["name"].is_null() ? "?" : variable["name"].get<std::string>(),
                    variable.contains("format") ? " " + variable["format"].get<std::string>() : ""));
  }
  return fmt::to_string(fmt::join(variables, ", "));
}

void expect_line(std::string_view comments, const json& statement) {
  std::vector<std::string> expected;
  bool complete = true;
  while (!comments.empty()) {
    const std::string_view comment =
        comments.substr(0, std::min(comments.find(" //="), comments.find(" //~")));
    const std::string body(comment.substr(4));
    if (comment.starts_with("//=")) {
      expected.push_back(body);
    } else {
      const std::string key = body.substr(0, body.find(' '));
      EXPECT_EQ(field_text(statement, key), body.substr(key.size() + 1));
      complete &= key != "reason";
    }
    comments.remove_prefix(std::min(comment.size() + 1, comments.size()));
  }
  EXPECT_THAT(summaries_of(messages_of(statement)), ::testing::UnorderedElementsAreArray(expected));
  EXPECT_EQ(statement["complete"], complete) << field_text(statement, "reason");
}

}  // namespace

std::vector<json> statements_of(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"statements", "--format", "json"});
  const Result result = logwright(arguments);
  EXPECT_EQ(result.status, 0) << result.err;
  return result.json_lines();
}

std::vector<json> messages_of(const json& statement) {
  std::vector<json> messages{statement};
  messages.insert(messages.end(), statement["alternatives"].begin(), statement["alternatives"].end());
  return messages;
}

std::vector<std::string> summaries_of(const std::vector<json>& statements) {
  std::vector<std::string> summaries;
  std::ranges::transform(statements, std::back_inserter(summaries), summary_of);
  return summaries;
}

void expect_as_commented(const std::vector<json>& statements, const std::vector<std::string>& sources) {
  std::multimap<std::string, const json*> by_place;
  for (const json& statement : statements)
    by_place.emplace(field_text(statement, "file") + ":" + field_text(statement, "line"), &statement);
  for (const std::string& source : sources) {
    const std::string text = read_file(source);
    int number = 0;
    for (const std::string_view line : split(text, '\n')) {
      const std::string place =
          fmt::format("{}:{}", std::filesystem::path(source).filename().string(), ++number);
      if (!contains(line, "//=")) continue;
      SCOPED_TRACE(place);
      const auto found = by_place.extract(place);
      if (found) {
        expect_line(line.substr(line.find("//=")), *found.mapped());
      } else {
        ADD_FAILURE() << "no statement";
      }
    }
  }
  for (const auto& [place, statement] : by_place)
    ADD_FAILURE() << place << " has an unexpected " << summary_of(*statement);
}

}  // namespace logwright::testing
