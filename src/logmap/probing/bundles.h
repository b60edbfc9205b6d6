#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "jvm/program.h"
#include "jvm/properties.h"

namespace logwright::logmap::probing {

// The program's resource bundles, parsed when first asked for. Thread-safe.
class Bundles {
 public:
  explicit Bundles(const jvm::Program& program) : program_(program) {}

  // `bundle` is a base name such as `a.b.Messages`, perhaps with a language: `a.b.Messages_fr`.
  std::optional<std::string> find(std::string_view bundle, const std::string& key) const;
  // Searches all the bundles of a package, such as `a/b/c`, and then those of the packages around it.
  std::optional<std::string> find_near(std::string_view package, const std::string& key) const;

 private:
  std::optional<std::string> look_up(const jvm::Resource& resource, const std::string& key) const;

  const jvm::Program& program_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<const jvm::Resource*, jvm::Properties> parsed_;
};

}  // namespace logwright::logmap::probing
