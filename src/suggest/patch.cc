#include "suggest/patch.h"

#include <fmt/core.h>

#include <algorithm>

namespace logwright::suggest {
namespace {

std::vector<std::string_view> lines_with_endings(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

// Every line of the text before and after the edits.
std::vector<Hunk::Line> compare(std::string_view text, const std::vector<java::Edit>& edits) {
  std::vector<Hunk::Line> result;
  auto edit = edits.begin();
  for (const std::string_view line : lines_with_endings(text)) {
    const auto start = static_cast<uint32_t>(line.data() - text.data());
    const bool is_last = start + line.size() == text.size();
    std::vector<java::Edit> own;
    for (; edit != edits.end() && (is_last || edit->offset < start + line.size()); ++edit)
      own.push_back({edit->offset - start, edit->text});
    const std::string edited = java::apply_edits(line, own);
    bool is_kept = false;
    const std::vector<std::string_view> lines = lines_with_endings(edited);
    if (std::ranges::count(lines, line) == 0) result.push_back({'-', std::string(line)});
    for (const std::string_view now : lines) {
      const bool is_old = !is_kept && now == line;
      is_kept |= is_old;
      result.push_back({is_old ? ' ' : '+', std::string(now)});
    }
  }
  return result;
}

// Git's quoting of a name with unusual bytes. A tab ends a name that has spaces.
std::string patch_name(const std::string& name) {
  const auto is_unusual = [](unsigned char c) { return c < ' ' || c == '"' || c == '\\' || c == 0x7f; };
  if (std::ranges::none_of(name, is_unusual)) return name.find(' ') == std::string::npos ? name : name + '\t';
  std::string quoted;
  for (const char c : name)
    quoted += is_unusual(c) ? fmt::format("\\{:03o}", static_cast<int>(c)) : std::string(1, c);
  return '"' + quoted + '"';
}

}  // namespace

std::vector<Hunk> hunks_of(std::string_view text, const std::vector<java::Edit>& edits, std::size_t context) {
  std::vector<Hunk::Line> lines = compare(text, edits);
  std::vector<bool> is_shown(lines.size());
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].mark == ' ') continue;
    for (std::size_t near = index - std::min(index, context); near <= index + context && near < lines.size();
         ++near)
      is_shown[near] = true;
  }
  std::vector<Hunk> hunks;
  std::size_t old_line = 1;
  std::size_t new_line = 1;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (is_shown[index] && (index == 0 || !is_shown[index - 1])) hunks.push_back({old_line, new_line, {}});
    old_line += lines[index].mark != '+' ? 1 : 0;
    new_line += lines[index].mark != '-' ? 1 : 0;
    if (is_shown[index]) hunks.back().lines.push_back(std::move(lines[index]));
  }
  return hunks;
}

std::string unified_diff(std::string_view path, std::string_view text, const std::vector<java::Edit>& edits) {
  std::string diff = fmt::format("--- {}\n+++ {}\n", patch_name("a/" + std::string(path)),
                                 patch_name("b/" + std::string(path)));
  for (const Hunk& hunk : hunks_of(text, edits, 3)) {
    const auto without = [&](char mark) {
      return std::ssize(hunk.lines) - std::ranges::count(hunk.lines, mark, &Hunk::Line::mark);
    };
    diff += fmt::format("@@ -{},{} +{},{} @@\n", hunk.old_first, without('+'), hunk.new_first, without('-'));
    for (const Hunk::Line& line : hunk.lines) {
      diff += line.mark + line.text + (line.text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
    }
  }
  return diff;
}

}  // namespace logwright::suggest
