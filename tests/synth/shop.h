// Runs `synth` on the example service.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/text.h"
#include "support/folders.h"
#include "support/java.h"

namespace logwright::testing {

inline const std::string& shop() {
  static const std::string classes = compile_java(files_below(source_path("examples/shop"), ".java"));
  return classes;
}

// `options` are separated by spaces.
inline Result synth(std::string_view options, const std::string& code = shop()) {
  std::vector<std::string> arguments{"synth", code};
  for (const std::string_view option : split(options, ' ')) arguments.emplace_back(option);
  return logwright(arguments);
}

inline std::vector<nlohmann::json> sequences(const std::string& options, const std::string& code = shop()) {
  const Result result = synth(options + " --format json", code);
  EXPECT_EQ(result.status, 0) << result.err;
  return result.json_lines();
}

inline std::vector<std::string> lines_of(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '\n');
  return {parts.begin(), parts.end() - 1};
}

inline void expect_refusal(const Result& result, std::string_view cause) {
  EXPECT_EQ(result.status, 2) << cause;
  EXPECT_THAT(lines_of(result.err), ::testing::ElementsAre(::testing::HasSubstr(cause)));
}

}  // namespace logwright::testing
