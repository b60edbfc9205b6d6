#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis.h"
#include "support/process.h"

namespace logwright::testing {
namespace {

using ::testing::HasSubstr;

Result run_paths(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"paths", flow_fixtures()});
  return logwright(arguments);
}

TEST(Paths, ListingOneGivesThePathsOfThePaper) {
  EXPECT_EQ(run_paths({"--entry", "Listing1.methodA"}).out, R"(Listing1.methodA(): 2 paths

path 1
         if shouldRun
     13  INFO Receiving block <*>  [loop start]
         if blockReceiver
     15  call Listing1.methodB  [loop end]
         return

path 2
         if shouldRun
     13  INFO Receiving block <*>  [loop start]
         if !blockReceiver
     17  call Listing1.methodC  [loop end]
         return
)");
  const auto only_path = [](const std::string& method) {
    const std::vector<nlohmann::json> lines = run_paths({"--entry", method, "--format", "json"}).json_lines();
    EXPECT_EQ(lines.size(), 1);
    std::string text;
    for (const nlohmann::json& item : lines.at(0)["items"])
      text += item.value("template", item.value("callee", "")) + "|";
    return text;
  };
  EXPECT_EQ(only_path("Listing1.methodB"), "Received block <*>||");
  EXPECT_EQ(only_path("Listing1.methodC"), "Listing1.methodD||");
  EXPECT_EQ(only_path("Listing1.methodD"),
            "Failed to delete restart meta file.|Join on responder thread, timed out||");
}

TEST(Paths, ContradictoryOnesAreLeftOut) {
  EXPECT_EQ(run_paths({"--entry", "Shapes.correlated", "--count"}).out, "Shapes.correlated(int): 4 paths\n");
  const std::string copy = run_paths({"--entry", "Shapes.copy"}).out;
  EXPECT_THAT(copy, HasSubstr("if mode == SAFE\n     31  INFO checking"));
  EXPECT_THAT(copy, HasSubstr("if read() throws IOException\n     27  WARN read failed\n     28  throw\n"));
}

TEST(Paths, AreCountedWithoutBeingListed) {
  EXPECT_EQ(run_paths({"--entry", "Shapes.many", "--count"}).out,
            "Shapes.many(boolean[]): at most 1099511627775 paths\n");
  const Result listed = run_paths({"--entry", "Shapes.many", "--limit", "3", "--format", "json"});
  EXPECT_EQ(listed.json_lines().size(), 3);
  EXPECT_THAT(listed.err, HasSubstr("3 shown of at most 1099511627775 paths"));
}

TEST(Paths, ToAStatementShowTheCallsAndTheirConditions) {
  EXPECT_THAT(run_paths({"--to", "Listing1.java:32"}).out, ::testing::EndsWith(R"(way 1
  Listing1.methodA  Listing1.java:17
      if shouldRun, !blockReceiver
  Listing1.methodC  Listing1.java:27
  Listing1.methodD  Listing1.java:32
)"));
  EXPECT_THAT(run_paths({"--to", "Listing1.java:32", "--entry", "Shapes.copy"}).out,
              HasSubstr("no chosen entry leads to it"));
}

TEST(Paths, DeadStatementsComeWithReasons) {
  const Result result = run_paths({"--dead"});
  EXPECT_THAT(result.out, HasSubstr("INFO forgotten\n  it is in a private method that nothing calls\n"));
  EXPECT_EQ(run_paths({"--dead", "--format", "json"}).json_lines().size(), 4);
}

TEST(Paths, GraphsAreDrawn) {
  const nlohmann::json calls =
      run_paths({"--entry", "Listing1.methodA", "--graph", "calls", "--format", "json"}).json_lines().at(0);
  std::vector<std::string> edges;
  for (const nlohmann::json& edge : calls["edges"]) {
    const nlohmann::json& to = calls["nodes"][edge["to"].get<int>()];
    edges.push_back(fmt::format("{} {} {}", edge["from"].get<int>(), to["label"].get<std::string>(),
                                to["kind"].get<std::string>()));
  }
  EXPECT_THAT(edges, ::testing::ElementsAre("0 Listing1.methodB log", "0 Listing1.methodC call",
                                            "2 Listing1.methodD log"));
  const std::string dot = run_paths({"--entry", "Shapes.correlated", "--format", "dot"}).out;
  EXPECT_THAT(dot, HasSubstr(R"([label="20: INFO idle and \"small\"")"));
  EXPECT_THAT(dot, HasSubstr(R"([label="size > 10"])"));
  EXPECT_THAT(run_paths({"--entry", "Listing1.methodA", "--graph", "flow"}).out, HasSubstr("-> 1  repeat"));
}

TEST(Paths, BadRequestsSayWhatIsWrong) {
  const auto error_of = [](const std::vector<std::string>& arguments) {
    const Result result = run_paths(arguments);
    EXPECT_EQ(result.status, 2);
    return result.err;
  };
  EXPECT_THAT(error_of({"--entry", "Nowhere.run"}), HasSubstr("no class 'Nowhere'"));
  EXPECT_THAT(error_of({"--entry", "Shapes.cop"}),
              HasSubstr("no method 'cop'; among those that log are copy"));
  EXPECT_THAT(error_of({"--entry", "Shapes.silent"}), HasSubstr("reaches no logging statement"));
  EXPECT_THAT(error_of({"--to", "Shapes.java:1"}), HasSubstr("no statement is 'Shapes.java:1'"));
  EXPECT_THAT(error_of({"--count"}), HasSubstr("needs --entry"));
}

}  // namespace
}  // namespace logwright::testing
