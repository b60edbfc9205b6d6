#include <gmock/gmock.h>

#include <cmath>

#include "base/error.h"
#include "base/files.h"
#include "model/beam_search.h"
#include "support/folders.h"
#include "support/process.h"

namespace logwright::model {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Activations are rounded to 8 bits here, and not in PyTorch.
constexpr float kRounding = 0.06F;

// The networks and results that training/parity.py wrote.
class Parity : public ::testing::Test {
 protected:
  std::vector<uint32_t> integers(const std::string& name) const {
    const auto values = results_.values<uint32_t>(name);
    return {values.begin(), values.end()};
  }
  Rows rows() const {
    const std::vector<uint32_t> sizes = integers("sizes");
    return {integers("ids"), {sizes.begin(), sizes.end()}};
  }
  Decoder decoder() const {
    return {networks_.composer, rows(), integers("marks"), kFixedSymbols + kMaxValues + 4};
  }
  std::vector<Symbol> target() const {
    std::vector<Symbol> symbols;
    for (const uint32_t code : integers("targets"))
      symbols.push_back({code, static_cast<uint8_t>(integers("shapes")[symbols.size()])});
    return symbols;
  }

  const MappedFile weights_file_{testing::source_path("tests/model/parity_weights.safetensors")};
  const MappedFile results_file_{testing::source_path("tests/model/parity_results.safetensors")};
  const TensorFile results_{results_file_.bytes(), "results"};
  const Networks networks_{TensorFile(weights_file_.bytes(), "weights")};
};

TEST_F(Parity, ResultsAreThoseOfTodaysNetworks) {
  const std::string sum = testing::run({"sha256sum", testing::source_path("training/networks.py")}).out;
  EXPECT_EQ(results_.metadata("networks.py"), sum.substr(0, 64)) << "run training/parity.py";
}

TEST_F(Parity, LocatorAgreesWithPyTorch) {
  const auto expected = results_.values<float>("slot_logits");
  for (uint32_t row = 0; row < expected.size(); ++row) {
    if (integers("marks")[row] == 0) continue;
    EXPECT_NEAR(networks_.locator.logits(rows(), std::vector{row})[0], expected[row], kRounding) << row;
  }
}

TEST_F(Parity, ComposerAgreesWithPyTorch) {
  Decoder steps = decoder();
  std::vector<Decoder::Hypothesis> written(1);
  for (const Symbol symbol : target()) {
    const std::size_t step = written[0].symbols.size();
    EXPECT_NEAR(std::log(steps.step(written)[0][symbol.code]), results_.values<float>("symbol_logs")[step],
                kRounding)
        << step;
    EXPECT_NEAR(std::log(steps.shapes(std::vector{Decoder::Choice{0, symbol.code}})[0][symbol.shape]),
                results_.values<float>("shape_logs")[step], 2 * kRounding)
        << step;
    written[0].symbols.push_back(symbol);
    written[0].path.push_back(0);
  }
}

TEST_F(Parity, ABeamScoresEachSequenceAsItScoresAlone) {
  const auto three_then_end = [](std::span<const Symbol> written, uint32_t next) {
    return written.size() == 3 ? next == kEnd : next >= kFixedSymbols;
  };
  Decoder together = decoder();
  const std::vector<Decoded> found = beam_search(together, {.width = 5}, three_then_end);
  ASSERT_EQ(found.size(), 5);
  for (const Decoded& decoded : found) {
    Decoder alone = decoder();
    const auto scored = beam_search(alone, {.width = 0, .scripts = {decoded.symbols}}, three_then_end);
    ASSERT_EQ(scored.size(), 1);
    EXPECT_NEAR(scored[0].log_probability, decoded.log_probability, kRounding);
  }
}

TEST(WeightsFile, TheShippedOneIsWholeAndUnder15Megabytes) {
  EXPECT_LT(shipped_weights().size(), 15'000'000);
  EXPECT_GT(Networks(TensorFile(shipped_weights(), "shipped")).vocabularies.words.size(), 1000);
}

TEST(WeightsFile, ADamagedOneIsRefusedByName) {
  const std::string whole = read_file(testing::source_path("tests/model/parity_weights.safetensors"));
  const auto load = [](std::string bytes) {
    return [bytes = std::move(bytes)] { Networks(TensorFile(bytes, "w.st")); };
  };
  const auto replaced = [&](std::string_view old, std::string_view text) {
    return std::string(whole).replace(whole.find(old), old.size(), text);
  };
  EXPECT_THAT(load("hello, world"), ThrowsMessage<Error>("w.st: is not a safetensors file"));
  EXPECT_THAT(load(whole.substr(0, whole.size() / 2)), ThrowsMessage<Error>(HasSubstr("w.st: is cut short")));
  EXPECT_THAT(load(replaced(R"("version":"1")", R"("version":"2")")),
              ThrowsMessage<Error>(HasSubstr("format version 2")));
  EXPECT_THAT(load(replaced("composer.read.weight\"", "composer.road.weight\"")),
              ThrowsMessage<Error>(HasSubstr("has no tensor")));
}

}  // namespace
}  // namespace logwright::model
