#include "suggest/settings.h"

#include <fnmatch.h>

#include <algorithm>

#include "base/text.h"

namespace logwright::suggest {
namespace {

bool has_mark(std::string_view comments, std::string_view word = "ignore") {
  constexpr std::string_view kMark = "logwright:";
  for (std::size_t at = comments.find(kMark); at != std::string_view::npos;
       at = comments.find(kMark, at + 1)) {
    const std::string_view rest = comments.substr(at + kMark.size());
    if (rest.substr(std::min(rest.find_first_not_of(' '), rest.size())).starts_with(word)) return true;
  }
  return false;
}

}  // namespace

Settings::Settings(const logging::Configuration& configuration, const std::string& root) {
  const auto section = configuration.root().table("suggest");
  if (!section) return;
  section->allow_only({"min-confidence", "ignore-files", "ignore-methods"});
  least_confidence = section->number("min-confidence").value_or(least_confidence);
  if (!(least_confidence >= 0 && least_confidence <= 1))
    section->fail("min-confidence", "must be from 0 to 1");
  for (const std::string& pattern : section->strings("ignore-files")) files.add(pattern, root);
  methods = section->strings("ignore-methods");
}

bool Settings::silences(const java::SourceFile& file) const {
  return files.cover(file.path()) || has_mark(file.text(), "ignore-file");
}

bool Settings::silences(const java::SourceFile& file, const java::Member& member) const {
  const java::Tokens& tokens = file.tokens();
  const uint32_t start = member.tokens.first == 0 ? 0 : tokens.end(member.tokens.first - 1);
  const std::string name = file.display_name(member);
  const auto matches = [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0 ||
           fnmatch(pattern.c_str(), (file.package() + "." + name).c_str(), 0) == 0;
  };
  return has_mark(file.text().substr(start, tokens.begin(member.code.first) - start)) ||
         std::ranges::any_of(methods, matches);
}

// A comment silences the block that it stands in, and the blocks inside that.
bool Settings::silences(const java::Method& method, const java::Slot& slot) {
  const java::Tokens& tokens = method.tokens();
  for (uint32_t token = 0; token < tokens.size(); ++token) {
    if (!has_mark(tokens.gap_after(token))) continue;
    uint32_t open = token;
    while (open > 0 && !tokens.is(open, '{')) open = std::max(std::min(tokens.partner(open), open), 1U) - 1;
    if (slot.token >= open && slot.token < tokens.partner(open)) return true;
  }
  return false;
}

}  // namespace logwright::suggest
