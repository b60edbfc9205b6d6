#include <gmock/gmock.h>

#include <filesystem>

#include "base/error.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/json_writer.h"
#include "base/parallel.h"
#include "support/folders.h"

namespace logwright::testing {
namespace {

namespace fs = std::filesystem;

std::string csv(std::string_view text) {
  std::string out;
  append_csv_field(out, text);
  return out;
}

TEST(Escape, TerminalTextCannotMoveTheCursor) {
  EXPECT_EQ(terminal_text("a\x1b[2J\n\xc2\x9b caf\xc3\xa9 \xff"), "a\\u001b[2J\\n\\u009b caf\xc3\xa9 \\xff");
}

TEST(Escape, CsvFieldsAreQuotedAndNeverFormulas) {
  EXPECT_EQ(csv("plain"), "plain");
  EXPECT_EQ(csv("a,\"b\""), "\"a,\"\"b\"\"\"");
  EXPECT_EQ(csv("=1+1"), "'=1+1");
}

TEST(JsonWriter, WritesNestedValues) {
  std::string out;
  JsonWriter json(out);
  json.begin_object().field("a", "x\"\xed\xa0").field("b", true).array("c", std::vector{1, 2}).end_object();
  EXPECT_EQ(out, R"({"a":"x\"\ufffd\ufffd","b":true,"c":[1,2]})");
}

TEST(Files, WritingKeepsPermissionsAndLinks) {
  const TempFolder folder;
  const std::string file = folder.write("file", "a long old text");
  fs::permissions(file, fs::perms(0750));
  fs::create_symlink(file, folder / "soft");
  write_file(folder / "soft", "second");
  EXPECT_TRUE(fs::is_symlink(folder / "soft"));
  EXPECT_EQ(read_file(file), "second");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms(0750));

  fs::create_hard_link(file, folder / "hard");
  write_file(file, "third");
  EXPECT_EQ(read_file(folder / "hard"), "third");
  EXPECT_THAT(files_below(folder.path(), ".tmp"), ::testing::IsEmpty());
}

TEST(Parallel, AnErrorReachesTheCaller) {
  const auto body = [](std::size_t index) {
    if (index == 57) throw Error("at {}", index);
  };
  EXPECT_THROW(parallel_for(100, body), Error);
}

}  // namespace
}  // namespace logwright::testing
