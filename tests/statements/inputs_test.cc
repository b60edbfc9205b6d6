#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "base/files.h"
#include "jvm/descriptor.h"
#include "jvm/loader.h"
#include "jvm/properties.h"
#include "logmap/probe.h"
#include "statements/expectations.h"
#include "support/folders.h"
#include "support/java.h"

namespace logwright::testing {
namespace {

using namespace std::string_literals;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Inputs : public ::testing::Test {
 protected:
  static std::string release(const std::string& name) {
    return compile_java({source_path("tests/statements/releases/" + name + "/Store.java")});
  }

  // `entries` holds names and files in turn.
  std::string zip(const std::string& name, std::vector<std::string> entries, int padding = 0) const {
    entries.insert(entries.begin(), {"Zip", folder / name, std::to_string(padding)});
    const Result result = run_java(compile_java({source_path("tests/statements/tools/Zip.java")}), entries);
    EXPECT_EQ(result.status, 0) << result.err;
    return folder / name;
  }

  static std::vector<std::string> found_in(const std::string& path) {
    return summaries_of(statements_of({path}));
  }

  static void expect_error(const std::vector<std::string>& arguments, const std::string& cause) {
    const Result result = logwright(arguments);
    EXPECT_EQ(result.status, 2);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, AllOf(HasSubstr(arguments.back()), HasSubstr(cause)));
    EXPECT_EQ(std::ranges::count(result.err, '\n'), 1) << result.err;
  }

  const TempFolder folder;
  const std::string old_store = release("old") + "/shop/Store.class";
  const std::string new_store = release("new") + "/shop/Store.class";
  const std::string leases = release("new") + "/shop/Leases.class";
};

TEST_F(Inputs, BadPathsGetOneLine) {
  expect_error({"statements", folder / "absent.jar"}, "No such file");
  expect_error({"statements", folder.write("notes.jar", "plain text")}, "not a jar");
  expect_error({"statements", folder.write("empty.jar", "")}, "empty");
  expect_error({"statements", old_store, "--lib", folder / "absent.jar"}, "No such file");
  const std::string jar = read_file(zip("whole.jar", {"shop/Store.class", old_store}));
  expect_error({"statements", folder.write("cut.jar", jar.substr(0, jar.size() / 2))}, "cut short");
  expect_error({"statements", zip("sources.jar", {"Store.java", folder / "notes.jar"})}, "no class files");
  const std::string silent = compile_java({source_path("tests/statements/tools/Zip.java")}) + "/Zip.class";
  expect_error({"statements", zip("silent.jar", {"Zip.class", silent})}, "no logging statements");
}

TEST_F(Inputs, NestedArchives) {
  const std::string library = zip("leases.jar", {"shop/Leases.class", leases});
  const std::string war =
      zip("app.war", {"WEB-INF/classes/shop/Store.class", new_store, "WEB-INF/lib/leases.jar", library});
  const std::string boot =
      zip("boot.jar", {"BOOT-INF/classes/shop/Store.class", new_store, "BOOT-INF/lib/leases.jar", library});
  for (const std::string& archive :
       {war, boot, zip("app.ear", {"app.war", war}),
        folder.write("service", "#!/bin/sh\nexec java -jar $0\n" + read_file(boot)),
        folder.write("app.jmod", "JM\x01\0"s + read_file(boot))}) {
    EXPECT_THAT(found_in(archive), AllOf(Contains("INFO Lease expired"), Contains("ERROR Disk is full")))
        << archive;
  }
}

TEST_F(Inputs, BundlesAreFoundBelowTheClassRoot) {
  const std::string source =
      folder.write("Keyed.java",
                   "package a; class Keyed { void run() {"
                   " java.util.logging.Logger.getLogger(\"a\", \"b.Texts\").info(\"key\"); } }");
  const std::string war =
      zip("app.war", {"WEB-INF/classes/a/Keyed.class", compile_java({source}) + "/a/Keyed.class",
                      "WEB-INF/classes/b/Texts.properties", folder.write("texts", "key=From the bundle")});
  EXPECT_THAT(found_in(war), ElementsAre("INFO From the bundle"));
}

TEST_F(Inputs, MultiReleaseJarsGiveTheirNewestClasses) {
  std::vector<std::string> entries = {"shop/Store.class",
                                      old_store,
                                      "META-INF/versions/9/shop/Store.class",
                                      old_store,
                                      "META-INF/versions/11/shop/Store.class",
                                      new_store};
  EXPECT_THAT(found_in(zip("plain.jar", entries)), Not(Contains("ERROR Disk is full")));
  entries.insert(entries.end(),
                 {"META-INF/MANIFEST.MF", folder.write("manifest", "Multi-Release: true\r\n")});
  EXPECT_EQ(found_in(zip("multi.jar", entries)), found_in(new_store));
}

TEST_F(Inputs, Zip64) {
  EXPECT_EQ(found_in(zip("big.jar", {"shop/Store.class", old_store}, 66000)), found_in(old_store));
}

TEST_F(Inputs, FoldersAndClassPaths) {
  std::filesystem::create_directory(folder / "lib");
  zip("lib/leases.jar", {"shop/Leases.class", leases});
  folder.write("lib/._leases.jar", "metadata that macOS leaves");
  EXPECT_THAT(found_in(folder.path()), ElementsAre("INFO Lease expired"));
  EXPECT_EQ(logwright({"statements", folder.path()}).err, "1 statement, 0 incomplete\n");
  EXPECT_EQ(found_in(new_store + ":" + folder / "lib/*").size(), found_in(new_store).size() + 1);

  const Result twice = logwright({"statements", old_store, new_store});
  EXPECT_THAT(twice.out, AllOf(HasSubstr("Cache warmed"), Not(HasSubstr("Disk is full"))));
  EXPECT_THAT(twice.err,
              HasSubstr("hidden by a different, earlier class of the same name: 1, such as shop.Store"));
}

TEST_F(Inputs, DamagedClassesAreSkippedAndCounted) {
  const std::string cut = folder.write("cut", read_file(new_store).substr(0, 200));
  std::string jar = read_file(zip("a.jar", {"shop/Store.class", new_store, "shop/Cut.class", cut,
                                            "lib/bad.jar", cut, "shop/Leases.class", leases}));
  jar[100] ^= 0x55;  // inside the first entry's compressed data
  const Result result = logwright({"statements", folder.write("a.jar", jar)});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("Lease expired"));
  EXPECT_THAT(result.err, AllOf(HasSubstr("a.jar!/shop/Store.class: "),
                                HasSubstr("a.jar!/shop/Cut.class: the data ends too early; skipped"),
                                HasSubstr("a.jar!/lib/bad.jar: "), HasSubstr("damaged files skipped: 3")));
}

TEST_F(Inputs, NewerClassVersionsAreReadWithAWarning) {
  std::string bytes = read_file(leases);
  bytes[7] = 99;
  const Result result = logwright({"statements", folder.write("Leases.class", bytes)});
  EXPECT_THAT(result.out, HasSubstr("Lease expired"));
  EXPECT_THAT(result.err, HasSubstr("class version 99"));
}

// A class of version 45 with one static method, `run`. No current compiler writes `jsr`.
std::string ancient_class(const std::string& bytecode, const std::string& handlers) {
  const auto u2 = [](std::size_t value) {
    return std::string{static_cast<char>(value >> 8), static_cast<char>(value)};
  };
  const auto utf8 = [&](const std::string& text) { return "\1" + u2(text.size()) + text; };
  const std::string code =
      u2(4) + u2(4) + u2(0) + u2(bytecode.size()) + bytecode + u2(handlers.size() / 8) + handlers + u2(0);
  return "\xCA\xFE\xBA\xBE" + u2(3) + u2(45) + u2(16) +                          //
         utf8("Old") + "\7" + u2(1) + utf8("java/lang/Object") + "\7" + u2(3) +  // 1-4
         utf8("org/apache/log4j/Category") + "\7" + u2(5) + utf8("info") +
         utf8("(Ljava/lang/Object;)V") +                                                         // 5-8
         "\14" + u2(7) + u2(8) + "\12" + u2(6) + u2(9) + utf8("Cleaning up") + "\10" + u2(11) +  // 9-12
         utf8("run") + utf8("(Lorg/apache/log4j/Category;)V") + utf8("Code") +                   // 13-15
         u2(0) + u2(2) + u2(4) + u2(0) + u2(0) + u2(1) + u2(8) + u2(13) + u2(14) + u2(1) + u2(15) + u2(0) +
         u2(code.size()) + code + u2(0);
}

TEST_F(Inputs, OldFinallyBlocksAreSubroutines) {
  const std::string bytecode =
      "\x12\x0C\x4E"                    // 0: ldc "Cleaning up"; astore_3
      "\xA8\0\x0A\xB1"                  // 3: jsr 13; return
      "\x4C\xA8\0\x05\x2B\xBF"          // 7: astore_1; jsr 13; aload_1; athrow
      "\x4D\x2A\x2D\xB6\0\x0A\xA9\2"s;  // 13: astore_2; aload_0; aload_3; invokevirtual info; ret 2
  EXPECT_THAT(found_in(folder.write("Old.class", ancient_class(bytecode, "\0\3\0\6\0\7\0\0"s))),
              ElementsAre("INFO Cleaning up"));

  const Result result =
      logwright({"statements", leases, folder.write("Old.class", ancient_class("\x2A\xB6\0\x0A\xB1"s, ""))});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("the bytecode of Old.run is damaged; skipped"));
}

TEST_F(Inputs, CorruptClassFilesNeverStopTheRest) {
  const std::vector<std::string> classes =
      files_below(compile_java(files_below(source_path("tests/statements/fixtures"), ".java")), ".class");
  const logging::ApiTable apis;
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    for (const std::string& path : classes) {
      std::string bytes = read_file(path);
      for (int flips = 0; flips < 2; ++flips)
        bytes[random() % bytes.size()] = static_cast<char>(random() % (round % 2 == 0 ? 256 : 24));
      std::ofstream(folder / std::filesystem::path(path).filename().string(), std::ios::binary) << bytes;
    }
    const jvm::LoadResult loaded = jvm::load_program({leases, folder.path()});
    const logmap::Statements statements = logmap::probe(loaded.program, apis);
    ASSERT_THAT(statements.all(), Contains(::testing::Field(&logmap::Statement::class_name, "shop.Leases")));
  }
}

TEST(ModifiedUtf8, BecomesUtf8) {
  EXPECT_EQ(jvm::to_utf8("a\xC0\x80z"), "a\0z"s);
  EXPECT_EQ(jvm::to_utf8("\xED\xA0\xBD\xED\xB8\x80"), "😀");
  EXPECT_EQ(jvm::to_utf8("\xED\xA0\xBD!"), "?!");
}

TEST(PropertiesFiles, FollowTheJdk) {
  const jvm::Properties expected = {{"a", "1 "}, {"b c", "x\ty"}, {"d", "long line"},
                                    {"e", "\\"}, {"f", "é😀"},    {"g", ""}};
  EXPECT_EQ(jvm::parse_properties("# note \\\na = 1 \r\n  b\\ c:x\\ty\n! note\nd long \\\r\n   "
                                  "line\ne=\\\\\nf=\xE9\\ud83d\\ude00\rg"),
            expected);
  EXPECT_EQ(jvm::parse_properties("\xEF\xBB\xBFkey=é").at("key"), "é");
}

}  // namespace
}  // namespace logwright::testing
