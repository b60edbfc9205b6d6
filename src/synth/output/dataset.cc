#include "synth/output/dataset.h"

#include <xxhash.h>

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "synth/output/tables.h"

namespace logwright::synth {
namespace {

constexpr std::string_view kTemplatesName = "synth.log_templates.csv";
constexpr std::string_view kEventIdsName = "event_ids.csv";
constexpr std::string_view kStatementsName = "statements.csv";

std::string stream_name(const StreamFile& file, Compression compression) {
  return std::string(file.name).append(file.large ? file_suffix(compression) : "");
}

// Of any dataset, so that replacing one leaves none of its files behind.
std::vector<std::string> dataset_names() {
  std::vector<std::string> names;
  for (const std::string_view name :
       {kManifestName, kLabelsName, kTemplatesName, kEventIdsName, kStatementsName}) {
    names.emplace_back(name);
  }
  for (const Compression compression : {Compression::kNone, Compression::kGzip, Compression::kZstd}) {
    for (const StreamFile& file : kStreamFiles) names.push_back(stream_name(file, compression));
  }
  return names;
}

}  // namespace

void protect_labels(const std::filesystem::path& folder) {
  const std::string labels = folder / kLabelsName;
  const std::string manifest = folder / kManifestName;
  if (!std::filesystem::exists(labels)) return;
  if (std::filesystem::exists(manifest)) {
    const Manifest old = parse_manifest(manifest, read_file(manifest));
    const std::string text = read_file(labels);
    const Fingerprint found{std::string(kLabelsName), text.size(), stable_hash(text)};
    if (old.labels_are_a_copy && std::ranges::count(old.files, found) > 0) return;
  }
  throw Error("{}: may hold your edits; pass it with --labels, or move it away", labels);
}

class DatasetWriter::Digest {
 public:
  explicit Digest(std::string name) : name_(std::move(name)), state_(XXH3_createState(), &XXH3_freeState) {
    if (!state_) throw std::bad_alloc();
    XXH3_64bits_reset(state_.get());
  }

  const std::string& name() const { return name_; }
  void add(std::string_view bytes) {
    bytes_ += bytes.size();
    XXH3_64bits_update(state_.get(), bytes.data(), bytes.size());
  }
  Fingerprint result() const { return {name_, bytes_, XXH3_64bits_digest(state_.get())}; }

 private:
  std::string name_;
  uint64_t bytes_ = 0;
  std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state_;
};

DatasetWriter::DatasetWriter(std::string path, bool replace, Compression compression)
    : folder_(std::move(path), dataset_names(), replace), compression_(compression) {}

DatasetWriter::~DatasetWriter() = default;

void DatasetWriter::append(Stream stream, std::string_view bytes) {
  append(stream_name(kStreamFiles[stream], compression_), bytes);
}

void DatasetWriter::append(const std::string& name, std::string_view bytes) {
  const auto known = std::ranges::find(digests_, name, &Digest::name);
  (known == digests_.end() ? digests_.emplace_back(name) : *known).add(bytes);
  folder_.append(name, bytes);
}

void DatasetWriter::finish(const Plan& plan, const Tally& tally, std::string_view labels,
                           Manifest& manifest) {
  append(std::string(kTemplatesName), templates_table(plan, tally));
  append(std::string(kEventIdsName), event_ids_table(plan));
  append(std::string(kStatementsName), statements_table(plan, tally));
  append(std::string(kLabelsName), labels);
  manifest.files.clear();
  for (const Digest& digest : digests_) manifest.files.push_back(digest.result());
  folder_.append(std::string(kManifestName), manifest_text(manifest, plan, tally));
  folder_.commit();
}

}  // namespace logwright::synth
