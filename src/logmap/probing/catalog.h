// Tells what a method reference is to the logging APIs, by the owner's hierarchy and the method's shape.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <optional>
#include <string_view>
#include <vector>

#include "jvm/program.h"
#include "logging/api.h"

namespace logwright::logmap::probing {

// What each parameter of a logging method is for, as indices; -1 where it has none.
struct Roles {
  int logger = -1;  // of a static helper
  int level = -1;
  int bundle = -1;
  int message = -1;
  int throwable = -1;
  absl::InlinedVector<int, 4> arguments;
};

struct ApiCall {
  enum class Kind : std::uint8_t {
    kNone,
    kLog,        // `logger.info(…)`
    kEmit,       // the end of a fluent chain
    kAnnotated,  // a method of a JBoss message logger
    kGuard,
    kStart,  // the start of a fluent chain
    kStep,   // a link of it
    kFactory,
  };

  Kind kind = Kind::kNone;
  const logging::Api* api = nullptr;
  std::optional<logging::Level> level;  // if the name gives it
  const logging::LogMethod* method = nullptr;
  const logging::Factory* factory = nullptr;
  Roles roles;

  bool logs() const { return kind == Kind::kLog || kind == Kind::kEmit || kind == Kind::kAnnotated; }
};

// Immutable, so the tasks of the probe share it.
class Catalog {
 public:
  Catalog(const jvm::Program& program, const logging::ApiTable& apis);

  // Only methods of these names are anything to an API.
  std::vector<std::string_view> names() const;
  ApiCall classify(const jvm::MemberRef& method) const;
  // Whether the class implements a logger or a builder, or is generated for a message logger. What such a
  // class passes on was already counted where it was called.
  bool is_adapter(jvm::ClassId id) const;
  // The dialects that a method of `api` may really have, given the backends in the program.
  absl::InlinedVector<logging::Dialect, 2> dialects(const logging::Api& api, logging::Dialect declared) const;
  // The level that a constant's name means in any API.
  std::optional<logging::Level> level_named(std::string_view name) const;
  // The place of an API in the table.
  std::size_t rank(const logging::Api& api) const { return &api - apis_.apis().data(); }

 private:
  struct ClassApis {
    const logging::Api* logger = nullptr;
    const logging::Api* builder = nullptr;
  };

  void index_names(const logging::Api& api);
  ApiCall classify_by_type(const jvm::MemberRef& method, ClassApis apis, bool inherited) const;
  ApiCall classify_unseen_mixin(const jvm::MemberRef& method, jvm::ClassId owner) const;

  const jvm::Program& program_;
  const logging::ApiTable& apis_;
  absl::flat_hash_set<std::string_view> names_;
  absl::flat_hash_set<std::string_view> factory_names_;
  std::vector<ClassApis> class_apis_;
  absl::flat_hash_set<jvm::MethodId> annotated_;
  absl::flat_hash_map<const logging::Api*, absl::InlinedVector<logging::Dialect, 2>> backend_dialects_;
};

bool is_supplier_type(std::string_view type);
// Whether a value of this type is there to be a message, rather than to be mentioned in one.
bool is_text_type(std::string_view type);

}  // namespace logwright::logmap::probing
