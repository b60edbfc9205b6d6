// Compares the sequences of walks with those that a real JVM logs over all inputs.
#include <gmock/gmock.h>

#include <filesystem>
#include <map>

#include "analysis.h"
#include "base/text.h"
#include "support/folders.h"
#include "support/java.h"

namespace logwright::testing {
namespace {

using Sequences = std::set<std::string>;

const std::string& oracle_classes() {
  static const std::string classes =
      compile_java(files_below(source_path("tests/flow/oracle"), ".java"), {.projects = {}});
  return classes;
}

// By entry.
std::map<std::string, Sequences> real_sequences(const std::string& classes,
                                                const std::vector<std::string>& sources) {
  std::vector<std::string> arguments{"Oracle", classes + "/"};
  for (const std::string& source : sources) arguments.push_back(std::filesystem::path(source).stem());
  const Result result = run_java(oracle_classes(), arguments);
  EXPECT_EQ(result.status, 0) << result.err;
  std::map<std::string, Sequences> real;
  for (const std::string_view line : split(result.out, '\n')) {
    if (!line.empty()) real[std::string(split(line, '\t').front())].emplace(after_last(line, "\t"));
  }
  EXPECT_EQ(real.size(), sources.size());
  return real;
}

// Goes on while a real sequence is missing, since one that takes several failures is rare.
Sequences walked_sequences(const Analysis& analysis, const logmap::Guidance& guidance,
                           const std::string& entry, const Sequences& real) {
  constexpr int kBatch = 5000;
  constexpr uint64_t kMostWalks = 1'000'000;
  Sequences walked;
  logmap::Request request{.goal = logmap::Goal::kNatural, .entry = analysis.method(entry), .max_events = 200};
  for (; request.seed < kMostWalks && !std::ranges::includes(walked, real); request.seed += kBatch) {
    walked.merge(analysis.sequences(guidance, request, kBatch));
  }
  return walked;
}

Sequences without(const Sequences& all, const Sequences& removed) {
  Sequences rest;
  std::ranges::set_difference(all, removed, std::inserter(rest, rest.end()));
  return rest;
}

TEST(Exactness, WrittenProgramsGiveJustTheirRealSequences) {
  const std::vector<std::string> sources = files_below(source_path("tests/flow/exact"), ".java");
  for (const std::vector<std::string>& flags :
       {std::vector<std::string>{"-g"}, {"-g:vars", "-XDstringConcat=inline"}}) {
    const std::string classes = compile_java(sources, {.projects = {}, .flags = flags});
    const Analysis analysis(classes);
    const logmap::Guidance guidance(analysis.map, analysis.scenario());
    for (const auto& [entry, real] : real_sequences(classes, sources)) {
      const Sequences walked = walked_sequences(analysis, guidance, entry, real);
      EXPECT_THAT(without(real, walked), ::testing::IsEmpty()) << "missing from " << entry;
      EXPECT_THAT(without(walked, real), ::testing::IsEmpty()) << "impossible in " << entry;
    }
  }
}

TEST(Exactness, RandomProgramsLoseNoSequenceAndGainFew) {
  const TempFolder folder;
  ASSERT_EQ(run_java(oracle_classes(), {"Generator", folder.path(), "1", "60"}).status, 0);
  const std::vector<std::string> sources = files_below(folder.path(), ".java");
  const std::string classes = compile_java(sources, {.projects = {}});
  const Analysis analysis(classes);
  const logmap::Guidance guidance(analysis.map, analysis.scenario());
  std::size_t total = 0;
  std::size_t impossible = 0;
  for (const auto& [entry, real] : real_sequences(classes, sources)) {
    const Sequences walked = walked_sequences(analysis, guidance, entry, real);
    EXPECT_THAT(without(real, walked), ::testing::IsEmpty()) << "missing from " << entry;
    total += walked.size();
    impossible += without(walked, real).size();
  }
  EXPECT_GT(total, 300);
  EXPECT_LT(impossible * 50, total) << impossible << " of " << total << " sequences are impossible";
}

}  // namespace
}  // namespace logwright::testing
