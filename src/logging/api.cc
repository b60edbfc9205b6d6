#include "logging/api.h"

#include <algorithm>

#include "logging/api_reader.h"
#include "logging/configuration.h"

namespace logwright::logging {

std::string_view builtin_apis();

namespace {

// Equal but for the separators of packages and nested classes, so that `a/B$C` is `a.B.C`.
bool same_class_name(std::string_view left, std::string_view right) {
  const auto plain = [](char letter) { return letter == '/' || letter == '$' ? '.' : letter; };
  return left.size() == right.size() && std::equal(left.rbegin(), left.rend(), right.rbegin(),
                                                   [&](char a, char b) { return plain(a) == plain(b); });
}

// Relocation keeps a class's name from the library's own package onwards, and changes what precedes it.
bool is_relocated(std::string_view class_name, std::string_view type, std::string_view package) {
  const std::size_t start = package.empty() ? std::string_view::npos : type.find(package);
  if (start == std::string_view::npos) return false;
  const std::string_view kept = type.substr(start == 0 ? 0 : start - 1);
  return class_name.size() > kept.size() &&
         same_class_name(class_name.substr(class_name.size() - kept.size()), kept);
}

}  // namespace

ApiTable::ApiTable() : ApiTable(Configuration()) {}

ApiTable::ApiTable(const Configuration& configuration) {
  for (const Configuration& source : {configuration, Configuration(builtin_apis(), "apis.toml")}) {
    for (const Section& section : source.root().tables("api")) apis_.push_back(read_api(section));
  }
}

const Api* ApiTable::find(std::string_view name) const {
  const auto found = std::ranges::find(apis_, name, &Api::name);
  return found == apis_.end() ? nullptr : &*found;
}

const Api* ApiTable::find_type(std::string_view class_name, bool builder) const {
  const Api* relocated = nullptr;
  for (const Api& api : apis_) {
    for (const std::string& type : builder ? api.fluent.types : api.types) {
      if (same_class_name(class_name, type)) return &api;
      if (relocated == nullptr && is_relocated(class_name, type, api.shaded)) relocated = &api;
    }
  }
  return relocated;
}

const Api* ApiTable::find_by_logger_type(std::string_view class_name) const {
  return find_type(class_name, false);
}

const Api* ApiTable::find_by_builder_type(std::string_view class_name) const {
  return find_type(class_name, true);
}

std::pair<const Api*, const Factory*> ApiTable::find_factory(std::string_view class_name,
                                                             std::string_view method) const {
  for (const Api& api : apis_) {
    for (const Factory& factory : api.factories) {
      if (factory.method == method &&
          (same_class_name(class_name, factory.type) || is_relocated(class_name, factory.type, api.shaded))) {
        return {&api, &factory};
      }
    }
  }
  return {};
}

}  // namespace logwright::logging
