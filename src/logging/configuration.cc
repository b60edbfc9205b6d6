#include "logging/configuration.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "base/error.h"
#include "base/files.h"

namespace logwright::logging {

struct Section::Node {
  std::shared_ptr<const toml::table> document;
  const toml::table* table = nullptr;
  std::string file;
};

namespace {

template <typename T>
std::optional<T> exact_value(const Section& section, const toml::node* node, std::string_view key,
                             std::string_view expected) {
  if (node == nullptr) return std::nullopt;
  std::optional<T> value = node->value_exact<T>();
  if (!value) section.fail(key, fmt::format("must be {}", expected));
  return value;
}

}  // namespace

std::vector<std::string> Section::keys() const {
  std::vector<std::pair<std::pair<unsigned, unsigned>, std::string>> placed;
  for (const auto& [key, value] : *node_->table) {
    placed.push_back({{value.source().begin.line, value.source().begin.column}, std::string(key.str())});
  }
  std::ranges::sort(placed);
  std::vector<std::string> keys;
  keys.reserve(placed.size());
  for (auto& [place, key] : placed) keys.push_back(std::move(key));
  return keys;
}

bool Section::is_table(std::string_view key) const { return (*node_->table)[key].is_table(); }

std::optional<std::string> Section::string(std::string_view key) const {
  return exact_value<std::string>(*this, node_->table->get(key), key, "a string in quotes");
}

std::optional<std::int64_t> Section::integer(std::string_view key) const {
  return exact_value<std::int64_t>(*this, node_->table->get(key), key, "a whole number");
}

std::optional<double> Section::number(std::string_view key) const {
  if ((*node_->table)[key].is_integer()) return static_cast<double>(*integer(key));
  return exact_value<double>(*this, node_->table->get(key), key, "a number");
}

std::optional<bool> Section::boolean(std::string_view key) const {
  return exact_value<bool>(*this, node_->table->get(key), key, "true or false");
}

std::vector<std::string> Section::strings(std::string_view key) const {
  std::vector<std::string> values;
  const auto add = [&](const toml::node* node) {
    if (auto value = exact_value<std::string>(*this, node, key, "a list of strings"))
      values.push_back(*value);
  };
  if (const toml::array* list = (*node_->table)[key].as_array()) {
    for (const toml::node& item : *list) add(&item);
  } else {
    add(node_->table->get(key));
  }
  return values;
}

std::optional<Section> Section::table(std::string_view key) const {
  const toml::node* node = node_->table->get(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_table()) fail(key, "must be a table");
  return Section(std::make_shared<Node>(Node{node_->document, node->as_table(), node_->file}));
}

std::vector<Section> Section::tables(std::string_view key) const {
  const toml::node* node = node_->table->get(key);
  if (node == nullptr) return {};
  if (node->is_table()) return {*table(key)};
  if (!node->is_array()) fail(key, "must be a list of tables");
  std::vector<Section> sections;
  for (const toml::node& item : *node->as_array()) {
    if (!item.is_table()) fail(key, "must be a list of tables");
    sections.push_back(Section(std::make_shared<Node>(Node{node_->document, item.as_table(), node_->file})));
  }
  return sections;
}

void Section::allow_only(std::initializer_list<std::string_view> keys) const {
  for (const auto& [key, value] : *node_->table) {
    if (std::ranges::find(keys, key.str()) == keys.end()) {
      fail(key.str(), fmt::format("is not a known key here; those are {}", fmt::join(keys, ", ")));
    }
  }
}

void Section::fail(std::string_view key, std::string_view problem) const {
  const toml::node* node = node_->table->get(key);
  const unsigned line = (node != nullptr ? node : node_->table)->source().begin.line;
  throw Error("{}:{}: '{}' {}", node_->file, std::max(line, 1U), key, problem);
}

Configuration::Configuration()
    : Configuration(fmt::format("version = {}", kVersion), std::string(kFileName)) {}

Configuration::Configuration(std::string_view text, const std::string& name) : root_(nullptr) {
  try {
    const auto document = std::make_shared<const toml::table>(toml::parse(text));
    root_ = Section(std::make_shared<Section::Node>(Section::Node{document, document.get(), name}));
  } catch (const toml::parse_error& error) {
    throw Error("{}:{}: {}", name, error.source().begin.line, error.description());
  }
  if (root_.integer("version").value_or(kVersion) != kVersion) {
    root_.fail("version", fmt::format("must be {}, the only format that this release reads", kVersion));
  }
  root_.allow_only({"version", "api", "suggest"});
}

Configuration Configuration::load(const std::filesystem::path& path, const std::filesystem::path& folder) {
  if (!path.empty()) return {read_file(path.string()), path.string()};
  std::error_code unreadable;
  for (auto above = std::filesystem::weakly_canonical(std::filesystem::absolute(folder), unreadable);
       !above.empty(); above = above.parent_path()) {
    if (std::filesystem::is_regular_file(above / kFileName, unreadable)) return load(above / kFileName);
    if (above == above.root_path()) break;
  }
  return {};
}

}  // namespace logwright::logging
