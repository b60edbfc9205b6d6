#include <filesystem>
#include <map>

#include "base/files.h"
#include "shop.h"

namespace logwright::testing {
namespace {

using ::testing::HasSubstr;
using Row = std::map<std::string, std::string>;

// RFC 4180, for files whose fields hold no line break.
std::vector<Row> read_table(const std::string& path) {
  std::vector<std::string> header;
  std::vector<Row> rows;
  for (const std::string& line : lines_of(read_file(path))) {
    std::vector<std::string> fields(1);
    bool quoted = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
      if (line[at] == '"' && !(quoted && line[at + 1] == '"')) {
        quoted = !quoted;
      } else if (line[at] == ',' && !quoted) {
        fields.emplace_back();
      } else {
        fields.back() += line[line[at] == '"' ? ++at : at];
      }
    }
    if (header.empty()) {
      header = fields;
      continue;
    }
    EXPECT_EQ(fields.size(), header.size()) << line;
    rows.emplace_back();
    for (std::size_t column = 0; column < header.size(); ++column)
      rows.back()[header[column]] = fields.at(column);
  }
  return rows;
}

std::map<std::string, std::string> contents_of(const std::string& folder) {
  std::map<std::string, std::string> contents;
  for (const std::string& path : files_below(folder, ""))
    contents[path.substr(folder.size() + 1)] = read_file(path);
  return contents;
}

Result synth_in_shell(const std::string& script, const std::string& output) {
  return run({"bash", "-c", script, logwright_path(), shop(), output});
}

TEST(Dataset, ItsFilesAgreeWithEachOther) {
  const TempFolder out;
  ASSERT_EQ(synth("--sequences 1000 --anomaly-rate 0.1 --tag --layout %p|%m%n%nopex -o " + out.path()).status,
            0);
  const std::vector<std::string> log = lines_of(read_file(out / "synth.log"));
  std::vector<Row> structured = read_table(out / "synth.log_structured.csv");
  ASSERT_EQ(structured.size(), log.size());

  Row numbers;
  for (Row& row : read_table(out / "event_ids.csv")) numbers[row["EventId"]] = row["Number"];
  Row deeplog;
  std::map<std::string, int> occurrences;
  for (std::size_t index = 0; index < log.size(); ++index) {
    Row& row = structured[index];
    EXPECT_EQ(row["LineId"], std::to_string(index + 1));
    EXPECT_EQ(row["Level"] + "|" + row["Content"], log[index]);
    std::string filled = row["EventTemplate"];
    const std::vector<std::string_view> parameters = split(row["ParameterList"], '\'');
    for (std::size_t at = 1; at < parameters.size(); at += 2)
      filled.replace(filled.find("<*>"), 3, parameters[at]);
    EXPECT_EQ(filled, row["Content"]);
    ++occurrences[row["EventId"]];
    std::string& line = deeplog[row["SequenceId"]];
    line += (line.empty() ? "" : " ") + numbers[row["EventId"]];
  }
  for (Row& row : read_table(out / "synth.log_templates.csv")) {
    EXPECT_EQ(std::stoi(row["Occurrences"]), occurrences.extract(row["EventId"]).mapped());
  }
  EXPECT_TRUE(occurrences.empty());

  Row expected{{"anomaly_label.csv", "BlockId,Label\n"}};
  std::map<std::string, int> splits;
  for (Row& row : read_table(out / "sequences.csv")) {
    const bool anomalous = row["Label"] == "Anomaly";
    ++splits[row["Label"] + " " + row["Split"]];
    expected["anomaly_label.csv"] += row["BlockId"] + "," + row["Label"] + "\n";
    expected[anomalous                ? "hdfs_test_abnormal"
             : row["Split"] == "test" ? "hdfs_test_normal"
                                      : "hdfs_train"] += deeplog[row["SequenceId"]] + "\n";
    if (!anomalous) continue;
    Row& cause = structured.at(std::stoul(row["CauseLineId"]) - 1);
    EXPECT_EQ(cause["Label"], row["Type"]);
    EXPECT_THAT(cause["Content"], ::testing::EndsWith(" " + row["BlockId"]));
  }
  EXPECT_EQ(splits,
            (decltype(splits){
                {"Anomaly test", 20}, {"Anomaly train", 80}, {"Normal test", 180}, {"Normal train", 720}}));
  for (const auto& [name, text] : expected) EXPECT_TRUE(read_file(out / name) == text) << name;
  EXPECT_EQ(nlohmann::json::parse(read_file(out / "manifest.json"))["counts"]["messages"], log.size());
}

TEST(Dataset, ExplainsEachStatementThatItLacks) {
  const TempFolder out;
  synth("--level info --sequences 20 -o " + out.path());
  for (Row& row : read_table(out / "statements.csv")) {
    EXPECT_EQ(row["Occurrences"] == "0", !row["WhyAbsent"].empty());
    EXPECT_EQ(row["Level"] == "DEBUG", contains(row["WhyAbsent"], "level")) << row["WhyAbsent"];
  }
}

TEST(Dataset, ItsManifestMakesItAgain) {
  const TempFolder folder;
  std::string labels = logwright({"label", shop()}).out;
  labels.replace(labels.rfind("alerting = false"), 16, "alerting = true");
  synth(fmt::format(
      "--messages 3000 --seed 7 --inject cut --level debug --layout kafka --start now --labels {} -o {}",
      folder.write("mine.toml", labels), folder / "a"));
  std::filesystem::remove(folder / "mine.toml");
  const std::string again = fmt::format("--manifest {}/manifest.json -o ", folder / "a");
  EXPECT_THAT(synth(again + folder / "b").err, HasSubstr("every file is the same"));
  EXPECT_TRUE(contents_of(folder / "a") == contents_of(folder / "b"));
  expect_refusal(synth(again + folder / "c", compile_java({source_path("tests/synth/fixtures/Values.java")})),
                 "made the dataset");
  expect_refusal(synth("--seed 2 " + again + folder / "c"), "it holds all the options");
  expect_refusal(synth("--manifest " + folder / "a/labels.toml"), "is not a dataset's manifest");
}

TEST(Dataset, IsCompressedOnRequest) {
  const TempFolder folder;
  synth("--sequences 1200 -o " + folder / "plain");
  for (const auto& [tool, suffix] : {std::pair("gzip", ".gz"), std::pair("zstd", ".zst")}) {
    synth(fmt::format("--sequences 1200 --compress {} -o {}", tool, folder / tool));
    for (const std::string name : {"/synth.log", "/synth.log_structured.csv"}) {
      EXPECT_TRUE(run({tool, "-dc", folder / tool + name + suffix}).out ==
                  read_file(folder / "plain" + name));
    }
  }
}

TEST(Dataset, OverwritesNothingUnasked) {
  const TempFolder out;
  out.write("notes.txt", "mine");
  ASSERT_EQ(synth("--sequences 10 -o " + out.path()).status, 0);
  const auto before = contents_of(out.path());
  expect_refusal(synth("--sequences 20 -o " + out.path()), "exists already");
  expect_refusal(synth("-o " + out / "notes.txt"), "is a file");
  EXPECT_TRUE(contents_of(out.path()) == before);

  ASSERT_EQ(synth("--force --compress gzip -o " + out.path()).status, 0);
  auto after = contents_of(out.path());
  EXPECT_EQ(after["notes.txt"], "mine");
  EXPECT_TRUE(after.contains("synth.log.gz") && !after.contains("synth.log"));
}

TEST(Dataset, NeverReplacesLabelsThatAPersonEdited) {
  const TempFolder out;
  synth("--sequences 10 -o " + out.path());
  const std::string edited = "# mine\n" + read_file(out / "labels.toml");
  const std::string labels = out.write("labels.toml", edited);
  expect_refusal(synth("--force -o " + out.path()), "may hold your edits");
  EXPECT_EQ(synth(fmt::format("--force --labels {} -o {}", labels, out.path())).status, 0);
  expect_refusal(synth("--force -o " + out.path()), "may hold your edits");
  EXPECT_EQ(read_file(labels), edited);
}

TEST(Dataset, AFailedWriteLeavesThingsAsTheyWere) {
  const TempFolder folder;
  const std::string limited = R"(ulimit -f 200; exec "$0" synth "$1" --sequences 5000 --force -o "$2")";
  expect_refusal(synth_in_shell(limited, folder / "new"), "cannot write");
  EXPECT_FALSE(std::filesystem::exists(folder / "new"));

  synth("--sequences 10 -o " + folder / "old");
  const auto before = contents_of(folder / "old");
  expect_refusal(synth_in_shell(limited, folder / "old"), "cannot write");
  EXPECT_TRUE(contents_of(folder / "old") == before);
}

TEST(Dataset, AnInterruptedRunLeavesNothingThatLooksWhole) {
  const TempFolder folder;
  const auto interrupt = [&](const std::string& signal) {
    return synth_in_shell(R"("$0" synth "$1" --sequences 5000000 -o "$2" &
                             until compgen -G "$2/.unfinished-*/*" || ! kill -0 $!; do sleep 0.01; done
                             kill -)" +
                              signal + " $!; wait $!",
                          folder / signal);
  };
  expect_refusal(interrupt("TERM"), "interrupted");
  EXPECT_FALSE(std::filesystem::exists(folder / "TERM"));
  interrupt("KILL");
  EXPECT_THAT(files_below(folder / "KILL", ""),
              ::testing::AllOf(::testing::Not(::testing::IsEmpty()),
                               ::testing::Each(::testing::EndsWith(".partial"))));
}

}  // namespace
}  // namespace logwright::testing
