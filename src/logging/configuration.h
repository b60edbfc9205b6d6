// logwright.toml. This reader checks the file's syntax, its version and its sections' names; each part of the
// product reads its own section through `Section`, in its own source file:
//
//   if (const auto section = configuration.root().table("suggest")) {
//     section->allow_only({"top"});
//     top = section->integer("top").value_or(top);
//   }
//
// Every mistake throws an Error that gives the file, the line and the key.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace logwright::logging {

// A TOML table. A getter gives nothing for an absent key and throws for a value of another type.
class Section {
 public:
  std::vector<std::string> keys() const;  // in the order of the file
  bool is_table(std::string_view key) const;

  std::optional<std::string> string(std::string_view key) const;
  std::optional<std::int64_t> integer(std::string_view key) const;
  std::optional<double> number(std::string_view key) const;
  std::optional<bool> boolean(std::string_view key) const;
  std::vector<std::string> strings(std::string_view key) const;  // one, or a list
  std::optional<Section> table(std::string_view key) const;
  std::vector<Section> tables(std::string_view key) const;  // `[[key]]`

  // Rejects any other key, so that a misspelt one is not silently ignored.
  void allow_only(std::initializer_list<std::string_view> keys) const;
  [[noreturn]] void fail(std::string_view key, std::string_view problem) const;

 private:
  friend class Configuration;
  struct Node;
  explicit Section(std::shared_ptr<const Node> node) : node_(std::move(node)) {}

  std::shared_ptr<const Node> node_;
};

class Configuration {
 public:
  static constexpr std::string_view kFileName = "logwright.toml";
  static constexpr std::int64_t kVersion = 1;

  // No settings.
  Configuration();
  // `name` is what errors call the text.
  Configuration(std::string_view text, const std::string& name);
  // Reads `path`. If that is empty, reads the nearest logwright.toml in `folder` or above it, and
  // has no settings if there is none.
  static Configuration load(const std::filesystem::path& path, const std::filesystem::path& folder = ".");

  const Section& root() const { return root_; }

 private:
  Section root_;
};

}  // namespace logwright::logging
