// Turns projects into training samples, as ids that are ready for the networks. docs/training.md describes
// the file.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <map>
#include <string>
#include <vector>

#include "model/symbols.h"
#include "model/vocabulary.h"
#include "suggest/samples.h"

namespace logwright::suggest {

struct LocatorExample {
  model::Rows rows;
  std::vector<uint32_t> slot_rows;
  uint32_t answer = 0;  // 0 for none, or 1 + the index of the slot
  Context context = Context::kProject;
};

struct ComposerExample {
  model::Rows rows;
  std::vector<model::Key> copies;
  std::vector<model::Symbol> target;
  std::vector<std::string> target_words;
  Context context = Context::kProject;
};

struct Examples {
  std::vector<LocatorExample> locator;
  std::vector<ComposerExample> composer;
  std::map<std::string, std::size_t> counts;  // of what was kept and dropped, by reason

  void append(Examples other);
};

struct CorpusOptions {
  uint64_t seed = 0;
  uint64_t most_per_project = 0;  // 0: no limit
  bool with_exceptions = false;
};

class Corpus {
 public:
  explicit Corpus(CorpusOptions options) : options_(options) {}

  void add_project(const Workspace& workspace);
  const std::map<std::string, std::size_t>& counts() const { return counts_; }
  bool empty() const;

  // Of the words and features that several projects share.
  model::Vocabularies build_vocabularies() const;
  // Gives up the samples.
  std::string serialise(const model::Vocabularies& vocabularies);

 private:
  CorpusOptions options_;
  absl::flat_hash_set<uint64_t> seen_;
  std::vector<Examples> projects_;
  std::map<std::string, std::size_t> counts_;
};

}  // namespace logwright::suggest
