#pragma once

#include <memory>
#include <string>
#include <vector>

#include "java/arguments.h"
#include "java/render.h"

namespace logwright::testing {

// A source file with all its members parsed.
class JavaFixture {
 public:
  struct Place {
    const java::Method* method;
    const java::Slot* slot;
    uint32_t offset;
  };

  JavaFixture(const java::Project& project, const std::string& path, std::string text);

  const java::SourceFile& file() const { return file_; }
  const std::vector<Place>& places() const { return places_; }

  // A text with an apostrophe and a percent sign, and then the values.
  static java::Message message(logging::Level level, const std::vector<std::string>& values,
                               std::string cause);
  std::string statement(const Place& place, const java::Message& message) const;
  std::vector<java::Edit> edits(const Place& place, const java::Message& message) const;

  // The text with statements at every slot, which between them log every argument that is offered there.
  std::string saturated() const;

 private:
  java::SourceFile file_;
  java::FileLogs logs_;
  std::vector<std::unique_ptr<java::Method>> methods_;
  std::vector<Place> places_;
};

}  // namespace logwright::testing
