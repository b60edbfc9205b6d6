#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <map>

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "logging/template.h"
#include "statements/expectations.h"
#include "support/folders.h"
#include "support/java.h"

namespace logwright::testing {
namespace {

using nlohmann::json;
using ::testing::UnorderedElementsAreArray;

std::vector<std::string> sources_in(const std::string& folder) {
  return files_below(source_path("tests/statements/" + folder), ".java");
}

const std::vector<std::string> kApiProjects = {"slf4j",         "log4j1",  "log4j2", "commons-logging",
                                               "jboss-logging", "flogger", "netty",  "jetty9",
                                               "tomcat",        "maven"};

// A folder in which the fixtures' bundles have their places on the class path.
std::string bundle_folder(const TempFolder& folder) {
  folder.write("resources/apis/Messages.properties",
               read_file(source_path("tests/statements/apis/Messages.properties")));
  folder.write("resources/org/apache/catalina/startup/LocalStrings_fr.properties",
               "catalina.startup=Le démarrage du serveur a pris [{0}] millisecondes");
  return folder / "resources";
}

TEST(Templates, ComeFromConcatRecipes) {
  expect_as_commented(statements_of({compile_java(sources_in("fixtures"))}), sources_in("fixtures"));
}

TEST(Templates, ComeFromBuilderChainsAndAccessors) {
  const std::string classes = compile_java(sources_in("fixtures"), {.flags = {"-g", "--release", "8"}});
  expect_as_commented(statements_of({classes}), sources_in("fixtures"));
}

TEST(Templates, NeedNoDebugInformation) {
  const std::vector<json> bare =
      statements_of({compile_java(sources_in("fixtures"), {.flags = {"-g:none"}})});
  EXPECT_THAT(summaries_of(bare),
              UnorderedElementsAreArray(summaries_of(statements_of({compile_java(sources_in("fixtures"))}))));
  EXPECT_TRUE(bare.at(0)["line"].is_null() && bare.at(0)["file"].is_null());
}

TEST(Templates, DoNotDependOnTheThreadCount) {
  const std::string jar = class_path({"kafka-core"});
  EXPECT_EQ(statements_of({jar, "--threads", "1"}), statements_of({jar, "--threads", "5"}));
}

TEST(Apis, AreKnownWithOrWithoutTheirJars) {
  const TempFolder folder;
  const std::string classes = compile_java(sources_in("apis"), {.projects = kApiProjects});
  expect_as_commented(statements_of({classes, bundle_folder(folder)}), sources_in("apis"));
  expect_as_commented(statements_of({classes, bundle_folder(folder), "--lib", class_path(kApiProjects)}),
                      sources_in("apis"));
}

TEST(Scala, SparkTraitAndStructuredMessages) {
  const std::vector<json> statements =
      statements_of({class_path({"spark-core"}), "--package", "org.apache.spark.SparkContext"});
  EXPECT_THAT(summaries_of(statements),
              ::testing::IsSupersetOf({"INFO Running Spark version <*>", "INFO Submitted application: <*>",
                                       "ERROR Error initializing SparkContext. [+trace]"}));
  EXPECT_GT(statements_of({class_path({"spark-core"})}).size(), 1600);
}

TEST(Scala, KafkaTraitMayAddItsPrefix) {
  const std::vector<json> found = statements_of(
      {class_path({"kafka-core"}), "--text", "Timed out waiting for the controller to approve"});
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0]["file"], "BrokerServer.scala");
  EXPECT_EQ(found[0]["line"], 746);
  EXPECT_EQ(found[0]["alternatives"][0]["template"], "<*>" + found[0]["template"].get<std::string>());
}

TEST(Scala, InlinedStatementsKeepTheirOwnLines) {
  const std::vector<json> found =
      statements_of({class_path({"kafka-core"}), "--text", "Unexpected processor with"});
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0]["line"], 365);
}

TEST(Kotlin, LambdasBlocksAndInlinedCode) {
  const std::string source = source_path("tests/statements/kotlin/Orders.kt");
  const std::string classes = fmt::format(BINARY_DIR "/fixtures/kotlin-{:016x}",
                                          stable_hash(read_file(source) + class_path({"kotlin-compiler"})));
  if (!std::filesystem::exists(classes)) {
    const std::string unfinished = fmt::format("{}.{}", classes, getpid());
    const Result result =
        run_java(class_path({"kotlin-compiler"}),
                 {"org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-no-stdlib", "-no-reflect", "-nowarn", "-cp",
                  class_path({"slf4j", "kotlin-logging", "kotlin-compiler"}), "-d", unfinished, source});
    ASSERT_EQ(result.status, 0) << result.err;
    std::filesystem::rename(unfinished, classes);
  }
  expect_as_commented(statements_of({classes}), {source});
}

// A row of format-cases.tsv: a call, and what the real library printed for it.
struct FormatCase {
  std::string api;
  std::string call;
  std::string printed;
};

std::vector<FormatCase> read_format_cases() {
  const std::string table = read_file(source_path("tests/statements/format-cases.tsv"));
  std::vector<FormatCase> cases;
  for (const std::string_view line : split(table, '\n')) {
    const std::vector<std::string_view> cells = split(line, '\t');
    // tinylog reads quotes only if it is configured to, which the code does not show.
    if (cells.size() != 3 || cells[0] == "api" || cells[1].starts_with("esc.")) continue;
    FormatCase& row = cases.emplace_back(FormatCase{std::string(cells[0]), std::string(cells[1])});
    for (std::size_t at = 0; at < cells[2].size(); at += cells[2][at] == '\\' ? 2 : 1)
      row.printed += cells[2][at];
    if (row.call.starts_with("fmt.format")) row.call.replace(0, 10, "org.tinylog.Logger.info");
  }
  return cases;
}

// One method a line, so that case N is on line N + 2.
std::string format_cases_source(const std::vector<FormatCase>& cases) {
  const std::map<std::string, std::pair<std::string, std::string>> loggers = {
      {"slf4j", {"org.slf4j.Logger", ""}},
      {"log4j-2", {"org.apache.logging.log4j.Logger", "org.apache.logging.log4j.Level"}},
      {"log4j-1", {"org.apache.log4j.Logger", ""}},
      {"netty", {"io.netty.util.internal.logging.InternalLogger", ""}},
      {"commons", {"org.apache.commons.logging.Log", ""}},
      {"jul", {"java.util.logging.Logger", "java.util.logging.Level"}},
      {"system", {"System.Logger", "System.Logger.Level"}},
      {"jboss", {"org.jboss.logging.Logger", ""}},
      {"flogger", {"com.google.common.flogger.FluentLogger", ""}},
      {"tinylog", {"Object", ""}},
      {"jetty", {"org.eclipse.jetty.util.log.Logger", ""}},
      {"tomcat", {"org.apache.juli.logging.Log", ""}}};
  std::string source =
      "import org.apache.logging.log4j.message.*; import org.apache.tomcat.util.res.StringManager; class "
      "Cases {"
      " static final IllegalStateException ex = new IllegalStateException(\"boom\"); Object bad; "
      "org.slf4j.Marker marker;"
      " static final java.util.ResourceBundle bundle = java.util.ResourceBundle.getBundle(\"apis.Messages\");"
      " static final org.apache.logging.log4j.Logger fmtLog = "
      "org.apache.logging.log4j.LogManager.getFormatterLogger();"
      " static final StringManager sm = StringManager.getManager(\"org.apache.catalina.startup\");"
      " static final StringManager fr = StringManager.getManager(\"org.apache.catalina.startup\", "
      "java.util.Locale.FRENCH);\n";
  for (const FormatCase& row : cases) {
    const auto& [type, level] = std::prev(loggers.upper_bound(row.api))->second;
    std::string call = row.call;
    if (contains(call, "Level.")) call.replace(call.find("Level."), 5, level);
    source += fmt::format("void case{}({} log) {{ {}; }}\n", &row - cases.data(), type, call);
  }
  return source + "}\n";
}

bool fits_message(const json& message, std::string_view printed) {
  const std::string spelling = message["template"];
  logging::Template text;
  std::string_view rest = spelling;
  for (std::size_t at = 0; (at = rest.find(logging::kWildcard)) != std::string_view::npos;
       rest.remove_prefix(at + 3)) {
    text.append(rest.substr(0, at));
    text.append(logging::Variable());
  }
  text.append(rest);
  const bool traced = printed.ends_with(" [[+trace]]");
  return message["throwable"] == traced && text.fits(printed.substr(0, printed.size() - (traced ? 11 : 0)));
}

TEST(FormatCases, EachTemplateFitsWhatTheLibraryPrinted) {
  const std::vector<FormatCase> cases = read_format_cases();
  ASSERT_GT(cases.size(), 90);
  const TempFolder folder;
  const std::string classes = compile_java({folder.write("Cases.java", format_cases_source(cases)),
                                            source_path("tests/statements/apis/stubs/tinylog/Logger.java")},
                                           {.projects = kApiProjects});
  std::map<std::size_t, json> by_case;
  for (const json& statement :
       statements_of({classes, bundle_folder(folder), "--lib", class_path({"tomcat"})})) {
    by_case[statement["line"].get<std::size_t>() - 2] = statement;
  }
  std::size_t with_words = 0;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const FormatCase& row = cases[index];
    SCOPED_TRACE(row.api + " " + row.call);
    if (row.printed == "[[no event]]") {
      // A chain that never ends is no statement. A call whose format fails at run time is one.
      EXPECT_EQ(by_case.contains(index), !contains(row.call, "setMessage"));
      continue;
    }
    ASSERT_TRUE(by_case.contains(index));
    const std::vector<json> messages = messages_of(by_case[index]);
    EXPECT_TRUE(std::ranges::any_of(messages,
                                    [&](const json& message) { return fits_message(message, row.printed); }))
        << row.printed << " fits none of " << ::testing::PrintToString(summaries_of(messages));
    with_words += by_case[index]["template"] != "<*>" ? 1 : 0;
  }
  EXPECT_GE(with_words, cases.size() - 8) << "a bare <*> fits anything";
}

}  // namespace
}  // namespace logwright::testing
