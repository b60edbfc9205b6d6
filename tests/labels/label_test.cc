#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "base/files.h"
#include "base/text.h"
#include "labels/label_file.h"
#include "support/folders.h"
#include "support/java.h"

namespace logwright::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string release(const std::string& name) {
  return compile_java({source_path("tests/labels/" + name + "/Store.java")});
}

// The id of the statement whose template starts so.
std::string id_of(const std::string& classes, std::string_view start) {
  for (const auto& statement : logwright({"statements", classes, "--format", "json"}).json_lines()) {
    if (statement["template"].get<std::string>().starts_with(start)) return statement["id"];
  }
  throw std::runtime_error("no such statement");
}

std::string entry(std::string_view id, bool alerting, std::string_view more = "") {
  return fmt::format("[[statement]]\nid = \"{}\"\nalerting = {}\n{}", id, alerting, more);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

// Each distinct sequence of Store.put, as the first letters of its messages, with its labels.
std::map<std::string, std::set<std::string>> labelled_sequences(const std::string& label_text) {
  const TempFolder folder;
  const Result result =
      logwright({"synth", release("old"), "--entry", "Store.put", "--format", "json", "--sequences", "400",
                 "--anomaly-rate", "0.5", "--labels", folder.write("l.toml", "format = 1\n" + label_text)});
  EXPECT_EQ(result.status, 0) << result.err;
  std::map<std::string, std::set<std::string>> found;
  for (const auto& sequence : result.json_lines()) {
    std::string letters;
    for (const auto& event : sequence["events"]) letters += event["message"].get<std::string>()[0];
    found[letters].insert(sequence.value("type", "normal"));
  }
  return found;
}

TEST(Evidence, GivesEachStatementALabelAndAReason) {
  const std::string source = source_path("tests/labels/Evidence.java");
  const std::string classes = compile_java({source});
  const std::string text = read_file(source);
  const labels::LabelFile file = labels::parse_label_file("out", logwright({"label", classes}).out);
  const auto statements = logwright({"statements", classes, "--format", "json"}).json_lines();
  ASSERT_EQ(file.statements.size(), statements.size());
  ASSERT_EQ(statements.size(), 17);
  for (std::size_t index = 0; index < statements.size(); ++index) {
    const std::string_view line = split(text, '\n')[statements[index]["line"].get<int>() - 1];
    const std::string_view expected = line.substr(line.find("// ") + 3);
    const labels::Label& label = file.statements[index].label;
    EXPECT_EQ(label.anomalous ? label.type : "normal", expected.substr(0, expected.find(':'))) << line;
    EXPECT_THAT(label.reason, HasSubstr(expected.substr(expected.find(':') + 2))) << line;
  }
}

TEST(LabelFile, SurvivesANewReleaseWithAllThatAPersonWrote) {
  const TempFolder folder;
  const std::string slow = id_of(release("old"), "Write");
  const std::string sweep = id_of(release("old"), "Größe");
  std::string text = logwright({"label", release("old")}).out;
  text = replaced(text, "alerting = true", "alerting   = false  # fine, says Kim\nnote = '''two\nlines'''");
  text += fmt::format("\n[[path]]\nstatement = '{}'\nanomalous = true\n# é\nafter = [ \"{}\", ]  # why", slow,
                      sweep);
  text = "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n");
  const std::string path = folder.write("labels.toml", text);
  EXPECT_EQ(logwright({"label", release("old"), "-o", path, "--check"}).status, 0);
  EXPECT_EQ(logwright({"label", release("new"), "-o", path, "--check"}).status, 1);
  EXPECT_EQ(read_file(path), text);

  const Result result = logwright({"label", release("new"), "-o", path});
  EXPECT_THAT(result.err, HasSubstr("is gone: \"Using the first protocol\""));
  EXPECT_THAT(result.err, HasSubstr("1 new, 2 moved or reworded, 1 gone"));
  const std::string new_slow = id_of(release("new"), "Write");
  text = replaced(replaced(text, "'" + slow + "'", '"' + new_slow + '"'), slow, new_slow);
  text = replaced(text, sweep, id_of(release("new"), "Größe"));
  text = replaced(replaced(text, "a long time", "a very long time"), "Store.sweep", "Store.compact");
  const std::string updated = read_file(path);
  EXPECT_THAT(updated, ::testing::StartsWith(text));
  EXPECT_THAT(updated.substr(text.size()),
              HasSubstr("out of memory\"\r\nalerting = true\r\ntype = \"resource\""));

  logwright({"label", release("new"), "-o", path});
  EXPECT_EQ(read_file(path), updated);
}

TEST(LabelFile, AMistakeIsNamedAndTheFileIsLeftAlone) {
  const TempFolder folder;
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"my notes\n", "l.toml:1: is not valid TOML"},
           {"name = 'x'\n", "is not a label file"},
           {"format = 2\n", "has format 2"},
           {"format = 1\n[statement]\nid = 'a'\n", "l.toml:2: start each entry with [[statement]]"},
           {"format = 1\n[[statement]]\nid = 'a'\nalerting = 'yes'\n",
            "l.toml:4: `alerting` takes true or false"},
           {"format = 1\n[[statement]]\nid = 'a'\n", "l.toml:2: this entry has no `alerting`"},
           {"format = 1\n" + entry("a", true) + entry("a", false), "l.toml:5: a is labelled on line 2 too"},
           {"format = 1\n[[path]]\nstatement = 'a'\nanomalous = true\nexit = 'fall'\n",
            "l.toml:5: `exit` takes"},
           {"format = 1\nstatement = [{id = 'a', alerting = true}]\n", "cannot add to it"}}) {
    const Result result = logwright({"label", release("old"), "-o", folder.write("l.toml", text)});
    EXPECT_EQ(result.status, 2) << text;
    EXPECT_THAT(result.err, HasSubstr(cause));
    EXPECT_EQ(read_file(folder / "l.toml"), text);
  }
}

TEST(LabelFile, StatementLabelsDecideWhatSynthCallsAnomalous) {
  const auto found = labelled_sequences(entry(id_of(release("old"), "Write"), false) +
                                        entry(id_of(release("old"), "Cache"), true, "type = 'cold'\n"));
  EXPECT_EQ(found,
            (decltype(found){{"S", {"normal"}}, {"SW", {"normal"}}, {"SC", {"cold"}}, {"SCW", {"cold"}}}));
}

TEST(LabelFile, APathLabelClearsOrMarksOnlyItsPaths) {
  const std::string slow = id_of(release("old"), "Write");
  const std::string path =
      fmt::format("[[path]]\nstatement = '{}'\nafter = ['{}']\n", slow, id_of(release("old"), "Cache"));
  auto found = labelled_sequences(path + "anomalous = false\n");
  EXPECT_EQ(found, (decltype(found){
                       {"S", {"normal"}}, {"SC", {"normal"}}, {"SW", {"timeout"}}, {"SCW", {"normal"}}}));
  found = labelled_sequences(entry(slow, false) + path + "anomalous = true\ntype = 'both'\n");
  EXPECT_EQ(found,
            (decltype(found){{"S", {"normal"}}, {"SC", {"normal"}}, {"SW", {"normal"}}, {"SCW", {"both"}}}));
}

TEST(LabelFile, APathLabelCanDependOnHowTheMethodIsLeft) {
  const std::string slow = id_of(release("old"), "Write");
  auto found = labelled_sequences(
      fmt::format("[[path]]\nstatement = '{}'\nexit = 'return'\nanomalous = false\n", slow));
  EXPECT_THAT(found["SW"], ::testing::ElementsAre("normal", "timeout"));
  EXPECT_THAT(found["S"], ::testing::ElementsAre("normal"));
}

TEST(LabelFile, APathThatNoWalkTakesIsReported) {
  const TempFolder folder;
  const std::string text =
      fmt::format("format = 1\n[[path]]\nstatement = '{}'\nafter = ['{}']\nanomalous = true\n",
                  id_of(release("old"), "Storing"), id_of(release("old"), "Cache"));
  EXPECT_THAT(logwright({"synth", release("old"), "--labels", folder.write("l.toml", text)}).err,
              HasSubstr("is the cause of no anomaly"));
}

TEST(Compare, GivesCohensKappaAndTheDisagreements) {
  // 20 are alerting in both, 5 and 10 in one only, and 15 in neither: kappa is (0.7 - 0.5) / (1 - 0.5).
  std::string first = "format = 1\n" + entry("extra", true);
  std::string second = "format = 1\n[[path]]\nstatement = 's0'\nexit = 'throw'\nanomalous = false\n";
  for (int index = 0; index < 50; ++index) {
    first += entry(fmt::format("s{}", index), index < 25);
    second += entry(fmt::format("s{}", index), index < 20 || (index >= 25 && index < 35));
  }
  const TempFolder folder;
  const std::string a = folder.write("a.toml", first);
  const std::string b = folder.write("b.toml", second);
  const Result text = logwright({"label", "--compare", a, b});
  EXPECT_THAT(text.out, HasSubstr("statements: kappa 0.400; 35 of 50 agree; 1 more are in one file only"));
  EXPECT_THAT(text.out,
              ::testing::AllOf(HasSubstr("s24"), Not(HasSubstr("s19")), HasSubstr("s0 then throw")));
  const auto json = logwright({"label", "--compare", a, b, "--format", "json"}).json_lines();
  EXPECT_NEAR(json[0]["kappa"], 0.4, 1e-9);
  EXPECT_EQ(json[0]["disagreements"].size(), 15);
  EXPECT_EQ(logwright({"label", "--compare", a, b, "--check"}).status, 1);
  EXPECT_THAT(logwright({"label", "--compare", a, a, "--check"}).out, HasSubstr("kappa 1.000"));
}

}  // namespace
}  // namespace logwright::testing
