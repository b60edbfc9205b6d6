#include "jvm/container.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <charconv>
#include <deque>
#include <filesystem>

#include "base/error.h"
#include "base/files.h"
#include "base/parallel.h"
#include "jvm/byte_cursor.h"

namespace logwright::jvm {
namespace {

namespace fs = std::filesystem;

constexpr int kDeepestNesting = 4;  // an ear's war's jar is at 2
constexpr std::string_view kVersions = "META-INF/versions/";
constexpr std::string_view kManifest = "META-INF/MANIFEST.MF";

bool has_ending(std::string_view name, std::string_view ending) {
  return absl::EndsWithIgnoreCase({name.data(), name.size()}, {ending.data(), ending.size()});
}

bool is_archive_name(std::string_view name) {
  return has_ending(name, ".jar") || has_ending(name, ".war") || has_ending(name, ".ear") ||
         has_ending(name, ".jmod") || has_ending(name, ".nar") || has_ending(name, ".aar");
}

bool is_wanted(std::string_view name) {
  return name.ends_with(".properties") || name == kManifest ||
         (name.ends_with(".class") && !name.ends_with("module-info.class"));
}

// macOS leaves a `._NAME` file of metadata beside each file that it copies or zips.
bool is_apple_metadata(std::string_view name) { return name.substr(name.rfind('/') + 1).starts_with("._"); }

bool is_multi_release(const Container& container) {
  const auto manifest = std::ranges::find(container.entries, kManifest, &Entry::name);
  if (manifest == container.entries.end()) return false;
  check_extractable(manifest->zipped);
  std::string text(manifest->zipped.size, '\0');
  container.read(*manifest, text.data());
  std::ranges::transform(text, text.begin(), absl::ascii_tolower);
  return text.find("multi-release: true") != std::string::npos;
}

// Keeps the copy of each file that the newest JVM would load (JAR File Specification).
void choose_releases(Container& container) {
  const auto versioned = [](const Entry& entry) { return entry.name.starts_with(kVersions); };
  if (std::ranges::any_of(container.entries, versioned) && is_multi_release(container)) {
    absl::flat_hash_map<std::string_view, std::pair<int, std::string_view>> newest;
    const auto split = [](const Entry& entry) {
      const std::string_view rest = entry.name.substr(kVersions.size());
      int release = 0;
      std::from_chars(rest.data(), rest.data() + rest.size(), release);
      return std::pair(release, rest.substr(rest.find('/') + 1));
    };
    for (const Entry& entry : container.entries) {
      if (!versioned(entry)) continue;
      const auto [release, name] = split(entry);
      newest[name] = std::max(newest[name], {release, entry.name});
    }
    std::erase_if(container.entries, [&](const Entry& entry) {
      const auto found = newest.find(versioned(entry) ? split(entry).second : entry.name);
      return found != newest.end() && found->second.second != entry.name;
    });
  } else {
    std::erase_if(container.entries, versioned);
  }
  std::erase_if(container.entries, [](const Entry& entry) { return entry.name == kManifest; });
}

// Opens `count` inner archives in parallel. One that is damaged is reported and left out.
void add_inner(Containers& all, std::size_t count, absl::FunctionRef<Containers(std::size_t)> open) {
  std::vector<Containers> inner(count);
  parallel_for(count, [&](std::size_t index) {
    try {
      inner[index] = open(index);
    } catch (const Error& error) {
      inner[index].damaged.emplace_back(error.what());
    }
  });
  for (Containers& one : inner) {
    std::ranges::move(one.opened, std::back_inserter(all.opened));
    std::ranges::move(one.damaged, std::back_inserter(all.damaged));
  }
}

Containers open_archive(Container container, int depth);

Containers open_nested(const Container& outer, const ZipEntry& entry, int depth) {
  const std::string path = outer.locate({entry.name, entry});
  auto bytes = std::make_shared<std::string>();
  try {
    if (depth > kDeepestNesting) throw FormatError("archives are nested too deeply");
    check_extractable(entry);
    bytes->resize(entry.size);
    extract(outer.archive, entry, bytes->data());
  } catch (const FormatError& error) {
    throw Error("{}: {}", path, error.what());
  }
  return open_archive({.path = path, .archive = *bytes, .storage = bytes}, depth);
}

Containers open_archive(Container container, int depth) {
  std::vector<ZipEntry> nested;
  try {
    for (const ZipEntry& entry : list_zip(container.archive)) {
      if (is_apple_metadata(entry.name)) continue;
      if (is_wanted(entry.name)) {
        container.entries.push_back({entry.name, entry});
      } else if (is_archive_name(entry.name)) {
        nested.push_back(entry);
      }
    }
    choose_releases(container);
  } catch (const FormatError& error) {
    throw Error("{}: {}", container.path, error.what());
  }
  Containers all{.opened = {Container()}};
  add_inner(all, nested.size(),
            [&](std::size_t index) { return open_nested(container, nested[index], depth + 1); });
  all.opened.front() = std::move(container);
  return all;
}

Containers open_file(const std::string& path) {
  const auto file = std::make_shared<MappedFile>(path);
  if (file->bytes().starts_with("\xCA\xFE\xBA\xBE")) {
    // The one entry's name only has to say that it is a class.
    return {
        .opened = {{.path = path,
                    .entries = {{".class",
                                 {.compressed_size = file->bytes().size(), .size = file->bytes().size()}}}}}};
  }
  if (file->bytes().empty()) throw Error("{}: the file is empty", path);
  return open_archive({.path = path, .archive = file->bytes(), .storage = file}, 0);
}

Containers open_folder(const std::string& path) {
  const auto names = std::make_shared<std::deque<std::string>>();
  Container folder{.path = path, .storage = names};
  std::vector<std::string> archives;
  try {
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(path)) {
      std::string name = file.path().lexically_relative(path).generic_string();
      if (is_apple_metadata(name) || !file.is_regular_file()) continue;
      if (is_wanted(name)) {
        const std::uint64_t size = file.file_size();
        folder.entries.push_back(
            {names->emplace_back(std::move(name)), {.compressed_size = size, .size = size}});
      } else if (is_archive_name(name)) {
        archives.push_back(file.path().string());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw Error("{}: cannot read: {}", error.path1().empty() ? path : error.path1().string(),
                error.code().message());
  }
  std::ranges::sort(folder.entries, {}, &Entry::name);
  std::ranges::sort(archives);
  choose_releases(folder);
  Containers all{.opened = {std::move(folder)}};
  add_inner(all, archives.size(), [&](std::size_t index) { return open_file(archives[index]); });
  return all;
}

}  // namespace

void Container::read(const Entry& entry, char* out) const {
  if (!archive.empty()) return extract(archive, entry.zipped, out);
  const std::string bytes = read_file(locate(entry));
  if (bytes.size() != entry.zipped.size) throw FormatError("it changed while it was being read");
  std::ranges::copy(bytes, out);
}

std::string Container::locate(const Entry& entry) const {
  if (!storage) return path;
  return archive.empty() ? (fs::path(path) / entry.name).string() : fmt::format("{}!/{}", path, entry.name);
}

Containers open_containers(const std::string& path) {
  std::error_code unreadable;
  return fs::is_directory(path, unreadable) ? open_folder(path) : open_file(path);
}

std::vector<std::string> expand_class_path(const std::string& argument) {
  std::error_code unreadable;
  if (fs::exists(argument, unreadable)) return {argument};
  std::vector<std::string> paths;
  for (const auto element : absl::StrSplit(argument, absl::ByAnyChar(":;"), absl::SkipEmpty())) {
    const fs::path path{std::string(element)};
    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    if (path.filename() != "*" || !fs::is_directory(folder, unreadable)) {
      paths.push_back(path.string());
      continue;
    }
    const auto first = std::ssize(paths);
    for (const fs::directory_entry& file : fs::directory_iterator(folder, unreadable)) {
      const std::string name = file.path().string();
      if (has_ending(name, ".jar") && !is_apple_metadata(name)) paths.push_back(name);
    }
    std::sort(paths.begin() + first, paths.end());
  }
  return paths.empty() ? std::vector{argument} : paths;
}

}  // namespace logwright::jvm
