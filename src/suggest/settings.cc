#include "suggest/settings.h"

#include <fnmatch.h>

#include <algorithm>

#include "java/names.h"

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
  // Among the comments before a declaration, or in its header.
  const auto is_marked = [&](uint32_t first, uint32_t body) {
    const uint32_t start = first == 0 ? 0 : tokens.end(first - 1);
    return has_mark(file.text().substr(start, tokens.begin(body) - start));
  };
  for (uint32_t type = member.owner; type != 0; type = file.types()[type].outer) {
    const uint32_t body = file.types()[type].body.first;
    uint32_t first = body;
    while (first > 0 && !java::one_of(tokens[first - 1], {";", "{", "}"}))
      first = std::min(tokens.partner(first - 1), first - 1);
    if (is_marked(first, body)) return true;
  }
  const std::string name = file.display_name(member);
  const auto matches = [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0 ||
           fnmatch(pattern.c_str(), (file.package() + "." + name).c_str(), 0) == 0;
  };
  return is_marked(member.tokens.first, member.code.first) || std::ranges::any_of(methods, matches);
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
