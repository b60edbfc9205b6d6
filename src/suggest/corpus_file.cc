// The vocabularies of a corpus, and its file.
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "model/tensor_file.h"
#include "suggest/corpus.h"

namespace logwright::suggest {
namespace {

using model::Key;
using model::Vocabularies;

constexpr std::size_t kOutputWords = 3500;
constexpr std::size_t kComposerKeys = 10000;
constexpr std::size_t kLocatorKeys = 9000;
constexpr std::size_t kLeastProjects = 4;

// Ranks keys by how widely they are used, so that one project's jargon takes no room.
class KeyCounter {
 public:
  void add(Key key, std::size_t project) {
    Count& count = counts_[key];
    ++count.uses;
    if (std::exchange(count.last_project, project) != project) ++count.projects;
  }

  // Appends the best keys that `keys` lacks, until it has `size`.
  void fill(std::vector<Key>& keys, std::size_t size, std::size_t least_projects) const {
    const absl::flat_hash_set<Key> taken(keys.begin(), keys.end());
    std::vector<std::tuple<std::size_t, std::size_t, Key>> ranked;
    for (const auto& [key, count] : counts_) {
      if (count.projects >= least_projects && !taken.contains(key))
        ranked.emplace_back(count.projects, count.uses, key);
    }
    std::ranges::sort(ranked, std::greater{});
    for (std::size_t index = 0; index < ranked.size() && keys.size() < size; ++index)
      keys.push_back(std::get<2>(ranked[index]));
  }

 private:
  struct Count {
    std::size_t uses = 0;
    std::size_t projects = 0;
    std::size_t last_project = SIZE_MAX;
  };
  absl::flat_hash_map<Key, Count> counts_;
};

model::Vocabulary complete(std::vector<Key> keys, const KeyCounter& counter, std::size_t size,
                           std::size_t least_projects) {
  for (uint32_t bucket = 0; bucket < model::Vocabulary::kBuckets; ++bucket)
    keys.push_back(model::Vocabulary::bucket(bucket));
  counter.fill(keys, size, least_projects);
  return model::Vocabulary(std::move(keys));
}

// The examples of one network, end to end.
struct Columns {
  std::vector<uint16_t> ids;
  std::vector<uint8_t> row_sizes;
  std::vector<uint16_t> row_counts;
  std::vector<uint16_t> row_marks;  // the locator's: 1 at a slot; the composer's: the symbol to copy
  std::vector<uint8_t> contexts;

  void add(const model::Rows& encoded, Context context) {
    ids.insert(ids.end(), encoded.keys.begin(), encoded.keys.end());
    row_sizes.insert(row_sizes.end(), encoded.sizes.begin(), encoded.sizes.end());
    row_counts.push_back(encoded.size());
    contexts.push_back(static_cast<uint8_t>(context));
  }
  void describe(model::TensorWriter& writer, const std::string& prefix,
                const model::Vocabulary& vocabulary) const {
    writer.add(prefix + "keys", vocabulary.keys());
    writer.add(prefix + "ids", ids);
    writer.add(prefix + "row_sizes", row_sizes);
    writer.add(prefix + "row_counts", row_counts);
    writer.add(prefix + "row_marks", row_marks);
    writer.add(prefix + "contexts", contexts);
  }
};

}  // namespace

Vocabularies Corpus::build_vocabularies() const {
  KeyCounter locator;
  KeyCounter composer;
  KeyCounter outputs;
  absl::flat_hash_map<Key, std::string> spellings;
  for (std::size_t project = 0; project < projects_.size(); ++project) {
    for (const LocatorExample& example : projects_[project].locator) {
      for (const Key key : example.rows.keys) locator.add(key, project);
    }
    for (const ComposerExample& example : projects_[project].composer) {
      for (const Key key : example.rows.keys) composer.add(key, project);
      for (const std::string& word : example.target_words) {
        outputs.add(model::word_key(word), project);
        spellings.try_emplace(model::word_key(word), absl::AsciiStrToLower(word));
      }
    }
  }
  const std::size_t least = std::min(kLeastProjects, (projects_.size() + 1) / 2);
  std::vector<Key> keys(model::kFixedSymbols);
  std::iota(keys.begin(), keys.end(), 0);
  outputs.fill(keys, kOutputWords, least);
  Vocabularies vocabularies;
  for (const Key key : keys) vocabularies.words.push_back(spellings[key]);
  vocabularies.composer = complete(std::move(keys), composer, kComposerKeys, least);
  vocabularies.locator = complete({}, locator, kLocatorKeys, least);
  return vocabularies;
}

std::string Corpus::serialise(const Vocabularies& vocabularies) {
  Columns locator;
  Columns composer;
  std::vector<uint16_t> answers;
  std::vector<uint16_t> targets;
  std::vector<uint8_t> shapes;
  std::vector<uint8_t> target_sizes;
  for (Examples& stored : projects_) {
    const Examples project = std::move(stored);
    for (const LocatorExample& example : project.locator) {
      const std::size_t first = locator.row_marks.size();
      locator.add(vocabularies.locator.encode(example.rows), example.context);
      locator.row_marks.resize(locator.row_sizes.size());
      for (const uint32_t row : example.slot_rows) locator.row_marks[first + row] = 1;
      answers.push_back(example.answer == 0 ? 0 : example.slot_rows[example.answer - 1] + 1);
    }
    for (const ComposerExample& example : project.composer) {
      composer.add(vocabularies.composer.encode(example.rows), example.context);
      const model::SymbolTable symbols(vocabularies.composer, vocabularies.words.size(), example.copies);
      for (const Key key : example.copies) composer.row_marks.push_back(symbols.id(key));
      for (const model::Symbol symbol : example.target) {
        targets.push_back(symbols.id(symbol.code));
        shapes.push_back(symbol.shape);
      }
      target_sizes.push_back(example.target.size());
    }
  }
  model::TensorWriter writer;
  writer.set_metadata("format", "logwright-corpus");
  writer.set_metadata("version", "1");
  writer.set_metadata("words", fmt::to_string(fmt::join(vocabularies.words, " ")));
  locator.describe(writer, "locator.", vocabularies.locator);
  composer.describe(writer, "composer.", vocabularies.composer);
  std::vector<uint32_t> identities(seen_.begin(), seen_.end());
  std::ranges::sort(identities);
  writer.add("identities", identities);
  writer.add("locator.answers", answers);
  writer.add("composer.targets", targets);
  writer.add("composer.shapes", shapes);
  writer.add("composer.target_sizes", target_sizes);
  return writer.bytes();
}

}  // namespace logwright::suggest
