#include "logmap/probing/bundles.h"

#include <algorithm>

#include "base/text.h"
#include "jvm/descriptor.h"

namespace logwright::logmap::probing {

std::optional<std::string> Bundles::look_up(const jvm::Resource& resource, const std::string& key) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, fresh] = parsed_.try_emplace(&resource);
  if (fresh) entry->second = jvm::parse_properties(resource.bytes);
  const auto found = entry->second.find(key);
  return found == entry->second.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> Bundles::find(std::string_view bundle, const std::string& key) const {
  std::string stem(bundle);
  std::ranges::replace(stem, '.', '/');
  for (const char* ending : {"_en_US.properties", "_en.properties", ".properties"}) {
    for (const jvm::Resource& resource : program_.resources_in(jvm::package_of(stem))) {
      if (auto text = resource.path == stem + ending ? look_up(resource, key) : std::nullopt) return text;
    }
  }
  const bool translated = bundle.size() > 3 && bundle[bundle.size() - 3] == '_';
  return translated ? find(bundle.substr(0, bundle.size() - 3), key) : std::nullopt;
}

std::optional<std::string> Bundles::find_near(std::string_view package, const std::string& key) const {
  do {
    for (const jvm::Resource& resource : program_.resources_in(package)) {
      const std::string_view file = after_last(resource.path, "/");
      const bool translated = contains(file, "_") && !file.ends_with("_en.properties");
      if (auto text = translated ? std::nullopt : look_up(resource, key)) return text;
    }
    package = jvm::package_of(package);
  } while (!package.empty());
  return std::nullopt;
}

}  // namespace logwright::logmap::probing
