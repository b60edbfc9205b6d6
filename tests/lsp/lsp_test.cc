#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/files.h"
#include "lsp/protocol.h"
#include "support/folders.h"
#include "support/java.h"

namespace logwright::testing {
namespace {

using Json = nlohmann::json;
using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string mailer() { return read_file(source_path("tests/lsp/Mailer.java")); }

// The messages of a client, which are all sent at once.
class Script {
 public:
  Script() { request("initialize", {{"capabilities", Json::object()}}); }

  void frame(const std::string& content) {
    input_ += fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content);
  }
  void notify(const std::string& method, const Json& params) {
    frame(Json{{"method", method}, {"params", params}}.dump());
  }
  int request(const std::string& method, const Json& params) {
    frame(Json{{"id", ++last_id_}, {"method", method}, {"params", params}}.dump());
    return last_id_;
  }

  // Opens Mailer.java with some text typed after `anchor`, and returns where that leaves the cursor.
  Json open(const std::string& anchor, const std::string& typed = "") {
    std::string text = mailer();
    const std::size_t offset = text.find(anchor) + anchor.size();
    notify("textDocument/didOpen",
           {{"textDocument", {{"uri", "untitled:a"}, {"version", 1}, {"text", text.insert(offset, typed)}}}});
    const lsp::Position cursor = lsp::Positions(text).position(offset + typed.size());
    return {{"line", cursor.line}, {"character", cursor.character}};
  }
  int actions(const Json& cursor, const Json& context = Json::object()) {
    return request("textDocument/codeAction", {{"textDocument", {{"uri", "untitled:a"}}},
                                               {"range", {{"start", cursor}, {"end", cursor}}},
                                               {"context", context}});
  }
  int complete(const Json& cursor) {
    return request("textDocument/completion",
                   {{"textDocument", {{"uri", "untitled:a"}}}, {"position", cursor}});
  }

  // The responses by id; 0 for one that has none.
  std::map<int, Json> finish() {
    request("shutdown", nullptr);
    notify("exit", nullptr);
    const Result result = logwright({"lsp", "--no-hints"}, {input_});
    EXPECT_EQ(result.status, 0) << result.err;
    std::map<int, Json> responses;
    for (std::size_t at = 0; at < result.out.size();) {
      const std::size_t length = std::stoul(result.out.substr(at + 16, 10));
      at = result.out.find("\r\n\r\n", at) + 4 + length;
      const Json message = Json::parse(result.out.substr(at - length, length));
      responses[message.at("id").is_null() ? 0 : message["id"].get<int>()] = message;
    }
    return responses;
  }

 private:
  std::string input_;
  int last_id_ = 0;
};

std::vector<std::string> each(const Json& list, const std::string& key) {
  std::vector<std::string> values;
  for (const Json& item : list) values.push_back(item.at(key));
  EXPECT_FALSE(values.empty());
  return values;
}

TEST(Lsp, NeovimGetsHintsActionsAndCompletionsThatCompile) {
  const TempFolder project;
  project.write("logwright.toml", "[suggest]\nmin-confidence = 0\n");
  const std::string path = project.write("a b/Mailer.java", mailer());
  const Result result = run({"env", "LOGWRIGHT=" + logwright_path(), "XDG_CACHE_HOME=" + project.path(),
                             "XDG_STATE_HOME=" + project.path(), "nvim", "--headless", "--clean", "-n", path,
                             "-S", source_path("tests/lsp/neovim.lua")});
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(read_file(path), HasSubstr("catch (RuntimeException e) {\n      log."));
  EXPECT_NO_THROW(compile_java({path}));
}

TEST(Lsp, CodeActionsHoldAlternativesUnlessTheCursorOnlyPassesBy) {
  Script script;
  const Json cursor = script.open("RuntimeException e) {");
  const int asked = script.actions(cursor);
  const int passing = script.actions(cursor, {{"triggerKind", 2}});
  const int other_kind = script.actions(cursor, {{"only", {"source.organizeImports"}}});
  const int on_return = script.actions({{"line", 11}, {"character", 0}});
  const int on_name = script.actions({{"line", 7}, {"character", 0}});
  const int outside = script.actions({{"line", 0}, {"character", 0}});
  const int beyond = script.actions({{"line", 999}, {"character", 999}});
  std::map<int, Json> responses = script.finish();
  const Json& actions = responses[asked]["result"];
  EXPECT_GE(actions.size(), 3);
  EXPECT_THAT(each(actions, "title"), Each(StartsWith("Add: log.")));
  EXPECT_EQ(actions[0]["edit"]["changes"]["untitled:a"][0]["range"]["start"], cursor);
  EXPECT_THAT(each(responses[on_return]["result"], "title"), Each(StartsWith("Add after line 11: ")));
  EXPECT_GE(responses[on_name]["result"].size(), 3);
  for (const int id : {passing, other_kind, outside, beyond})
    EXPECT_EQ(responses[id]["result"], Json::array()) << id;
}

TEST(Lsp, CompletesForTheLoggerAndTheLevelThatWereTyped) {
  const std::pair<std::string, std::string> cases[] = {
      {"log.", "log."}, {"log.tr", "log.trace("}, {"audit.seve", "audit."}, {"transport.", ""},
      {"// log.", ""},  {"String a = log.", ""},  {"return; log.", ""}};
  Script script;
  std::vector<int> ids;
  for (const auto& [typed, start] : cases)
    ids.push_back(script.complete(script.open("Runnable transport) {", "\n    " + typed)));
  std::map<int, Json> responses = script.finish();
  for (std::size_t index = 0; index < ids.size(); ++index) {
    const auto& [typed, start] = cases[index];
    SCOPED_TRACE(typed);
    const Json& items = responses[ids[index]].at("result").at("items");
    ASSERT_EQ(items.empty(), start.empty());
    if (!start.empty()) {
      EXPECT_THAT(each(items, "label"), Each(StartsWith(start)));
    }
  }
}

TEST(Lsp, AnswersBesideHalfTypedCode) {
  Script script;
  std::vector<int> ids;
  for (const char* typed : {" int count = ", " transport.run(address, ", " if (address != null) {",
                            " String a = \"open", " transport.", " for (int i = 0;", " run(() -> {"}) {
    script.open("      transport.run();", typed);
    ids.push_back(script.actions({{"line", 10}, {"character", 0}}));
  }
  std::map<int, Json> responses = script.finish();
  for (const int id : ids)
    EXPECT_THAT(each(responses[id]["result"], "title"), Each(StartsWith("Add: log."))) << id;
}

TEST(Lsp, ACancellationOvertakesTheQueue) {
  Script script;
  const Json cursor = script.open("RuntimeException e) {");
  for (int count = 0; count < 30; ++count) script.actions(cursor);
  const int cancelled = script.actions(cursor);
  script.notify("$/cancelRequest", {{"id", cancelled}});
  const int next = script.actions(cursor);
  std::map<int, Json> responses = script.finish();
  EXPECT_EQ(responses[cancelled]["error"]["code"], -32800);
  EXPECT_FALSE(responses[next]["result"].empty());
}

TEST(Lsp, BadMessagesGetErrorsAndTheServerGoesOn) {
  Script script;
  script.frame("{oops");
  script.notify("textDocument/didChange", {{"textDocument", 7}});
  const int unknown = script.request("textDocument/hover", Json::object());
  const int closed = script.complete({{"line", 0}, {"character", 0}});
  script.open("class");
  const int malformed = script.complete("nowhere");
  std::map<int, Json> responses = script.finish();
  EXPECT_EQ(responses[0]["error"]["code"], -32700);
  EXPECT_EQ(responses[unknown]["error"]["code"], -32601);
  EXPECT_EQ(responses[closed]["error"]["code"], -32602);
  EXPECT_EQ(responses[malformed]["error"]["code"], -32602);
  EXPECT_EQ(logwright({"lsp"}).status, 1);
  EXPECT_THAT(logwright({"lsp"}, {"hello\n\n"}).err, HasSubstr("Content-Length"));
}

TEST(Lsp, PositionsCountUtf16UnitsOnLinesOfAnyEnding) {
  const lsp::Positions positions("a\r\né😀b\rc\n");
  EXPECT_EQ(positions.offset({1, 3}), 9);
  EXPECT_EQ(positions.offset({1, 99}), 10);
  EXPECT_EQ(positions.offset({3, 0}), 13);
  EXPECT_EQ(positions.position(9).character, 3);
  EXPECT_EQ(positions.position(11).line, 2);
  EXPECT_EQ(lsp::path_of_uri("file:///a%20b/%C3%A9%.java"), "/a b/é%.java");
}

}  // namespace
}  // namespace logwright::testing
