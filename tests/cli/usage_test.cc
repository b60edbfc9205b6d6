#include <gmock/gmock.h>

#include "support/process.h"

namespace logwright::testing {
namespace {

TEST(Usage, AnUnknownCommandIsAOneLineError) {
  const Result result = logwright({"frobnicate"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, ::testing::MatchesRegex("logwright: error: [^\n]*frobnicate[^\n]*\n"));
}

TEST(Usage, PrintsItsVersion) {
  EXPECT_THAT(logwright({"--version"}).out, ::testing::StartsWith("logwright 0."));
}

}  // namespace
}  // namespace logwright::testing
