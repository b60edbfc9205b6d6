#include <algorithm>
#include <tuple>

#include "java/names.h"
#include "java/render.h"

namespace logwright::java {
namespace {

class Placer {
 public:
  explicit Placer(const SourceFile& file) : file_(file), tokens_(file.tokens()), text_(file.text()) {}

  // The edit that puts lines after a token, within the block that is open there.
  Edit after(uint32_t token, const std::vector<std::string>& lines) const {
    const std::optional<uint32_t> line_end = end_of_line(token);
    const bool opens = tokens_.is(token, '{') || tokens_.is(token, ':');
    const bool is_empty_block = tokens_.is(token, '{') && tokens_.is(token + 1, '}');
    if (!line_end && !is_empty_block) {
      std::string text;
      for (const std::string& line : lines)
        text += (line.empty() ? "" : " ") + line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
      return {tokens_.end(token), text};
    }
    const std::string ending = newline(token);
    std::string indent;
    if (!tokens_.is(token + 1, '}') && !one_of(tokens_[token + 1], {"case", "default", ""})) {
      indent = indentation(token + 1);
    } else if (opens) {
      indent = indentation(is_empty_block && line_end ? token + 1 : token) + unit();
    } else {
      indent = indentation(statement_start(token));
    }
    std::string text;
    for (const std::string& line : lines) text.append(ending).append(line.empty() ? "" : indent).append(line);
    if (line_end) return {*line_end, text};
    // An empty block on one line is opened up, after any comment in it.
    const std::string_view gap = tokens_.gap_after(token);
    const std::size_t comments = gap.find_last_not_of(" \t") + 1;
    std::string closing = indentation(token);
    if (closing.ends_with(gap.substr(comments))) closing.resize(closing.size() - (gap.size() - comments));
    return {static_cast<uint32_t>(tokens_.end(token) + comments), text + ending + closing};
  }

  // Keeps the imports sorted, where they are.
  Edit import(const std::string& name) const {
    const std::string line = "import " + name + ";";
    const std::string ending = newline(0);
    const SourceFile::Import* before = nullptr;
    const SourceFile::Import* first = nullptr;
    for (const SourceFile::Import& other : file_.imports()) {
      if (other.is_static) continue;
      if (first == nullptr) first = &other;
      if (other.name < name && (before == nullptr || other.name > before->name)) before = &other;
    }
    if (before == nullptr && first != nullptr) return {tokens_.begin(first->tokens.first), line + ending};
    const TokenRange last = before != nullptr          ? before->tokens
                            : !file_.imports().empty() ? file_.imports().back().tokens
                                                       : file_.package_tokens();
    if (last.empty()) {
      // After a licence header, and before the class's Javadoc.
      const std::size_t javadoc = text_.substr(0, tokens_.begin(0)).rfind("/**");
      return {static_cast<uint32_t>(std::min<std::size_t>(javadoc, tokens_.begin(0))), line + ending};
    }
    return {end_of_line(last.last - 1).value_or(tokens_.end(last.last - 1)), ending + line};
  }

  // One level of indentation, as the file's first indented block has it.
  std::string unit() const {
    for (uint32_t token = 0; token < tokens_.size(); ++token) {
      if (!tokens_.is(token, '{') || tokens_.partner(token) <= token + 1) continue;
      const std::string outer = indentation(tokens_.partner(token));
      const std::string inner = indentation(token + 1);
      if (inner.size() > outer.size() && inner.starts_with(outer)) return inner.substr(outer.size());
    }
    return "    ";
  }

  std::string newline(uint32_t token) const {
    std::size_t at = text_.find('\n', tokens_.end(token));
    if (at == std::string_view::npos) at = text_.rfind('\n');
    if (at == std::string_view::npos) return text_.find('\r') == std::string_view::npos ? "\n" : "\r";
    return at > 0 && text_[at - 1] == '\r' ? "\r\n" : "\n";
  }

 private:
  // Where the token's line ends, past any comments; nothing if another token is on that line.
  std::optional<uint32_t> end_of_line(uint32_t token) const {
    const std::string_view gap = tokens_.gap_after(token);
    for (std::size_t at = 0; at < gap.size(); ++at) {
      if (gap.substr(at).starts_with("//")) at = std::min(gap.find_first_of("\r\n", at), gap.size() - 1);
      if (gap[at] == '\r' || gap[at] == '\n') return tokens_.end(token) + at;
      if (gap.substr(at).starts_with("/*")) at = std::min(gap.find("*/", at + 2), gap.size()) + 1;
    }
    return std::nullopt;
  }

  std::string indentation(uint32_t token) const {
    const std::size_t start = text_.find_last_of("\r\n", tokens_.begin(token)) + 1;
    return std::string(text_.substr(start, text_.find_first_not_of(" \t", start) - start));
  }

  uint32_t statement_start(uint32_t last) const {
    uint32_t token = std::min(tokens_.partner(last), last);
    while (token > 0) {
      const uint32_t before = token - 1;
      const bool ends_block =
          tokens_.is(before, '}') && token != last && tokens_.kind(token) != TokenKind::kPunctuation;
      const bool ends_label =
          tokens_.is(before, ':') && end_of_line(before) &&
          one_of(tokens_[tokens_.at_offset(text_.find_last_of("\r\n", tokens_.begin(before)) + 1)],
                 {"case", "default"});
      if (tokens_.is(before, ';') || tokens_.is(before, '{') || ends_block || ends_label) break;
      token = std::min(tokens_.partner(before), before);
    }
    return token;
  }

  const SourceFile& file_;
  const Tokens& tokens_;
  std::string_view text_;
};

}  // namespace

std::vector<Edit> place(const Rendered& rendered, const Logger& logger, const SourceFile& file,
                        uint32_t offset) {
  const Placer placer(file);
  std::vector<Edit> edits;
  edits.reserve(logger.imports.size() + rendered.imports.size());
  for (const std::string& name : logger.imports) edits.push_back(placer.import(name));
  for (const std::string& name : rendered.imports) edits.push_back(placer.import(name));
  // A blank line sets off the first imports.
  if (!edits.empty() && std::ranges::all_of(file.imports(), &SourceFile::Import::is_static))
    edits.push_back({edits[0].offset, placer.newline(0)});
  if (logger.declare_in != nullptr) {
    const uint32_t open = logger.declare_in->body.first;
    std::vector<std::string> lines = {logger.field};
    const Member& first =
        file.members()[logger.declare_in->members.empty() ? 0 : logger.declare_in->members[0]];
    if (std::ranges::count(file.tokens().gap_after(open), '\n') > 1) {
      lines.insert(lines.begin(), "");
    } else if (first.kind != MemberKind::kField) {
      lines.emplace_back();
    }
    edits.push_back(placer.after(open, lines));
  }
  std::vector<std::string> lines = {rendered.statement};
  if (!rendered.guard.empty())
    lines = {"if (" + rendered.guard + ") {", placer.unit() + rendered.statement, "}"};
  edits.push_back(placer.after(file.tokens().at_offset(offset) - 1, lines));
  merge_edits(edits);
  return edits;
}

// Imports at one offset are sorted by name. The blank line falls between them and the other code.
void merge_edits(std::vector<Edit>& edits) {
  std::ranges::sort(edits, {}, [](const Edit& edit) {
    return std::tuple(edit.offset, !edit.text.starts_with("import "), std::string_view(edit.text));
  });
  edits.erase(std::unique(edits.begin(), edits.end()), edits.end());
}

std::string apply_edits(std::string_view text, const std::vector<Edit>& edits) {
  std::string result;
  std::size_t copied = 0;
  for (const Edit& edit : edits) {
    result.append(text.substr(copied, edit.offset - copied)).append(edit.text);
    copied = edit.offset;
  }
  return result.append(text.substr(copied));
}

}  // namespace logwright::java
