#include "jvm/loader.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/error.h"
#include "base/parallel.h"
#include "jvm/container.h"
#include "jvm/descriptor.h"

namespace logwright::jvm {
namespace {

constexpr std::uint64_t kBatchBytes = 512 << 10;
constexpr std::uint64_t kLargestEntry = 256 << 20;

// Some entries of one container: the unit of parallel work, and of allocation.
struct Batch {
  std::shared_ptr<const Container> container;  // released when done, which unmaps the archive
  std::span<const Entry> entries;
  std::uint32_t container_index = 0;
  Origin origin = Origin::kOwn;

  std::shared_ptr<char[]> bytes;
  std::vector<ClassFile> classes;
  std::vector<std::string_view> class_bytes;
  std::vector<Resource> resources;
  std::set<std::string, std::less<>> roots;  // what precedes a class's own path: `WEB-INF/classes/`
  std::vector<std::string> damaged;
};

std::uint64_t room_for(const Entry& entry) {
  return entry.zipped.size > kLargestEntry ? 0 : entry.zipped.size;
}

void read_entry(Batch& batch, const Entry& entry, char* out) {
  if (entry.zipped.size > kLargestEntry) throw FormatError("it is too large");
  batch.container->read(entry, out);
  const std::string_view bytes(out, entry.zipped.size);
  if (!entry.is_class()) {
    batch.resources.push_back({std::string(entry.name), bytes});
    return;
  }
  Class& header = batch.classes.emplace_back(parse_class_file(bytes)).header;
  header.origin = batch.origin;
  header.container = batch.container_index;
  batch.class_bytes.push_back(bytes);
  const std::string_view stem = entry.name.substr(0, entry.name.rfind('.'));
  if (stem.size() > header.name.size() && stem.ends_with(header.name)) {
    batch.roots.emplace(stem.substr(0, stem.size() - header.name.size()));
  }
}

void read_batch(Batch& batch) {
  std::uint64_t size = 0;
  for (const Entry& entry : batch.entries) size += room_for(entry);
  batch.bytes = std::make_shared_for_overwrite<char[]>(size);
  batch.classes.reserve(batch.entries.size());
  char* out = batch.bytes.get();
  for (const Entry& entry : batch.entries) {
    try {
      read_entry(batch, entry, out);
    } catch (const FormatError& error) {
      batch.damaged.push_back(fmt::format("{}: {}", batch.container->locate(entry), error.what()));
    } catch (const Error& error) {
      batch.damaged.emplace_back(error.what());
    }
    out += room_for(entry);
  }
  batch.container.reset();
}

class Loader {
 public:
  void add(const std::vector<std::string>& arguments, Origin origin) {
    std::vector<std::string> paths;
    for (const std::string& argument : arguments) {
      std::ranges::move(expand_class_path(argument), std::back_inserter(paths));
    }
    std::vector<Containers> opened(paths.size());
    std::vector<std::exception_ptr> errors(paths.size());
    parallel_for(paths.size(), [&](std::size_t index) {
      try {
        opened[index] = open_containers(paths[index]);
      } catch (const Error&) {
        errors[index] = std::current_exception();  // so that the first one given is the one reported
      }
    });
    for (std::size_t index = 0; index < paths.size(); ++index) {
      if (errors[index]) std::rethrow_exception(errors[index]);
      skip(opened[index].damaged);
      for (Container& container : opened[index].opened) add_batches(std::move(container), origin);
    }
  }

  LoadResult finish() && {
    parallel_for(batches_.size(), [&](std::size_t index) { read_batch(batches_[index]); });
    std::vector<std::set<std::string, std::less<>>> roots(parts_.containers.size());
    std::size_t class_count = 0;
    for (Batch& batch : batches_) {
      roots[batch.container_index].merge(batch.roots);
      class_count += batch.classes.size();
    }
    parts_.classes.reserve(class_count);
    first_copies_.reserve(class_count);
    for (Batch& batch : batches_) {
      skip(batch.damaged);
      take_classes(batch);
      take_resources(batch, roots[batch.container_index]);
      parts_.storage.emplace_back(std::move(batch.bytes));
      batch = {};
    }
    warn_of_oddities();
    return {Program(std::move(parts_)), std::move(warnings_), damaged_, shadowed_};
  }

 private:
  void add_batches(Container opened, Origin origin) {
    const auto container = std::make_shared<const Container>(std::move(opened));
    const auto index = static_cast<std::uint32_t>(parts_.containers.size());
    parts_.containers.push_back(container->path);
    for (std::span<const Entry> rest = container->entries; !rest.empty();) {
      std::size_t count = 0;
      for (std::uint64_t size = 0; count < rest.size() && size < kBatchBytes; ++count)
        size += room_for(rest[count]);
      batches_.push_back({container, rest.first(count), index, origin});
      rest = rest.subspan(count);
    }
  }

  void skip(const std::vector<std::string>& causes) {
    damaged_ += causes.size();
    for (const std::string& cause : causes) warnings_.push_back(cause + "; skipped");
  }

  // As on a class path, the first class of a name hides the others.
  void take_classes(Batch& batch) {
    for (std::size_t index = 0; index < batch.classes.size(); ++index) {
      const Class& header = batch.classes[index].header;
      const auto [first, fresh] = first_copies_.emplace(header.name, batch.class_bytes[index]);
      if (fresh) {
        parts_.classes.push_back(std::move(batch.classes[index]));
      } else if (header.origin == Origin::kOwn && first->second != batch.class_bytes[index] &&
                 shadowed_++ == 0) {
        first_shadowed_ =
            fmt::format("{} in {}", java_class_name(header.name), parts_.containers[header.container]);
      }
    }
  }

  void take_resources(Batch& batch, const std::set<std::string, std::less<>>& roots) {
    for (Resource& resource : batch.resources) {
      const auto root = std::find_if(roots.rbegin(), roots.rend(), [&](const std::string& prefix) {
        return resource.path.starts_with(prefix);
      });
      if (root != roots.rend()) resource.path.erase(0, root->size());
      parts_.resources.push_back(std::move(resource));
    }
  }

  void warn_of_oddities() {
    if (shadowed_ > 0) {
      warnings_.push_back(
          fmt::format("classes hidden by a different, earlier class of the same name: {}, such as {}",
                      shadowed_, first_shadowed_));
    }
    const auto too_new = std::ranges::find_if(
        parts_.classes, [](const ClassFile& file) { return file.header.version > kNewestClassVersion; });
    if (too_new != parts_.classes.end()) {
      warnings_.push_back(fmt::format(
          "{}: class version {} is newer than {}, the newest known; reading it anyway",
          parts_.containers[too_new->header.container], too_new->header.version, kNewestClassVersion));
    }
  }

  std::vector<Batch> batches_;
  ProgramParts parts_;
  absl::flat_hash_map<std::string_view, std::string_view> first_copies_;
  std::vector<std::string> warnings_;
  std::size_t damaged_ = 0;
  std::size_t shadowed_ = 0;
  std::string first_shadowed_;
};

}  // namespace

LoadResult load_program(const std::vector<std::string>& own, const std::vector<std::string>& libraries) {
  Loader loader;
  loader.add(own, Origin::kOwn);
  loader.add(libraries, Origin::kLibrary);
  return std::move(loader).finish();
}

}  // namespace logwright::jvm
