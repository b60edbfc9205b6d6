// The parts of FastLog's method and protocol that do not depend on the weights.
#include <gmock/gmock.h>

#include "model/tensor_file.h"
#include "suggest/composer_input.h"
#include "suggest/grammar.h"
#include "suggest/locator_input.h"
#include "suggest/metrics.h"
#include "suggest/trial.h"
#include "support/folders.h"
#include "support/process.h"

namespace logwright::suggest {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const java::Language& language() {
  static const java::Language instance{logging::ApiTable()};
  return instance;
}

const model::Networks& networks() {
  static const model::Networks instance(model::TensorFile(model::shipped_weights(), "shipped"));
  return instance;
}

std::string repeated(std::string_view text, int count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

TEST(Chunks, AShortMethodIsNotSplit) {
  const std::string text = "void f() {" + repeated(" a = b;", 120) + "}";
  EXPECT_EQ(split_method(java::Tokens(text)).size(), 1);
}

TEST(Chunks, ALongMethodIsSplitEvenlyWithFiveStatementsOnEachSide) {
  const std::string text = "void f() {" + repeated(" a = b;", 175) + "}";
  const java::Tokens tokens(text);
  const std::vector<Chunk> chunks = split_method(tokens);
  ASSERT_EQ(chunks.size(), 3);
  uint32_t next = 0;
  for (const Chunk& chunk : chunks) {
    EXPECT_EQ(chunk.scored.first, std::exchange(next, chunk.scored.last));
    EXPECT_NEAR(chunk.scored.size(), tokens.size() / 3.0, 5);
    EXPECT_THAT(tokens[chunk.scored.last - 1], ::testing::AnyOf(";", "}"));
  }
  EXPECT_EQ(next, tokens.size());
  EXPECT_EQ(chunks[1].seen, (java::TokenRange{chunks[1].scored.first - 20, chunks[1].scored.last + 20}));
  EXPECT_EQ(split_method(tokens, *Splitting::parse("truncate-discard")).back().scored.last, 512);
  EXPECT_EQ(split_method(tokens, *Splitting::parse("truncate-split")).back().scored.first, 512);
}

TEST(Allot, GivesLikelierPositionsMoreOfTheTen) {
  std::vector<Position> positions;
  for (const float probability : {0.5F, 0.3F, 0.1F, 0.095F, 0.005F})
    positions.push_back({.probability = probability});
  EXPECT_THAT(allot(positions, 10), ElementsAre(0, 1, 2, 3, 0, 1, 2, 0, 1, 0));
}

// The expected figures are those of nltk's corpus_bleu and of the Python package rouge 1.0.1.
TEST(Metrics, AgreeWithTheReferenceImplementations) {
  const std::string ours = R"(( "Failed to close the file {}." , file . getName ( ) , e ))";
  const std::string theirs = R"(( "Could not close the file {}. Giving up" , file . getPath ( ) , e ))";
  Bleu bleu;
  bleu.add(ours, theirs);
  bleu.add(R"(( "Done" ))", R"(( "Started" ))");
  EXPECT_NEAR(bleu.overall(), 0.3226516, 1e-6);
  EXPECT_NEAR(bleu.individual(2), 0.4235706, 1e-6);
  EXPECT_NEAR(rouge(ours, theirs).one, 0.6400000, 1e-6);
  EXPECT_NEAR(rouge(ours, theirs).two, 0.5161290, 1e-6);
  EXPECT_NEAR(rouge(ours, theirs).longest, 0.6400000, 1e-6);
}

// Training takes a statement out of the method alone, and reuses what is known of the file. If that let the
// answer through, the model would learn to lean on something that is never there.
TEST(Samples, LookTheSameAsAFileThatNeverHadTheStatement) {
  const Workspace workspace(language(),
                            testing::files_below(testing::source_path("examples/shop/src"), ".java"));
  const Workspace::Run run = workspace.runs().at(0);
  const Neighbourhood neighbourhood(run.documents);
  int compared = 0;
  for (const Document* document : run.documents) {
    for (const Sample& sample : samples_of(*document)) {
      const java::SourceFile& file = document->file();
      const Cut cut = cut_out(file, *sample.member, sample.call->tokens);
      const Site reused({workspace, neighbourhood, *document}, *sample.member, cut.text);

      const java::SourceFile edited(file.path(), std::string(file.text())
                                                     .erase(file.tokens().begin(sample.call->tokens.first),
                                                            file.text_of(sample.call->tokens).size()));
      const Document reread(language(), edited);
      std::vector<const Document*> documents = run.documents;
      std::ranges::replace(documents, document, &reread);
      const Neighbourhood unaware(documents);
      const Site fresh({workspace, unaware, reread}, edited.members()[sample.member - file.members().data()]);

      const Chunk chunk = split_method(fresh.method().tokens())[0];
      EXPECT_EQ(LocatorFeatures(reused).input(chunk).rows.keys,
                LocatorFeatures(fresh).input(chunk).rows.keys);
      EXPECT_EQ(composer_input(reused, *slot_after(reused.method(), cut.token)).rows.keys,
                composer_input(fresh, *slot_after(fresh.method(), cut.token)).rows.keys)
          << file.text_of(sample.call->tokens);
      ++compared;
    }
  }
  EXPECT_GT(compared, 15);
}

class AtACatchBlock : public ::testing::Test {
 protected:
  bool can_write(const java::Message& message) const { return grammar_.write(message).has_value(); }

  const Workspace workspace_{language(), {}};
  const Neighbourhood neighbourhood_;
  const java::SourceFile file_{
      "", "void load(String zorbleName, int size) { try { open(); } catch (Exception e) { } }"};
  const Document document_{language(), file_};
  const Site site_{{workspace_, neighbourhood_, document_}, file_.members()[0]};
  const java::Slot& slot_ = site_.method().slots()[3];
  const ComposerInput input_ = composer_input(site_, slot_);
  const Grammar grammar_{networks().vocabularies, input_};
};

TEST_F(AtACatchBlock, AMessageSurvivesItsSymbols) {
  const java::Message message = {logging::Level::kWarn,
                                 {"Can't load zorbleName '", "' (HTTP size=", ")..."},
                                 {"zorbleName", "size"},
                                 "e"};
  EXPECT_EQ(grammar_.read(grammar_.write(message).value()), message);
}

TEST_F(AtACatchBlock, OnlySoundMessagesCanBeWritten) {
  using enum logging::Level;
  EXPECT_TRUE(can_write({kDebug, {"Cannot load ", ""}, {"size"}}));
  EXPECT_FALSE(can_write({kError, {"Cannot load ", ""}, {"size"}})) << "it loses the exception";
  EXPECT_FALSE(can_write({kDebug, {"Cannot load ", ""}, {"other"}})) << "the value is not in scope";
  EXPECT_FALSE(can_write({kDebug, {"Cannot load [", ""}, {"size"}})) << "a bracket is left open";
  EXPECT_FALSE(can_write({kDebug, {"Cannot load {} now"}})) << "a placeholder has no value";
  EXPECT_FALSE(can_write({kDebug, {"", ""}, {"size"}})) << "it has no words";
}

TEST_F(AtACatchBlock, TheBestDraftIsTheSameHoweverManyAreAskedFor) {
  const std::vector<Draft> ten = compose(networks(), site_, slot_, 10, kDefaultBeam);
  ASSERT_EQ(ten.size(), 10);
  EXPECT_EQ(ten[0].message, compose(networks(), site_, slot_, 1, kDefaultBeam).at(0).message);
  for (const Draft& draft : ten) EXPECT_EQ(std::ranges::count(ten, draft.message, &Draft::message), 1);
}

TEST(Eval, PrintsThePapersMetricsForEachContext) {
  const auto rows =
      testing::logwright({"eval", testing::source_path("examples/shop"), "--format", "json"}).json_lines();
  int contexts = 0;
  for (const auto& row : rows) {
    if (row["subset"] != "all") continue;
    ++contexts;
    EXPECT_GT(row["position_in_10"], 75);
    EXPECT_GT(row["level"], 35);
    EXPECT_GT(row["rouge_l"], row["rouge_l_of_a_constant"]);
  }
  EXPECT_EQ(contexts, 3);
}

TEST(Corpus, IsTheSameOnAnyNumberOfThreadsAndLeavesOutBadStatements) {
  const testing::TempFolder folder;
  const std::string source = R"(class A { Logger log; void f(String user, String password) {
      log.info("Signing in {}", user);
      check(user);
      log.debug("Using {}", password);
      try { go(); } catch (IOException e) { log.error(e.getMessage()); }
      try { stop(); } catch (IOException e) { log.error("Could not stop: {}", e.getMessage()); } } })";
  folder.write("project/A.java", source);
  folder.write("project/vendored/A.java", source);
  folder.write("project/B.java", "// Generated by a tool.\nclass B { void g() { log.info(\"Made up\"); } }");
  const auto one = testing::logwright({"corpus", folder / "project", "-o", folder / "one", "--threads", "1"});
  for (const char* count : {"1 messages", "4 dropped: near-duplicate", "1 dropped: logs a secret",
                            "1 dropped: no fixed text", "1 dropped: loses the exception"}) {
    EXPECT_THAT(one.err, HasSubstr(count));
  }
  testing::logwright({"corpus", folder / "project", "-o", folder / "four", "--threads", "4"});
  EXPECT_EQ(testing::run({"cmp", folder / "one", folder / "four"}).status, 0);

  const auto unlike = testing::logwright({"eval", folder / "project", "--unlike", folder / "one"});
  EXPECT_EQ(unlike.status, 2);
  EXPECT_THAT(unlike.err, HasSubstr("has no logging statement to make a sample of"));
}

}  // namespace
}  // namespace logwright::suggest
