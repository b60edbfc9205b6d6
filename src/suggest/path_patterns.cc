#include "suggest/path_patterns.h"

#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>

#include "base/files.h"
#include "base/text.h"

namespace logwright::suggest {
namespace {

bool parts_match(const std::vector<std::string>& pattern, const std::vector<std::string_view>& names) {
  // Which numbers of leading names the pattern so far can stand for.
  std::vector<bool> reached(names.size() + 1);
  reached[0] = true;
  for (const std::string& part : pattern) {
    std::vector<bool> next(reached.size());
    for (std::size_t count = 0; count < reached.size(); ++count) {
      const bool follows = count > 0 && reached[count - 1];
      if (part == "**") {
        next[count] =
            follows || (count > 0 && next[count - 1]) || (reached[count] && &part != &pattern.back());
      } else {
        next[count] = follows && fnmatch(part.c_str(), std::string(names[count - 1]).c_str(), 0) == 0;
      }
    }
    reached = std::move(next);
  }
  return reached.back();
}

}  // namespace

void PathPatterns::add(std::string_view pattern, const std::string& folder) {
  while (pattern.ends_with('\r') || (pattern.ends_with(' ') && !pattern.ends_with("\\ ")))
    pattern.remove_suffix(1);
  if (pattern.empty() || pattern[0] == '#') return;
  Pattern& added = patterns_.emplace_back(Pattern{folder.ends_with('/') ? folder : folder + '/'});
  added.is_negated = consume_prefix(pattern, "!");
  added.is_for_folders = pattern.ends_with('/');
  if (added.is_for_folders) pattern.remove_suffix(1);
  if (!contains(pattern, "/")) added.parts.emplace_back("**");
  consume_prefix(pattern, "/");
  for (const std::string_view part : split(pattern, '/')) added.parts.emplace_back(part);
}

void PathPatterns::add_file(const std::string& path, const std::string& folder) {
  if (access(path.c_str(), R_OK) != 0) return;
  const std::string bytes = read_file(path);
  std::string_view text = bytes;
  consume_prefix(text, "\xef\xbb\xbf");
  for (const std::string_view line : split(text, '\n')) add(line, folder);
}

bool PathPatterns::match(std::string_view path, bool is_folder) const {
  const std::string name(after_last(path, "/"));
  const auto last = std::find_if(patterns_.rbegin(), patterns_.rend(), [&](const Pattern& pattern) {
    return (is_folder || !pattern.is_for_folders) &&
           fnmatch(pattern.parts.back().c_str(), name.c_str(), 0) == 0 && path.starts_with(pattern.folder) &&
           parts_match(pattern.parts, split(path.substr(pattern.folder.size()), '/'));
  });
  return last != patterns_.rend() && !last->is_negated;
}

bool PathPatterns::cover(std::string_view file) const {
  for (std::size_t end = file.find('/', 1); end != std::string_view::npos; end = file.find('/', end + 1)) {
    if (match(file.substr(0, end), true)) return true;
  }
  return match(file, false);
}

}  // namespace logwright::suggest
