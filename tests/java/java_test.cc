// A comment in a fixture says what holds at the slot after the token before it:
//
//   // no slot
//   // offers: a b.getId()             arguments that may be logged
//   // withholds: c d.size()           and those that may not
//   // writes warn a b !e: STATEMENT   for that level, those values and the exception `e`
//
// Besides, every fixture must compile with all that is offered logged at every slot.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "base/files.h"
#include "base/text.h"
#include "java/build_files.h"
#include "java/fixture.h"
#include "java/lines.h"
#include "support/folders.h"
#include "support/java.h"

namespace logwright::testing {
namespace {

using ::testing::HasSubstr;

void check_comment(const JavaFixture& fixture, const JavaFixture::Place* place, std::string_view comment) {
  if (comment == "no slot") {
    EXPECT_EQ(place, nullptr);
    return;
  }
  const bool offers = consume_prefix(comment, "offers: ");
  if (offers || consume_prefix(comment, "withholds: ")) {
    ASSERT_NE(place, nullptr);
    std::vector<std::string> texts;
    for (const java::Argument& argument : java::Arguments(*place->method).at(*place->slot))
      texts.push_back(argument.text);
    for (const std::string_view text : split(comment, ' '))
      EXPECT_EQ(std::ranges::count(texts, text) > 0, offers) << text;
  } else if (consume_prefix(comment, "writes ")) {
    ASSERT_NE(place, nullptr);
    const std::size_t colon = comment.find(": ");
    const std::vector<std::string_view> words = split(comment.substr(0, colon), ' ');
    std::vector<std::string> values(words.begin() + 1, words.end());
    std::string cause;
    if (words.back().starts_with('!')) {
      cause = words.back().substr(1);
      values.pop_back();
    }
    EXPECT_EQ(fixture.statement(*place, JavaFixture::message(*logging::parse_level(words[0]), values, cause)),
              comment.substr(colon + 2));
  }
}

void check_comments(const JavaFixture& fixture) {
  const java::Tokens& tokens = fixture.file().tokens();
  const java::Lines lines(tokens.text());
  for (uint32_t token = 0; token < tokens.size(); ++token) {
    const auto place = std::ranges::find(fixture.places(), tokens.end(token), &JavaFixture::Place::offset);
    for (const std::string_view line : split(tokens.gap_after(token), '\n')) {
      if (!contains(line, "// ")) continue;
      SCOPED_TRACE(fmt::format("{}:{}", fixture.file().path(), lines.line_of(tokens.begin(token))));
      check_comment(fixture, place == fixture.places().end() ? nullptr : &*place,
                    line.substr(line.find("// ") + 3));
    }
  }
}

// Checks a folder's fixtures, and writes them saturated into `out`.
std::vector<std::string> check_folder(const std::string& name, const TempFolder& out) {
  const std::string folder = source_path("tests/java/" + name);
  const java::Project project(files_below(folder, ".java"));
  std::vector<std::string> written;
  for (const std::string& path : project.paths()) {
    const JavaFixture fixture(project, path, read_file(path));
    check_comments(fixture);
    written.push_back(out.write(path.substr(folder.size() + 1), fixture.saturated()));
  }
  EXPECT_FALSE(written.empty());
  return written;
}

TEST(JavaFixtures, KeepTheirCommentsCompileAndRunWithEverySlotLogged) {
  const TempFolder out;
  const JavacOptions options = {.projects = {"slf4j", "log4j1", "log4j2", "commons-logging", "jboss-logging",
                                             "flogger", "netty", "jetty9", "tomcat", "maven", "lombok"},
                                .flags = {"-processorpath", class_path({"lombok"})}};
  const std::string classes = compile_java(check_folder("fixtures", out), options);
  const Result result = run_java(classes, {"fixtures.Nulls"});
  EXPECT_EQ(result.status, 0) << result.err.substr(result.err.size() -
                                                   std::min<std::size_t>(result.err.size(), 1000));
  EXPECT_EQ(result.out, "unchanged\n");
  EXPECT_THAT(result.err, HasSubstr("It's 5%"));
}

TEST(JavaFixtures, OfJava25KeepTheirCommentsAndCompileWhereItIsInstalled) {
  const TempFolder out;
  std::vector<std::string> command = check_folder("recent", out);
  std::error_code no_folder;
  for (const auto& jdk : std::filesystem::directory_iterator("/usr/lib/jvm", no_folder)) {
    if (!contains(jdk.path().filename().native(), "-25") || !exists(jdk.path() / "bin/javac")) continue;
    command.insert(command.begin(),
                   {jdk.path() / "bin/javac", "-J-XX:TieredStopAtLevel=1", "-d", out / "classes"});
    const Result result = run(command);
    EXPECT_EQ(result.status, 0) << result.err;
    break;
  }
}

// The text with a statement at the slot that `^` marks.
std::string with_statement(std::string text, const std::string& path = "A.java",
                           const std::string& cause = "") {
  const std::size_t offset = text.find('^');
  const java::Project project;
  const JavaFixture fixture(project, path, text.erase(offset, 1));
  const auto place = std::ranges::find(fixture.places(), offset, &JavaFixture::Place::offset);
  if (place == fixture.places().end()) return "no slot";
  return java::apply_edits(text, fixture.edits(*place, {.texts = {"Hi"}, .cause = cause}));
}

std::string in_method(const std::string& body) {
  return "import org.slf4j.Logger;\nclass A {\n  static final Logger log = make();\n  void f() {\n" + body +
         "  }\n}\n";
}

TEST(Placing, FollowsTheCodeAround) {
  const std::pair<std::string, std::string> cases[] = {
      {"    a();^ // why\n", "    a(); // why\n    log.info(\"Hi\");\n"},
      {"    a();^ b();\n", "    a(); log.info(\"Hi\"); b();\n"},
      {"    if (x)\n      a();^\n", "    if (x)\n      a();\n    log.info(\"Hi\");\n"},
      {"    if (x)\n      while (y) {\n      }^\n",
       "    if (x)\n      while (y) {\n      }\n    log.info(\"Hi\");\n"},
      {"    a(1,\n        2);^\n", "    a(1,\n        2);\n    log.info(\"Hi\");\n"},
      {"    if (x) {^ }\n", "    if (x) {\n      log.info(\"Hi\");\n    }\n"},
      {"    if (x) {^ /* no */ }\n", "    if (x) { /* no */\n      log.info(\"Hi\");\n    }\n"},
      {"    switch (x) {\n      case 1:\n        a();^\n      case 2:\n    }\n",
       "    switch (x) {\n      case 1:\n        a();\n        log.info(\"Hi\");\n      case 2:\n    }\n"},
  };
  for (const auto& [before, after] : cases) EXPECT_EQ(with_statement(in_method(before)), in_method(after));
}

TEST(Placing, KeepsAByteOrderMarkCrLfTabsAndLatin1) {
  EXPECT_EQ(with_statement("\xef\xbb\xbf/** Caf\xe9 */\r\nclass A {\r\n\tvoid f() {^\r\n\t}\r\n}"),
            "\xef\xbb\xbfimport java.util.logging.Logger;\r\n\r\n/** Caf\xe9 */\r\nclass A {\r\n"
            "\tprivate static final Logger LOG = Logger.getLogger(A.class.getName());\r\n\r\n"
            "\tvoid f() {\r\n\t\tLOG.info(\"Hi\");\r\n\t}\r\n}");
}

TEST(Placing, KeepsImportsSorted) {
  EXPECT_THAT(
      with_statement("package p;\n\nimport java.io.File;\nimport org.a.B;\n\nclass A { void f(Error e) {^} }",
                     "A.java", "e"),
      HasSubstr("import java.io.File;\nimport java.util.logging.Level;\nimport "
                "java.util.logging.Logger;\nimport org.a.B;\n"));
  EXPECT_THAT(with_statement("package p;\n\nclass A { void f() {^} }"),
              HasSubstr("package p;\n\nimport java.util.logging.Logger;\n\nclass A"));
}

TEST(NewLogger, IsOfTheFrameworkThatTheBuildNames) {
  const auto dependency = [](const std::string& artifact, const std::string& rest = "") {
    return "<dependency><artifactId>" + artifact + "</artifactId>" + rest + "</dependency>";
  };
  const std::string cases[][3] = {
      {"pom.xml", dependency("slf4j-api"), "slf4j"},
      {"pom.xml", dependency("spring-boot-starter-web"), "slf4j"},
      {"pom.xml", dependency("log4j-core") + dependency("slf4j-api", "<scope>test</scope>"), "log4j2"},
      {"pom.xml", "<!--" + dependency("slf4j-api") + "-->", "jul"},
      {"pom.xml", "<dependencyManagement>" + dependency("slf4j-api") + "</dependencyManagement>", "jul"},
      {"pom.xml",
       dependency("a",
                  "<exclusions><exclusion><artifactId>commons-logging</artifactId></exclusion></exclusions>"),
       "jul"},
      {"build.gradle", "dependencies {\n  implementation 'org.apache.logging.log4j:log4j-api:2.24.0'\n}",
       "log4j2"},
      {"build.gradle", "testImplementation 'org.slf4j:slf4j-api:2'\n// api 'org.slf4j:slf4j-api:2'", "jul"},
      {"build.gradle.kts", "dependencies { api(libs.slf4j.api) }", "slf4j"},
      {"src/module-info.java", "module a { requires org.slf4j; }", "slf4j"},
      {"src/module-info.java", "module a { exports a; }", "system-logger"},
  };
  for (const auto& [name, text, api] : cases) {
    const TempFolder project;
    project.write(name, text);
    EXPECT_EQ(java::api_of_build(project / "src/a/A.java"), api) << text;
  }
  const TempFolder project;
  project.write("pom.xml", dependency("logback-classic"));
  EXPECT_THAT(with_statement("class A { void f() {^} }", project / "src/A.java"),
              HasSubstr("import org.slf4j.Logger;\nimport org.slf4j.LoggerFactory;\n"));
}

TEST(Reading, SurvivesEveryPrefixOfAFile) {
  const std::string text = read_file(source_path("tests/java/fixtures/Slots.java"));
  const java::Project project;
  for (std::size_t size = 0; size < text.size(); size += 37) {
    const JavaFixture fixture(project, "Slots.java", text.substr(0, size));
    EXPECT_GE(fixture.saturated().size(), size);
  }
}

}  // namespace
}  // namespace logwright::testing
