#include <gmock/gmock.h>

#include <map>

#include "analysis.h"
#include "logmap/paths/may_follow.h"
#include "logmap/walk/walker.h"
#include "logmap/walk/witness.h"

namespace logwright::testing {
namespace {

using logmap::Goal;
using logmap::Latitude;
using logmap::Reach;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::MatchesRegex;
using ::testing::Pair;

const Analysis& fixtures() {
  static const Analysis analysis(flow_fixtures());
  return analysis;
}

const logmap::Guidance& all_levels() {
  static const logmap::Guidance guidance(fixtures().map, fixtures().scenario());
  return guidance;
}

std::set<std::string> sequences_from(const std::string& entry, Goal goal = Goal::kNormal) {
  return fixtures().sequences(all_levels(), {.goal = goal, .entry = fixtures().method(entry)}, 500);
}

logmap::Walk walk_to(const std::string& text) {
  logmap::Walk walk;
  EXPECT_TRUE(logmap::Walker(all_levels())
                  .walk(find_witness(all_levels(), fixtures().statement(text)).request, walk));
  return walk;
}

TEST(Entries, AreWhatNothingInTheCodeCalls) {
  std::map<std::string, std::string> kinds;
  for (const logmap::Entry& entry : fixtures().map.entries()) {
    kinds[fixtures().program.display_name(entry.method)] = entry_kind_name(entry.kind);
  }
  EXPECT_THAT(kinds, Contains(Pair("Server.main", "main")));
  EXPECT_THAT(kinds, Contains(Pair("Server$Janitor.run", "thread")));
  EXPECT_THAT(kinds, Contains(Pair("Server.lambda$main$0", "thread")));
  EXPECT_THAT(kinds, Contains(Pair("Server$ByName.compare", "callback")));
  EXPECT_THAT(kinds, Contains(Pair("Listing1.methodA", "outside")));
  for (const char* other :
       {"Listing1.methodB", "Server.serve", "Server.forgotten", "Shapes.silent", "Hub.lambda$one$0"}) {
    EXPECT_FALSE(kinds.contains(other)) << other;
  }
}

TEST(Walks, KeepToTheirGoal) {
  EXPECT_THAT(sequences_from("Server.main"), ElementsAre("starting|port <*>|stopped"));
  EXPECT_THAT(sequences_from("Server.main", Goal::kAnomalous),
              ElementsAre("starting|port <*>|giving up|too many arguments"));
  const logmap::Walk walk = walk_to("too many arguments");
  EXPECT_EQ(walk.cause, 3);
  EXPECT_EQ(walk.frames.front().exit, logmap::Walk::Exit::kRunning);
}

TEST(Walks, ThreadsAndTasksAreLinkedToTheirParent) {
  const logmap::Walk walk = walk_to("stopped");
  std::vector<std::string> started;
  for (const logmap::Walk::Spawn& spawn : walk.spawns) {
    started.push_back(fixtures().program.display_name(spawn.entry));
    EXPECT_EQ(spawn.position, 1);
  }
  EXPECT_THAT(started, ElementsAre("Server$Janitor.run", "Server.lambda$main$0", "Server.lambda$main$1"));
}

TEST(Walks, LoopsAndRecursionAreBounded) {
  EXPECT_THAT(sequences_from("Server.spin"), Each(MatchesRegex("(round\\|){2,13}spun")));
  EXPECT_THAT(sequences_from("Server.descend"), Each(MatchesRegex("deeper(\\|deeper){0,16}")));
  // The loop's only exit is a failure, so a normal sequence ends while it is still running.
  EXPECT_THAT(sequences_from("Janitor.run"), Each(MatchesRegex("sweeping(\\|sweeping){0,12}")));
  EXPECT_THAT(sequences_from("Janitor.run"), Contains("sweeping|sweeping"));
  EXPECT_THAT(sequences_from("Janitor.run", Goal::kAnomalous), Contains("sweeping|sweeping|janitor died"));
}

TEST(Walks, StreamStagesRunElementByElement) {
  const std::set<std::string> found = sequences_from("Server.drain");
  EXPECT_THAT(found, Each(MatchesRegex("(testing\\|(taking\\|)?)*drained")));
  EXPECT_THAT(found, Contains("testing|taking|testing|drained"));
}

TEST(Walks, AHubDoesNotJoinItsCallers) {
  EXPECT_THAT(sequences_from("Hub.one"), ElementsAre("inside one|after one"));
}

TEST(Walks, CarryTheExceptionForAStackTrace) {
  const logmap::Walk walk = walk_to("read failed");
  ASSERT_EQ(walk.exceptions.size(), 2);
  EXPECT_EQ(walk.events.back().exception, 0);
  EXPECT_EQ(walk.exceptions[0].type, "java/io/IOException");
  EXPECT_EQ(walk.exceptions[0].callee_name, "read");
  EXPECT_EQ(walk.exceptions[0].line, 25);
  EXPECT_EQ(walk.exceptions[1].message, "no data");
  EXPECT_EQ(walk.exceptions[1].cause, 0);
  EXPECT_EQ(walk.frames.front().exit, logmap::Walk::Exit::kThrow);
  const logmap::Evidence& evidence = fixtures().map.evidence(fixtures().statement("read failed"));
  EXPECT_EQ(evidence.caught, "java/io/IOException");
  EXPECT_TRUE(evidence.ends_in_throw);
  EXPECT_FALSE(fixtures().map.evidence(fixtures().statement("checking")).ends_in_throw);
}

TEST(Walks, GuardsFollowTheLevelInForce) {
  logmap::Scenario scenario = fixtures().scenario();
  scenario.threshold = [](std::string_view) { return logging::Level::kInfo; };
  const logmap::Guidance guidance(fixtures().map, scenario);
  EXPECT_THAT(fixtures().sequences(guidance, {.entry = fixtures().method("Server.main")}, 100),
              ElementsAre("starting|terse|stopped"));
  EXPECT_EQ(find_witness(guidance, fixtures().statement("round")).reach, Reach::kDisabled);
}

TEST(Walks, DoNotDependOnEarlierWalks) {
  logmap::Walker used(all_levels());
  logmap::Walk first;
  logmap::Walk second;
  for (uint64_t seed = 0; seed < 50; ++seed) {
    const logmap::Request request{.entry = fixtures().method(seed % 2 == 0 ? "Shapes.many" : "Server.drain"),
                                  .seed = seed};
    ASSERT_TRUE(used.walk(request, first) && logmap::Walker(all_levels()).walk(request, second));
    EXPECT_EQ(fixtures().spell(first), fixtures().spell(second));
  }
}

TEST(Witnesses, ReachEachStatementOrSayWhyNot) {
  const std::map<std::string, Reach> expected{
      {"giving up", Reach::kAnomalous},      {"forgotten", Reach::kUncalled},
      {"never caught", Reach::kNeverThrown}, {"after exit", Reach::kUnreachable},
      {"negative port", Reach::kInfeasible}, {"sweeping", Reach::kNormal}};
  const auto witnesses = find_witnesses(all_levels());
  for (const logmap::StatementId id : witnesses.ids()) {
    const std::string text = fixtures().statements[id].text().str();
    const Reach usual = all_levels().is_seed(id) ? Reach::kAnomalous : Reach::kNormal;
    EXPECT_EQ(witnesses[id].reach, expected.contains(text) ? expected.at(text) : usual) << text;
    if (!witnesses[id].found()) continue;
    EXPECT_EQ(witnesses[id].request.latitude, text == "terse" ? Latitude::kHigherLevel : Latitude::kNone)
        << text;
    EXPECT_THAT(walk_to(text).events, Contains(::testing::Field(&logmap::Walk::Event::statement, id)));
  }
}

TEST(MayFollow, IgnoresConditionsButNotOrder) {
  const logmap::MayFollow relation(all_levels());
  const auto after = [&](const std::string& text) {
    std::set<std::string> texts;
    for (const logmap::StatementId id : fixtures().statements.ids()) {
      if (relation(fixtures().statement(text), id)) texts.insert(fixtures().statements[id].text().str());
    }
    return texts;
  };
  EXPECT_THAT(after("starting"), ElementsAre("port <*>"));
  EXPECT_THAT(after("port <*>"), ElementsAre("giving up", "negative port", "stopped"));
  EXPECT_THAT(after("taking"), Contains("testing"));
  EXPECT_THAT(after("Received block <*>"), Contains("Receiving block <*>"));
  EXPECT_THAT(after("Failed to delete restart meta file."),
              ElementsAre("Join on responder thread, timed out"));
  EXPECT_THAT(after("first task"), Contains("second task"));
  EXPECT_THAT(after("too many arguments"), ElementsAre());
}

}  // namespace
}  // namespace logwright::testing
