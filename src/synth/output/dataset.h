// The folder that `synth -o` writes (docs/datasets.md).
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "synth/output/manifest.h"
#include "synth/output/staged_folder.h"
#include "synth/output/streams.h"

namespace logwright::synth {

// Throws Error if the folder has a label file that may hold a person's work, which not even --force replaces.
void protect_labels(const std::filesystem::path& folder);

class DatasetWriter {
 public:
  // Throws Error at once if a dataset's file is in the way, unless `replace`. Writes nothing yet.
  DatasetWriter(std::string path, bool replace, Compression compression);
  ~DatasetWriter();

  void append(Stream stream, std::string_view bytes);
  // Adds the tables, the labels and the manifest, which gets its list of files, and puts all in place.
  void finish(const Plan& plan, const Tally& tally, std::string_view labels, Manifest& manifest);

 private:
  class Digest;

  void append(const std::string& name, std::string_view bytes);

  StagedFolder folder_;
  Compression compression_;
  std::vector<Digest> digests_;
};

}  // namespace logwright::synth
