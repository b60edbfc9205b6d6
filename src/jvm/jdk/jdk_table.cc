#include "jvm/jdk/jdk_table.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

namespace logwright::jvm {

std::string_view jdk_table_text();

namespace {

// Removes and returns what comes before the next `separator`.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

Signature split_signature(std::string_view text) {
  const std::size_t bracket = std::min(text.find('('), text.size());
  return {text.substr(0, bracket), text.substr(bracket)};
}

// For each class, its lines from just after its name.
absl::flat_hash_map<std::string_view, std::string_view> index_jdk_table() {
  absl::flat_hash_map<std::string_view, std::string_view> index;
  std::string_view rest = jdk_table_text();
  take_until(rest, '\n');
  while (!rest.empty()) {
    const std::string_view name = take_until(rest, ' ');
    const std::string_view start = rest;
    do {
      take_until(rest, '\n');
    } while (rest.starts_with('\t'));
    index.emplace(name, start.substr(0, start.size() - rest.size()));
  }
  return index;
}

JdkMethod parse_jdk_method(std::string_view line) {
  JdkMethod method;
  for (std::string_view list = take_until(line, ' '); !list.empty();) {
    method.thrown.push_back(take_until(list, ','));
  }
  while (!line.empty()) {
    const std::string_view item = take_until(line, ',');
    method.callbacks.push_back({static_cast<uint32_t>(item[0] - '0'), static_cast<Timing>(item[1]),
                                split_signature(item.substr(2))});
  }
  return method;
}

}  // namespace

std::optional<JdkMethod> JdkClass::find(Signature signature) const {
  for (std::string_view rest = method_lines; !rest.empty();) {
    std::string_view line = take_until(rest, '\n').substr(1);
    if (!line.starts_with(signature.name)) continue;
    line.remove_prefix(signature.name.size());
    if (take_until(line, ' ') == signature.descriptor) return parse_jdk_method(line);
  }
  return std::nullopt;
}

std::optional<JdkClass> find_jdk_class(std::string_view internal_name) {
  static const auto index = index_jdk_table();
  const auto found = index.find(internal_name);
  if (found == index.end()) return std::nullopt;

  JdkClass result{.method_lines = found->second};
  std::string_view header = take_until(result.method_lines, '\n');
  const std::string_view flags = take_until(header, ' ');
  result.is_interface = flags.starts_with('i');
  result.is_final = flags.ends_with('f');
  for (std::string_view list = take_until(header, ' '); !list.empty();) {
    result.supertypes.push_back(take_until(list, ','));
  }
  result.single_method = split_signature(header);
  return result;
}

}  // namespace logwright::jvm
