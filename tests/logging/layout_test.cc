#include "logging/layout.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "logging/layout_writer.h"

namespace logwright::logging {
namespace {

constexpr std::string_view kClient = "org.apache.kafka.clients.NetworkClient";
constexpr RecordSite kSite{"INFO", kClient, kClient, "poll", "NetworkClient.java", 42};
constexpr RecordValues kRecord{.time_ms = 1700000000123, .process_id = 77, .thread = "main", .message = "hi"};

std::string laid_out(std::string_view pattern, const RecordValues& record = kRecord) {
  const Layout layout = parse_layout(pattern);
  std::string out;
  LayoutWriter(layout).write(bind_layout(layout, kSite), record, out);
  return out;
}

// What Log4j 1.2.17, Log4j 2.24 and Logback 1.5 print.
TEST(Layout, FollowsEachLibrary) {
  const std::string_view plain = "2023-11-14 22:13:20,123";
  const std::vector<std::array<std::string_view, 4>> rows = {
      {"%d", plain, plain, plain},
      {"%d{ISO8601}", plain, "2023-11-14T22:13:20,123", plain},
      {"%d{ABSOLUTE}", "22:13:20,123", "22:13:20,123", plain},
      {"%d{DATE}", "14 Nov 2023 22:13:20,123", "14 Nov 2023 22:13:20,123", plain},
      {"%c{1}", "NetworkClient", "NetworkClient", "o.a.k.c.NetworkClient"},
      {"%c{2}", "clients.NetworkClient", "clients.NetworkClient", "o.a.k.c.NetworkClient"},
      {"%c{0}", kClient, "NetworkClient", "NetworkClient"},
      {"%c{36}", kClient, kClient, "o.apache.kafka.clients.NetworkClient"},
      {"%c{1.}", kClient, "o.a.k.c.NetworkClient", kClient},
      {"%c{-1}", kClient, "apache.kafka.clients.NetworkClient", kClient},
      {"%5p|%-5p", " INFO|INFO ", " INFO|INFO ", " INFO|INFO "},
      {"%.10c", "workClient", "workClient", "workClient"},
      {"%X", "{}", "{}", ""},
  };
  for (const auto& row : rows) {
    EXPECT_EQ(laid_out(fmt::format("log4j1:{} %m%n", row[0])), fmt::format("{} hi\n", row[1])) << row[0];
    EXPECT_EQ(laid_out(fmt::format("log4j2:{} %m%n", row[0])), fmt::format("{} hi\n", row[2])) << row[0];
    EXPECT_EQ(laid_out(fmt::format("logback:{} %m%n", row[0])), fmt::format("{} hi\n", row[3])) << row[0];
  }
}

TEST(Layout, HasPresets) {
  EXPECT_EQ(laid_out("hadoop"), fmt::format("2023-11-14 22:13:20,123 INFO {}: hi\n", kClient));
  EXPECT_EQ(laid_out("kafka"), fmt::format("[2023-11-14 22:13:20,123] INFO hi ({})\n", kClient));
  EXPECT_EQ(laid_out("spark"), "23/11/14 22:13:20 INFO NetworkClient: hi\n");
  EXPECT_EQ(laid_out("spring-boot"),
            fmt::format("2023-11-14T22:13:20.123Z  INFO 77 --- [           main] {}   : hi\n", kClient));
}

TEST(Layout, ReadsPatternsAsConfigurationFilesHoldThem) {
  EXPECT_EQ(laid_out("%clr(%d{HH:mm:ss.SSS,UTC}){faint} %-12([%thread]) ${PID:-7} %X{user:-nobody} %msg"),
            "22:13:20.123 [main]       7 nobody hi\n");
  EXPECT_EQ(laid_out("%highlight{%p}{INFO=green} %.-10c %notEmpty{[%X{user}] }%l 100%% %m%n"),
            fmt::format("INFO org.apache {}.poll(NetworkClient.java:42) 100% hi\n", kClient));
  EXPECT_EQ(laid_out("%d{EEE, MMMM d ''yy h:mm a} %d{UNIX_MILLIS} %m"),
            "Tue, November 14 '23 10:13 PM 1700000000123 hi\n");
}

TEST(Layout, CountsWidthInCharacters) {
  EXPECT_EQ(laid_out("%4m|%.2m|%.-2m", {.message = "äöü"}), " äöü|öü|äö\n");
}

TEST(Layout, PutsTheTraceAfterTheRecord) {
  const RecordValues failure{.message = "no", .trace = "a.B\n\tat c\n"};
  EXPECT_EQ(laid_out("%m (%M)%n", failure), "no (poll)\na.B\n\tat c\n");
  EXPECT_EQ(laid_out("logback:%m%n%nopex", failure), "no\n");
}

TEST(Layout, EcsIsOneJsonObjectALine) {
  EXPECT_FALSE(nlohmann::json::parse(laid_out("ecs")).contains("error.type"));
  const std::string line =
      laid_out("ecs", {.message = "say \"x\"\nnow", .exception_class = "a.B", .trace = "a.B\n\tat c\n"});
  EXPECT_EQ(line.find('\n'), line.size() - 1);
  const auto record = nlohmann::json::parse(line);
  EXPECT_EQ(record["message"], "say \"x\"\nnow");
  EXPECT_EQ(record["error.type"], "a.B");
  EXPECT_EQ(record["error.stack_trace"], "a.B\n\tat c\n");
}

TEST(Layout, SaysWhatIsWrongWithAPattern) {
  for (const auto& [pattern, cause] :
       std::vector<std::pair<std::string, std::string>>{{"hadop", "the presets are default, hadoop"},
                                                        {"%d %p", "no %m"},
                                                        {"%c{1 %m", "never closed"},
                                                        {"%replace(%m){a,b}", "%replace is not a conversion"},
                                                        {"%d{bbb} %m", "'b' is not a date letter"},
                                                        {"${APP} %m", "has no default"}}) {
    EXPECT_THAT([text = pattern] { parse_layout(text); },
                ::testing::ThrowsMessage<Error>(::testing::HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace logwright::logging
