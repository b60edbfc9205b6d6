#include "synth/output/manifest.h"

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"

namespace logwright::synth {
namespace {

using Json = nlohmann::ordered_json;

template <typename T>
void put_option(Json& object, const char* name, const T& value) {
  object[name] = value;
}

template <typename T>
void put_option(Json& object, const char* name, const std::optional<T>& value) {
  object[name] = value ? Json(*value) : Json();
}

template <typename T>
void get_option(const Json& json, T& value) {
  json.get_to(value);
}

template <typename T>
void get_option(const Json& json, std::optional<T>& value) {
  if (!json.is_null()) json.get_to(value.emplace());
}

Json fingerprints_json(const std::vector<Fingerprint>& fingerprints) {
  Json list = Json::array();
  for (const Fingerprint& each : fingerprints) {
    list.push_back({{"name", each.name}, {"bytes", each.bytes}, {"xxh3", fmt::format("{:016x}", each.hash)}});
  }
  return list;
}

std::vector<Fingerprint> read_fingerprints(const Json& list) {
  std::vector<Fingerprint> fingerprints;
  for (const Json& each : list) {
    fingerprints.push_back({each.at("name"), each.at("bytes"),
                            std::strtoull(each.at("xxh3").get<std::string>().c_str(), nullptr, 16)});
  }
  return fingerprints;
}

}  // namespace

std::vector<Fingerprint> fingerprint_inputs(const jvm::Program& program) {
  namespace fs = std::filesystem;
  std::vector<Fingerprint> inputs;
  for (const std::string& container : program.containers()) {
    std::vector<fs::path> files;
    std::error_code unreadable;
    if (fs::is_regular_file(container, unreadable)) files.emplace_back(container);
    for (const auto& entry : fs::recursive_directory_iterator(
             container, fs::directory_options::skip_permission_denied, unreadable)) {
      if (entry.path().extension() == ".class" && entry.is_regular_file(unreadable))
        files.push_back(entry.path());
    }
    if (files.empty()) continue;  // a jar inside another
    std::ranges::sort(files);
    Fingerprint input{fs::canonical(container).filename()};
    for (const fs::path& file : files) {
      const MappedFile mapped(file);
      input.bytes += mapped.bytes().size();
      input.hash = stable_hash(mapped.bytes(), input.hash);
    }
    inputs.push_back(std::move(input));
  }
  return inputs;
}

std::string manifest_text(const Manifest& manifest, const Plan& plan, const Tally& tally) {
  Json options;
  Options::each(manifest.options,
                [&](const char* name, const auto& value) { put_option(options, name, value); });
  const Json root{
      {"format", kManifestFormat},
      {"logwright", manifest.version},
      {"regenerate", "logwright synth CODE --manifest manifest.json -o DIR"},
      {"inputs", fingerprints_json(manifest.inputs)},
      {"options", options},
      {"labels_are_a_copy", manifest.labels_are_a_copy},
      {"counts",
       {{"sequences", tally.sessions},
        {"anomalies", tally.anomalies},
        {"messages", tally.messages},
        {"median_length", tally.median_length()},
        {"methods", plan.map().program().methods().size()},
        {"statements", plan.map().statements().size()},
        {"statements_shown", tally.statements_seen()},
        {"event_numbers", plan.catalogue().events().size()},
        {"anomaly_types", tally.anomaly_types}}},
      {"files", fingerprints_json(manifest.files)},
  };
  return root.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Manifest parse_manifest(const std::string& name, std::string_view text) {
  try {
    const Json root = Json::parse(text);
    if (const int format = root.at("format"); format != kManifestFormat) {
      throw Error("{}: has format {}, and this Logwright reads format {}", name, format, kManifestFormat);
    }
    Manifest manifest{.version = root.at("logwright"),
                      .labels_are_a_copy = root.at("labels_are_a_copy"),
                      .inputs = read_fingerprints(root.at("inputs")),
                      .files = read_fingerprints(root.at("files"))};
    Options::each(manifest.options,
                  [&](const char* key, auto& value) { get_option(root.at("options").at(key), value); });
    return manifest;
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw Error("{}: is not a dataset's manifest: {}", name, cause.substr(cause.find(' ') + 1));
  }
}

}  // namespace logwright::synth
