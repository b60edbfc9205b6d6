#include <gmock/gmock.h>

#include <map>

#include "logging/api.h"
#include "statements/expectations.h"
#include "support/folders.h"
#include "support/java.h"

namespace logwright::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

std::string store(const std::string& release) {
  return compile_java({source_path("tests/statements/releases/" + release + "/Store.java")});
}

std::string billing(const std::string& type) {
  return compile_java({source_path("tests/statements/custom/Billing.java")}) + "/acme/" + type + ".class";
}

TEST(StatementsCommand, Filters) {
  const auto filtered = [](const std::string& option, const std::string& value) {
    return summaries_of(statements_of({store("new"), option, value}));
  };
  EXPECT_THAT(filtered("--level", "warn"),
              ElementsAre("ERROR Disk is full", "ERROR The index is stale", "ERROR Cannot close [+trace]"));
  EXPECT_THAT(filtered("--package", "shop.Leases"), ElementsAre("INFO Lease expired"));
  EXPECT_THAT(filtered("--package", "sho"), IsEmpty());
  EXPECT_THAT(filtered("--text", "INDEX FILE"), ElementsAre("DEBUG Reading the index file of <*>"));
  EXPECT_THAT(filtered("--text", "Opening orders.db"), ElementsAre("INFO Opening <*>"));
  EXPECT_THAT(logwright({"statements", store("new"), "--level", "loud"}).err, HasSubstr("'loud' is not"));
}

TEST(StatementsCommand, TextStaysTextInTablesAndCsv) {
  const std::string id = statements_of({store("old"), "--text", "SUM"}).at(0)["id"];
  EXPECT_EQ(logwright({"statements", store("old"), "--text", "SUM"}).out,
            "shop.Store\n  " + id + "  Store.java:23  INFO   =SUM(1, \"2\") \\u001b[31m\n");
  EXPECT_THAT(
      logwright({"statements", store("old"), "--text", "SUM", "--format", "csv"}).out,
      AllOf(StartsWith("id,class,method,file,line,level,logger,template,variables,complete,"),
            HasSubstr(id + ",shop.Store,close,Store.java,23,INFO,shop.Store,\"'=SUM(1, \"\"2\"\") ")));
}

TEST(StatementsCommand, IdsSurviveEditsElsewhere) {
  const auto ids_of = [](const std::string& release) {
    std::map<std::string, std::string> ids;
    for (const json& statement : statements_of({store(release)}))
      ids[statement["template"]] = statement["id"];
    return ids;
  };
  const auto before = ids_of("old");
  const auto after = ids_of("new");
  for (const char* text : {"Opening <*>", "The index is stale", "Flushing", "Cannot close"})
    EXPECT_EQ(before.at(text), after.at(text)) << text;
}

TEST(StatementsCommand, DiffSaysWhatAReleaseChanged) {
  std::vector<std::string> changes;
  for (const json& change : statements_of({store("new"), "--diff", store("old")})) {
    changes.push_back(change["change"].get<std::string>() + " " + summaries_of({change})[0] +
                      (change.contains("old") ? " < " + summaries_of({change["old"]})[0] : ""));
  }
  EXPECT_THAT(changes, UnorderedElementsAre(
                           "added ERROR Disk is full", "removed INFO Cache warmed",
                           "reworded DEBUG Reading the index file of <*> < DEBUG Reading the index of <*>",
                           "relevelled ERROR The index is stale < WARN The index is stale",
                           "moved INFO Lease expired < INFO Lease expired"));
  const Result changed = logwright({"statements", store("new"), "--diff", store("old"), "--check"});
  EXPECT_EQ(changed.status, 1);
  EXPECT_THAT(changed.out, HasSubstr("relevelled  shop.Store.open (Store.java:15)\n   -  WARN   The index is "
                                     "stale\n   +  ERROR  The index is stale\n"));
  EXPECT_EQ(logwright({"statements", store("new"), "--diff", store("new"), "--check"}).status, 0);
}

TEST(StatementsCommand, LibrariesInformButStayOut) {
  const std::vector<json> statements = statements_of({billing("Billing"), "--lib", billing("Notices")});
  EXPECT_THAT(summaries_of(statements), ElementsAre("WARN [notice] Card expires soon"));
}

TEST(StatementsCommand, CallsListsWrappersToo) {
  const std::vector<json> calls = logwright({"statements", billing("Notices"), "--calls"}).json_lines();
  ASSERT_EQ(calls.size(), 2);
  EXPECT_EQ(calls[0]["method"], "warn");
  EXPECT_EQ(calls[0]["role"], "wrapper");
  EXPECT_EQ(calls[1]["statement"], statements_of({billing("Notices")}).at(0)["id"]);
}

TEST(ConfigurationFile, AddsAnApi) {
  EXPECT_THAT(logwright({"statements", billing("Billing")}).err,
              HasSubstr("acme.AuditLog looks like a logger"));
  const TempFolder project;
  project.write("logwright.toml",
                "\xEF\xBB\xBFversion = 1\r\n[[api]]\r\nname = 'audit'\r\ntypes = "
                "['acme.AuditLog']\r\ndialect = 'printf'\r\n"
                "levels = ['info']\r\nmethods = { alarm = 'fatal' }");
  project.write("module/empty", "");
  const Result result =
      logwright({"statements", billing("Billing"), "--format", "json"}, {.folder = project / "module"});
  EXPECT_THAT(summaries_of(result.json_lines()),
              ElementsAre("INFO Charged <*>", "FATAL Charge failed [+trace]"));
}

TEST(ConfigurationFile, MistakesNameTheLine) {
  const TempFolder folder;
  const auto error_for = [&](const std::string& text) {
    const Result result = logwright({"statements", store("old"), "--config", folder.write("my.toml", text)});
    EXPECT_EQ(result.status, 2);
    return result.err;
  };
  EXPECT_THAT(error_for("[[apis]]"), HasSubstr("my.toml:1: 'apis' is not a known key"));
  EXPECT_THAT(error_for("version = 2"), HasSubstr("my.toml:1: 'version' must be 1"));
  EXPECT_THAT(error_for("[[api]]\nname = 'a'\ntype = 'b'"),
              HasSubstr("my.toml:3: 'type' is not a known key"));
  EXPECT_THAT(error_for("[[api]]\nname = 'a'\ntypes = 'b'\n[api.methods]\nsay = 'loud'"),
              HasSubstr("my.toml:5: 'say' must be trace"));
  EXPECT_THAT(error_for("[[api]]\nname = 'a'\nlevels = ['info']"), HasSubstr("'types' is missing"));
  EXPECT_THAT(error_for("\n[[api"), HasSubstr("my.toml:2: "));
}

TEST(BuiltInApis, TellHowToWriteAStatement) {
  const logging::ApiTable apis;
  const logging::Api* jul = apis.find_by_logger_type("java.util.logging.Logger");
  ASSERT_NE(jul, nullptr);
  EXPECT_EQ(jul->spellings.at(logging::Level::kInfo).method, "info");
  EXPECT_EQ(jul->spellings.at(logging::Level::kWarn).constant, "WARNING");
  EXPECT_EQ(jul->level_guard, "isLoggable");
  EXPECT_EQ(apis.find_by_logger_type("java.lang.System.Logger")->level_method, "log");
  EXPECT_EQ(apis.find_by_logger_type("x.org.apache.logging.log4j.Logger")->name, "log4j2");
  EXPECT_EQ(apis.find_by_logger_type("x.org.apache.log4j.Logger")->name, "log4j1");
  EXPECT_EQ(apis.find_by_logger_type("com.acme.Logger"), nullptr);
}

}  // namespace
}  // namespace logwright::testing
