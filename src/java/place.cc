#include <fmt/format.h>

#include <algorithm>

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
        text += " " + line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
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
    for (const std::string& line : lines) text += ending + (line.empty() ? "" : indent + line);
    if (!line_end) text += ending + indentation(token);
    return {line_end.value_or(tokens_.end(token)), text};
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
    if (last.empty()) return {text_.starts_with("\xef\xbb\xbf") ? 3U : 0U, line + ending};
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
    if (tokens_.is(last, '}')) return last;
    uint32_t token = last;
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
  if (logger.declare_in != nullptr) {
    const logging::Declaration declaration = declaration_for(logger.api, file, logger.declare_in->name, true);
    for (const std::string& name : declaration.imports) {
      const Edit edit = placer.import(name);
      if (!edits.empty() && edits.back().offset == edit.offset) {
        edits.back().text += edit.text;
      } else {
        edits.push_back(edit);
      }
    }
    const bool are_first_imports =
        !edits.empty() && std::ranges::all_of(file.imports(), &SourceFile::Import::is_static);
    if (are_first_imports)
      edits[0].text.insert(edits[0].text.starts_with("import") ? edits[0].text.size() : 0, placer.newline(0));

    const uint32_t open = logger.declare_in->body.first;
    std::vector<std::string> lines = {fmt::format("private static final {} {} = {};", declaration.type,
                                                  logger.receiver, declaration.initializer)};
    if (std::ranges::count(file.tokens().gap_after(open), '\n') > 1) lines.insert(lines.begin(), "");
    edits.push_back(placer.after(open, lines));
  }
  std::vector<std::string> lines = {rendered.statement};
  if (!rendered.guard.empty())
    lines = {"if (" + rendered.guard + ") {", placer.unit() + rendered.statement, "}"};
  edits.push_back(placer.after(file.tokens().at_offset(offset) - 1, lines));
  std::ranges::stable_sort(edits, {}, &Edit::offset);
  return edits;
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
