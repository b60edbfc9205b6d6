// The Java files of a project, and an index of their declarations. A file is read when first needed.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "java/source_file.h"

namespace logwright::java {

struct TypeRef {
  const SourceFile* file = nullptr;
  const Type* type = nullptr;

  explicit operator bool() const { return type != nullptr; }
};

struct MemberRef {
  const SourceFile* file = nullptr;
  const Member* member = nullptr;
};

// May be used from several threads at once.
class Project {
 public:
  Project() = default;
  explicit Project(std::vector<std::string> paths);

  const std::vector<std::string>& paths() const { return paths_; }
  // Null if the file cannot be read: it only informs the work on other files.
  const SourceFile* file(std::size_t index) const;

  // The declaration of a type as `from` writes it (JLS 6.5.5); none if it is outside the project.
  TypeRef find_type(const SourceFile& from, std::string_view written) const;
  // The members of a type, then those of its supertypes that code in `from` may use.
  std::vector<MemberRef> members(TypeRef type, const SourceFile& from) const;

 private:
  struct Entry {
    std::once_flag once;
    std::unique_ptr<SourceFile> file;
  };
  TypeRef find_qualified(std::string_view name) const;

  std::vector<std::string> paths_;
  mutable std::deque<Entry> entries_;
  absl::flat_hash_map<std::string, std::vector<uint32_t>> by_name_;
};

// The qualified names that a type as `file` writes it could have, the likeliest first.
std::vector<std::string> qualified_names(const SourceFile& file, std::string_view written);

}  // namespace logwright::java
