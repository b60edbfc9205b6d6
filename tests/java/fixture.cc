#include "java/fixture.h"

namespace logwright::testing {
namespace {

const java::Language& language() {
  static const java::Language shared{logging::ApiTable()};
  return shared;
}

java::Logger logger_at(const JavaFixture::Place& place) {
  return java::find_logger(*place.method, java::Scope(*place.method), *place.slot, {});
}

}  // namespace

JavaFixture::JavaFixture(const java::Project& project, const std::string& path, std::string text)
    : file_(path, std::move(text)), logs_(file_, language().apis, language().reader) {
  for (const java::Member& member : file_.members()) {
    if (!file_.holds_statements(member)) continue;
    const java::Method& method = *methods_.emplace_back(std::make_unique<java::Method>(
        language(), project, logs_, member, std::string(file_.text_of(member.tokens))));
    for (const java::Slot& slot : method.slots())
      places_.push_back({&method, &slot, method.offset() + method.tokens().end(slot.token)});
  }
}

java::Message JavaFixture::message(logging::Level level, const std::vector<std::string>& values,
                                   std::string cause) {
  java::Message message{.level = level, .texts = {"It's 5%"}, .cause = std::move(cause)};
  for (const std::string& value : values) {
    message.texts.back() += ' ';
    message.add_value(value);
  }
  return message;
}

std::string JavaFixture::statement(const Place& place, const java::Message& message) const {
  const java::Rendered rendered = java::render(message, logger_at(place), file_);
  return (rendered.guard.empty() ? "" : "if (" + rendered.guard + ") ") + rendered.statement;
}

std::vector<java::Edit> JavaFixture::edits(const Place& place, const java::Message& message) const {
  const java::Logger logger = logger_at(place);
  return java::place(java::render(message, logger, file_), logger, file_, place.offset);
}

std::string JavaFixture::saturated() const {
  std::vector<java::Edit> all;
  int count = 0;
  for (const Place& place : places_) {
    const auto add = [&](const std::vector<std::string>& values, const std::string& cause) {
      const auto level = static_cast<logging::Level>(count++ % logging::kLevelCount);
      std::ranges::move(edits(place, message(level, values, cause)), std::back_inserter(all));
    };
    std::vector<std::string> values;
    for (const java::Argument& argument : java::Arguments(*place.method).at(*place.slot)) {
      if (argument.is_throwable) add(std::vector<std::string>(count % 2, "1"), argument.text);
      if (!argument.is_throwable) values.push_back(argument.text);
    }
    add(values, "");
  }
  java::merge_edits(all);
  return java::apply_edits(file_.text(), all);
}

}  // namespace logwright::testing
