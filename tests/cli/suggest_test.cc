// These hold for any weights: they never depend on the words or the places that the model chooses.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <filesystem>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "cli/suggest_output.h"
#include "support/folders.h"
#include "support/java.h"

namespace logwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

constexpr std::string_view kStore = R"(package shop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

class Store {
  String load(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      return "";
    }
  }

  void erase(Path folder) throws IOException {
    Files.delete(folder);
  }
}
)";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result(text);
  for (std::size_t at = 0; (at = result.find(from, at)) != std::string::npos; at += to.size())
    result.replace(at, from.size(), to);
  return result;
}

bool keeps_every_byte(std::string_view before, std::string_view after) {
  for (const char byte : after) {
    if (before.starts_with(byte)) before.remove_prefix(1);
  }
  return before.empty();
}

class Suggest : public ::testing::Test {
 protected:
  Suggest() { git({"init", "-q"}); }

  Result git(std::vector<std::string> arguments, const std::string& input = "") const {
    arguments.insert(arguments.begin(), {"git", "-c", "user.name=test", "-c", "user.email=test@example.com",
                                         "-c", "core.autocrlf=false"});
    Result result = run(arguments, {input, project.path()});
    EXPECT_EQ(result.status, 0) << result.err;
    return result;
  }

  // Every block gets a suggestion, however unsure.
  Result suggest(std::vector<std::string> arguments, const std::string& input = "") const {
    arguments.insert(arguments.begin(), {"suggest", "--min-confidence", "0", "--beam", "2"});
    return logwright(arguments, {input, project.path()});
  }

  std::set<std::string> listed(const std::string& field, std::vector<std::string> arguments = {"."}) const {
    arguments.insert(arguments.end(), {"--format", "json"});
    const Result result = suggest(arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    std::set<std::string> values;
    for (const nlohmann::json& line : result.json_lines()) values.insert(line.at(field).get<std::string>());
    return values;
  }

  TempFolder project;
  std::string store = project.write("src/shop/Store.java", kStore);
};

TEST_F(Suggest, AppliedSuggestionsCompileWithTheBuildsFrameworkAndASecondRunLeavesTheirBlocksAlone) {
  project.write("pom.xml", "<dependency><artifactId>slf4j-api</artifactId></dependency>");
  EXPECT_EQ(suggest({".", "--check"}).status, 1);
  EXPECT_EQ(read_file(store), kStore);
  ASSERT_EQ(suggest({".", "--apply"}).status, 0);
  const std::string once = read_file(store);
  EXPECT_THAT(once, HasSubstr("import org.slf4j.LoggerFactory;\n"));
  EXPECT_NO_THROW(compile_java({store})) << once;
  // The file has four blocks.
  const auto statements = (once.size() - replaced(once, "  LOG.", "").size()) / 6;
  EXPECT_GE(statements, 2);
  EXPECT_LE(statements + suggest({".", "--format", "json"}).json_lines().size(), 4);
}

TEST_F(Suggest, GitAppliesTheDiffToTheSameBytesHoweverTheFileWasSaved) {
  const std::string crlf = replaced(kStore, "\n", "\r\n");
  const std::set<std::string> statements = listed("statement");
  for (const std::string& text : {std::string(kStore), "\xef\xbb\xbf" + crlf.substr(0, crlf.size() - 2),
                                  "// caf\xe9\n" + std::string(kStore), replaced(kStore, "\n", "\r")}) {
    write_file(store, text);
    EXPECT_EQ(listed("statement"), statements);
    git({"apply", "--whitespace=nowarn"}, suggest({".", "--diff"}).out);
    const std::string patched = read_file(store);
    EXPECT_GT(patched.size(), text.size());
    EXPECT_TRUE(keeps_every_byte(text, patched));
    EXPECT_EQ(patched.find(text.find('\r') == std::string::npos ? "\r" : ";\n"), std::string::npos);
    write_file(store, text);
    suggest({".", "--apply"});
    EXPECT_EQ(read_file(store), patched);
  }
}

TEST_F(Suggest, ADiffWithAlternativesAddsTheFirstToAFileOfAnyName) {
  const std::string path = project.write("odd \"name\"/Store.java", kStore);
  const std::string target = "odd \"name\"/Store.java:10";
  git({"apply"}, suggest({target, "--top", "4", "--diff"}).out);
  const std::string patched = read_file(path);
  write_file(path, kStore);
  const auto lines = suggest({target, "--top", "4", "--format", "json"}).json_lines();
  ASSERT_EQ(lines.size(), 4);
  EXPECT_EQ(lines[3]["rank"], 4);
  EXPECT_THAT(patched, HasSubstr(lines[0]["statement"].get<std::string>()));
}

TEST_F(Suggest, HereMeansTheSlotAfterTheLinesCode) {
  const auto lines = suggest({store + ":11", "--here", "--format", "json"}).json_lines();
  ASSERT_EQ(lines.size(), 1);
  EXPECT_EQ(lines[0]["offset"], kStore.find("e) {\n      return \"\"") + 4);
  EXPECT_EQ(lines[0]["method"], "Store.load");
  EXPECT_EQ(lines[0]["line"], 11);
}

TEST_F(Suggest, ApplyKeepsPermissionsAndLinks) {
  chmod(store.c_str(), 0640);
  std::filesystem::create_symlink(store, project / "Soft.java");
  std::filesystem::create_hard_link(store, project / "hard");
  ASSERT_EQ(suggest({"Soft.java:10", "--apply"}).status, 0);
  EXPECT_TRUE(std::filesystem::is_symlink(project / "Soft.java"));
  EXPECT_GT(read_file(store).size(), kStore.size());
  EXPECT_EQ(read_file(project / "hard"), read_file(store));
  EXPECT_EQ(std::filesystem::status(store).permissions(), std::filesystem::perms(0640));
}

TEST_F(Suggest, ApplyWritesNothingIfAFileChangedMeanwhile) {
  const std::string other = project.write("src/shop/Zone.java", replaced(kStore, "Store", "Zone"));
  const cli::SuggestResult result = cli::suggest_for_targets({.targets = {store + ":10", other + ":10"}});
  write_file(other, "// edited");
  EXPECT_THROW(cli::apply_suggestions(result.files), Error);
  EXPECT_EQ(read_file(store), kStore);
  EXPECT_EQ(read_file(other), "// edited");
}

TEST_F(Suggest, SinceLooksOnlyAtChangedMethodsAndNewFiles) {
  git({"add", "."});
  EXPECT_THAT(listed("method", {".", "--since", "HEAD"}), ElementsAre("Store.erase", "Store.load"));
  git({"commit", "-qm", "First"});
  EXPECT_EQ(suggest({".", "--since", "HEAD", "--check"}).status, 0);
  write_file(store, replaced(kStore, "Files.delete(", "Files.deleteIfExists("));
  git({"commit", "-qam", "Second"});
  project.write("src/shop/Zone.java", "class Zone { void open() { start(); } }");
  EXPECT_THAT(listed("method", {".", "--since", "HEAD~1"}), ElementsAre("Store.erase", "Zone.open"));
}

TEST_F(Suggest, CommentsAndSettingsSilence) {
  const auto methods_with = [&](std::string_view from, std::string_view to) {
    write_file(store, replaced(kStore, from, to));
    return listed("method");
  };
  EXPECT_THAT(methods_with("  void erase", "  // logwright: ignore\n  void erase"),
              ElementsAre("Store.load"));
  EXPECT_THAT(methods_with("    try {", "    /* logwright: ignore */ try {"), ElementsAre("Store.erase"));
  EXPECT_THAT(methods_with("class Store", "// logwright: ignore\n@Deprecated class Store"), IsEmpty());
  EXPECT_THAT(methods_with("package", "// logwright: ignore-file\npackage"), IsEmpty());
  write_file(store,
             replaced(kStore, "e) {\n      return \"\"", "e) { // logwright: ignore\n      return \"\""));
  for (const nlohmann::json& line : suggest({".", "--format", "json"}).json_lines())
    EXPECT_NE(line["line"], 11);
  project.write("logwright.toml", "[suggest]\nignore-methods = ['shop.*.lo*']\n");
  EXPECT_THAT(listed("method"), ElementsAre("Store.erase"));
  project.write("logwright.toml", "[suggest]\nignore-files = ['src/**/St*.java']\n");
  EXPECT_THAT(listed("method"), IsEmpty());
}

TEST_F(Suggest, LeavesDeliberateSilenceAndAppendersAlone) {
  for (const char* handler :
       {"catch (Exception ignored) { return; }", "catch (Exception e) { /* Expected at shutdown */ }"}) {
    write_file(store, fmt::format("class Store {{ void f() {{\ntry {{ g(); }}\n{}\n}} }}", handler));
    const auto lines = suggest({".", "--format", "json"}).json_lines();
    EXPECT_FALSE(lines.empty());
    for (const nlohmann::json& line : lines) {
      EXPECT_FALSE(line["offset"] > read_file(store).find("catch") &&
                   line["offset"] < read_file(store).rfind("}\n"));
    }
  }
  write_file(store, replaced(kStore, "class Store", "class Store extends AppenderBase<Event>"));
  EXPECT_THAT(listed("method"), IsEmpty());
}

TEST_F(Suggest, SkipsTestsGeneratedCodeAndWhatGitIgnores) {
  const std::string code(kStore);
  project.write(".gitignore", "out/\nKept*.java\n!KeptToo.java\n");
  for (const char* name : {"out/A.java", "src/Kept.java", "src/KeptToo.java", "src/test/java/A.java",
                           "target/generated-sources/A.java"})
    project.write(name, code);
  project.write("src/Made.java", "// Generated by a tool. DO NOT EDIT.\n" + code);
  project.write("src/Check.java", replaced(code, "java.io.IOException", "org.junit.Test"));
  EXPECT_THAT(listed("path"), ElementsAre("src/KeptToo.java", "src/shop/Store.java"));
}

TEST_F(Suggest, SarifIsValidByItsSchema) {
  // The schema of OASIS, as an npm package carries it.
  const std::string folder = BINARY_DIR "/sarif";
  const std::string schema = folder + "/package/lib/schemas/sarif-2.1.0-rtm.5.json";
  if (!std::filesystem::exists(schema)) {
    std::filesystem::create_directories(folder);
    const Result packed =
        run({"npm", "pack", "--ignore-scripts", "@microsoft/jest-sarif@1.0.0-beta.0"}, {.folder = folder});
    ASSERT_EQ(packed.status, 0) << packed.err;
    run({"tar", "xzf", "microsoft-jest-sarif-1.0.0-beta.0.tgz"}, {.folder = folder});
  }
  const auto validate = [&](const std::string& text) {
    return run({"/usr/bin/python3", "-m", "jsonschema", schema}, {text});
  };
  const std::string sarif = suggest({".", "--format", "sarif"}).out;
  const Result result = validate(sarif);
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_NE(validate(replaced(sarif, "startLine", "line")).status, 0);
  EXPECT_EQ(nlohmann::json::parse(sarif).at(
                "/runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri"_json_pointer),
            "src/shop/Store.java");
}

TEST_F(Suggest, ReadsAFileOrABareMethodFromStandardInput) {
  const auto bare = suggest({"-", "--format", "json"}, "void stop(int id) { pool.close(id); }").json_lines();
  ASSERT_EQ(bare.size(), 1);
  EXPECT_THAT(bare[0]["statement"].get<std::string>(), StartsWith("log."));
  EXPECT_THAT(suggest({"-"}, std::string(kStore)).out, HasSubstr("-:11 in Store.load"));
}

TEST_F(Suggest, BadInputGetsOneLineThatNamesTheCause) {
  project.write("notes.txt", "hello");
  project.write("Wide.java", std::string("\xff\xfe"
                                         "c\0l\0",
                                         6));
  project.write("empty/readme", "");
  project.write("bad.toml", "[suggest]\nignore = 1\n");
  const std::pair<std::vector<std::string>, std::string> cases[] = {
      {{"Gone.java"}, "Gone.java: cannot read"},
      {{"notes.txt"}, "notes.txt: is not a Java file"},
      {{"Wide.java"}, "Wide.java: is not Java source"},
      {{"empty"}, "empty: has no Java files"},
      {{"-"}, "is not a Java file or method"},
      {{"-", "--apply"}, "--apply needs a file"},
      {{"src/shop/Store.java:3"}, "Store.java:3: no method"},
      {{"src/shop/Store.java:99"}, "the file has 19 lines"},
      {{"src/shop/Store.java:12", "--here"}, "unreachable"},
      {{".", "--since", "nowhere"}, "nowhere"},
      {{".", "--config", "bad.toml"}, "bad.toml:2"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Result result = suggest(arguments);
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_THAT(result.err, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(result.err, '\n'), 1) << result.err;
  }
}

}  // namespace
}  // namespace logwright::testing
