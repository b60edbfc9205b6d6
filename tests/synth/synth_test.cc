#include <map>
#include <set>

#include "base/files.h"
#include "shop.h"

namespace logwright::testing {
namespace {

using nlohmann::json;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

const std::string& values_fixture() {
  static const std::string classes = compile_java({source_path("tests/synth/fixtures/Values.java")});
  return classes;
}

std::size_t anomalies_in(const std::vector<json>& all) {
  return std::ranges::count_if(all, [](const json& each) { return each["label"] == "anomaly"; });
}

bool is_alarm(const json& event) { return event["level"] == "WARN" || event["level"] == "ERROR"; }

std::string shape_of(const json& sequence) {
  std::string shape;
  for (const json& event : sequence["events"]) shape += event["statement"].get<std::string>() + " ";
  return shape;
}

// Within one day.
int64_t milliseconds_of(const json& event) {
  const std::string time = event["time"];
  const auto part = [&](std::size_t at) { return std::stoll(time.substr(at)); };
  return ((part(11) * 60 + part(14)) * 60 + part(17)) * 1000 + part(20);
}

// The numbers that follow "order " or "Order ".
std::set<std::string> orders_in(const json& sequence) {
  std::set<std::string> orders;
  for (const json& event : sequence["events"]) {
    const auto words = lower_case_words(event["message"].get<std::string>());
    for (std::size_t at = 1; at < words.size(); ++at) {
      if (words[at - 1] == "order" && is_digit(words[at][0])) orders.insert(words[at]);
    }
  }
  return orders;
}

TEST(Synth, HasTheExactSizeAndRate) {
  for (const auto& [size, rate, anomalies] : {std::tuple(1, "1", 1), std::tuple(100, "0.03", 3),
                                              std::tuple(513, "0", 0), std::tuple(1234, "0.25", 309)}) {
    const auto all = sequences(fmt::format("--sequences {} --anomaly-rate {}", size, rate));
    ASSERT_EQ(all.size(), size);
    EXPECT_EQ(anomalies_in(all), anomalies);
    for (int index = 0; index < size; ++index) EXPECT_EQ(all[index]["id"], index + 1);
  }
}

TEST(Synth, HasExactlyTheMessagesAskedFor) {
  for (const std::string more : {"--seed 1", "--inject all", "--session order"}) {
    for (const std::size_t size : {37, 1000, 9001}) {
      const auto all = sequences(fmt::format("--messages {} --anomaly-rate 0.1 {}", size, more));
      std::size_t messages = 0;
      for (const json& sequence : all) messages += sequence["events"].size();
      EXPECT_EQ(messages, size) << more;
      EXPECT_EQ(anomalies_in(all), std::llround(0.1 * static_cast<double>(all.size()))) << more;
    }
  }
  EXPECT_EQ(lines_of(synth("--entry Values.pair --messages 2050", values_fixture()).out).size(), 2050);
  expect_refusal(synth("--entry Values.pair --anomaly-rate 0 --messages 7", values_fixture()),
                 "no whole sequences add up");
}

TEST(Synth, TheLabelComesFromWhatWasEmitted) {
  for (const std::string rate : {"0.3", "natural"}) {
    const auto all = sequences("--sequences 1500 --anomaly-rate " + rate);
    EXPECT_GT(anomalies_in(all), 0);
    for (const json& sequence : all) {
      const auto alarm = std::ranges::find_if(sequence["events"], is_alarm);
      EXPECT_EQ(sequence["cause"], alarm == sequence["events"].end() ? json() : (*alarm)["statement"]);
      EXPECT_EQ(sequence["label"], sequence["cause"].is_null() ? "normal" : "anomaly");
    }
  }
}

TEST(Synth, ReachesEveryStatementEarly) {
  EXPECT_THAT(synth("--sequences 30 --anomaly-rate 0.2").err, HasSubstr("statements appear (100.0%)"));
}

TEST(Synth, OneSeedGivesOneLogOnAnyThreadsAndInAnyShards) {
  for (const std::string size : {"--sequences 2100 --inject all", "--messages 20000 --session order"}) {
    const std::string whole = synth(size + " --threads 1").out;
    EXPECT_TRUE(synth(size + " --threads 5").out == whole);
    EXPECT_FALSE(synth(size + " --seed 1").out == whole);
    std::string joined;
    for (const int shard : {1, 2, 3}) {
      const std::string part = synth(fmt::format("{} --shard {}/3", size, shard)).out;
      EXPECT_FALSE(part.empty());
      joined += part;
    }
    EXPECT_TRUE(joined == whole);
  }
}

TEST(Synth, KeepsToComponentEntryLevelAndLength) {
  for (const json& sequence : sequences("--component com.example.shop.ShippingWorker --sequences 99")) {
    EXPECT_THAT(sequence["entry"], HasSubstr("ShippingWorker."));
  }
  for (const json& sequence :
       sequences("--entry OrderService.place --min-length 4 --max-length 6 --sequences 300")) {
    EXPECT_EQ(sequence["entry"], "com.example.shop.OrderService.place");
    EXPECT_THAT(sequence["events"].size(), ::testing::AllOf(::testing::Ge(4), ::testing::Le(6)));
  }
  const std::string log =
      synth("--level info --level com.example.shop.Journal=debug --layout %p,%c{1},%m").out;
  EXPECT_THAT(log, HasSubstr("DEBUG,Journal"));
  EXPECT_THAT(log, ::testing::Not(ContainsRegex("DEBUG,[^J]")));
}

TEST(Synth, ARequestThatCannotBeMetSaysWhy) {
  expect_refusal(synth("--entry OrderService.cancel --anomaly-rate 0.03"), "reaches an alerting statement");
  expect_refusal(synth("--level error --anomaly-rate 0.5"), "every sequence from");
  expect_refusal(synth("--level fatal"), "there is no sequence to write");
  expect_refusal(synth("--component com.example.sho"), "no such package");
  expect_refusal(synth("--entry OrderService.cancel --min-length 9"), "--min-length 9");
  expect_refusal(synth("--session basket"), "try one of order");
  expect_refusal(synth("--inject stall --max-length 1"), "two messages");
  expect_refusal(synth("--anomaly-rate 3"), "from 0 to 1");
  expect_refusal(synth("--shard 0/4"), "I from 1 to N");
  expect_refusal(synth("--level loud"), "'loud' is not one of");
  expect_refusal(synth("--start 2024-02-30"), "a UTC time");
}

TEST(Synth, TheDefaultRateYields) {
  const Result result = synth("--entry OrderService.cancel --format json");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, ContainsRegex("warning: .*so the anomaly rate is 0"));
  EXPECT_EQ(anomalies_in(result.json_lines()), 0);
}

TEST(Synth, WarnsOfALevelForNoLogger) {
  EXPECT_THAT(synth("--level com.exmaple=warn").err, HasSubstr("warning: --level com.exmaple: no logger"));
}

TEST(Values, FitTheirTypeAndName) {
  const std::vector<std::string> source =
      lines_of(read_file(source_path("tests/synth/fixtures/Values.java")));
  std::set<int> seen;
  for (const std::string& record : lines_of(synth("--layout %L|%m --sequences 150", values_fixture()).out)) {
    const std::string& line = source[*seen.insert(std::stoi(record)).first - 1];
    EXPECT_THAT(record.substr(record.find('|') + 1),
                ::testing::MatchesRegex(line.substr(line.find("// ") + 3)));
  }
  EXPECT_EQ(seen.size(), 19);
  EXPECT_THAT(synth("--values wildcard --sequences 99").out, HasSubstr(" - Received order <*> from <*>\n"));
}

TEST(Values, AVariableKeepsItsValueUnlessItsLoopMovesOn) {
  std::set<std::string> orders;
  for (const json& sequence : sequences("--entry OrderService.place --anomaly-rate 0.5 --sequences 200")) {
    ASSERT_EQ(orders_in(sequence).size(), 1) << sequence;
    orders.merge(orders_in(sequence));
  }
  EXPECT_EQ(orders.size(), 200);

  int moves = 0;
  for (const json& sequence : sequences("--entry Values.copy --sequences 60", values_fixture())) {
    const auto word = [&](std::size_t event, std::size_t index) {
      return std::string(split(sequence["events"][event]["message"].get<std::string>(), ' ')[index]);
    };
    EXPECT_NE(word(0, 1), word(0, 2));
    for (std::size_t open = 1; open < sequence["events"].size(); open += 2) {
      EXPECT_EQ(word(open, 2), word(0, 2));
      EXPECT_EQ(word(open, 1), word(open + 1, 1));
      moves += open > 1 && word(open, 1) != word(open - 2, 1) ? 1 : 0;
    }
  }
  EXPECT_GT(moves, 0);
}

TEST(Timeline, SequencesInterleaveInTimeButNotOnOneThread) {
  std::vector<std::string> times;
  for (const std::string& line :
       lines_of(synth("--sequences 1500 --inject all --layout %d|%m%n%nopex").out)) {
    times.push_back(line.substr(0, line.find('|')));
  }
  EXPECT_TRUE(std::ranges::is_sorted(times));

  std::map<std::string, int64_t> busy_until;
  int64_t latest = 0;
  int overlaps = 0;
  for (const json& sequence : sequences("--sequences 1500")) {
    const int64_t start = milliseconds_of(sequence["events"].front());
    const int64_t end = milliseconds_of(sequence["events"].back());
    EXPECT_GE(start, std::exchange(busy_until[sequence["events"][0]["thread"]], end));
    overlaps += start < latest ? 1 : 0;
    latest = std::max(latest, end);
  }
  EXPECT_GT(overlaps, 50);
  EXPECT_TRUE(busy_until.contains("ShippingWorker-1"));
}

TEST(Timeline, ARateGivesEvenlySpacedRecords) {
  EXPECT_THAT(
      lines_of(synth("--rate 200 --messages 21 --start 2030-01-01 --layout %d{ss.SSS}%.1m%n%nopex").out),
      ::testing::AllOf(::testing::SizeIs(21), ::testing::Contains(::testing::StartsWith("00.100"))));
  const Result endless =
      run({"sh", "-c", "\"$0\" synth \"$1\" --rate 1000000 | head -n 30000", logwright_path(), shop()});
  EXPECT_EQ(lines_of(endless.out).size(), 30000);
}

TEST(Traces, AreMadeOfTheWalksOwnFrames) {
  EXPECT_THAT(synth("--entry OrderService.place --anomaly-rate 1 --sequences 20").out,
              ContainsRegex("Giving up on payment for order [0-9]+\n"
                            "com.example.shop.PaymentException: The payment gateway is unreachable\n"
                            "\tat com.example.shop.PaymentClient.charge\\(PaymentClient.java:28\\)\n"
                            "\tat com.example.shop.OrderService.pay\\(OrderService.java:76\\)\n"
                            "\tat com.example.shop.OrderService.place\\(OrderService.java:47\\)\n"
                            "Caused by: java.io.IOException: [^\n]+\n"
                            "\tat com.example.shop.PaymentClient.charge\\(PaymentClient.java:25\\)\n"
                            "\t... 2 more\n"));
}

TEST(Sessions, JoinThreadsThatShareAnId) {
  std::set<std::string> ids;
  int joined = 0;
  const auto all = sequences("--session --sequences 300 --anomaly-rate 0.1");
  for (const json& session : all) {
    EXPECT_THAT(orders_in(session), ::testing::ElementsAre(session["session"]));
    EXPECT_EQ(session["label"] == "anomaly", std::ranges::any_of(session["events"], is_alarm));
    ids.insert(session["session"]);
    joined += session["events"].front()["thread"] != session["events"].back()["thread"] ? 1 : 0;
  }
  EXPECT_EQ(ids.size(), 300);
  EXPECT_EQ(anomalies_in(all), 30);
  EXPECT_GT(joined, 150);
}

TEST(Injections, LogNoErrorAndDifferFromAllNormalSequences) {
  const auto all = sequences("--inject --inject-share 0.6 --anomaly-rate 0.1 --sequences 3000");
  std::set<std::string> normal;
  for (const json& sequence : all) {
    if (sequence["label"] == "normal") normal.insert(shape_of(sequence));
  }
  std::map<std::string, int> kinds;
  for (const json& sequence : all) {
    const json& events = sequence["events"];
    const std::string kind = sequence.value("type", "");
    int64_t pause = 0;
    for (std::size_t at = 1; at < events.size(); ++at) {
      pause = std::max(pause, milliseconds_of(events[at]) - milliseconds_of(events[at - 1]));
    }
    EXPECT_EQ(pause >= 20000, kind == "stall");
    if (kind != "cut" && kind != "storm" && kind != "stall") continue;
    ++kinds[kind];
    EXPECT_TRUE(std::ranges::none_of(events, is_alarm));
    EXPECT_TRUE(kind == "stall" || !normal.contains(shape_of(sequence))) << sequence;
    EXPECT_TRUE(kind != "storm" || events.size() > 12);
  }
  EXPECT_EQ(anomalies_in(all), 300);
  EXPECT_EQ(kinds, (decltype(kinds){{"cut", 60}, {"stall", 60}, {"storm", 60}}));
}

}  // namespace
}  // namespace logwright::testing
