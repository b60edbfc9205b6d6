#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "java/arguments.h"
#include "suggest/workspace.h"

namespace logwright::suggest {

// How much of a method's surroundings is used. Each includes the ones before it.
enum class Context : uint8_t { kMethod, kFile, kProject };
inline constexpr std::array kContexts = {Context::kMethod, Context::kFile, Context::kProject};

struct Surroundings {
  const Workspace& workspace;
  const Neighbourhood& neighbourhood;
  const Document& document;
  Context context = Context::kProject;
};

// A method that may get a statement, with the logs around it in three rings: its own, its file's other
// methods', and its project's other files'.
class Site {
 public:
  // `text` stands for the member's, as in java::Method.
  Site(const Surroundings& surroundings, const java::Member& member, std::string text);
  Site(const Surroundings& surroundings, const java::Member& member);

  const java::Method& method() const { return method_; }
  const Outline& outline() const { return outline_; }
  // These two may be called from several threads at once.
  std::vector<java::Argument> arguments(const java::Slot& slot) const;
  java::Logger logger(const java::Slot& slot) const;

  std::size_t log_count(Context ring) const;
  std::vector<Neighbour> nearest(Context ring, const Fingerprint& query, std::size_t count) const;
  Tally tally(Context ring, model::Key signature) const;

 private:
  // A method as a file of its own.
  struct Bare {
    Bare(const java::Language& language, std::string text)
        : file("", std::move(text)), document(language, file) {}
    java::SourceFile file;
    Document document;
  };
  static std::unique_ptr<Bare> make_bare(const Surroundings& surroundings, const std::string& text);

  std::unique_ptr<Bare> bare_;
  const Document& document_;
  const Neighbourhood& neighbourhood_;
  Neighbourhood::View others_;
  java::Method method_;
  Outline outline_;
  Digest own_;
  LogIndex own_index_;
  Digest own_in_file_;
  mutable std::mutex mutex_;
  mutable std::optional<java::Arguments>
      arguments_;  // made when first needed: a scan composes for few methods
};

}  // namespace logwright::suggest
