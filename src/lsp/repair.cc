#include "lsp/repair.h"

#include <algorithm>

#include "java/lines.h"
#include "java/names.h"
#include "java/source_file.h"
#include "java/syntax.h"

namespace logwright::lsp {
namespace {

constexpr uint32_t kFarthestLine = 200;
constexpr int kMostTries = 8;

bool is_unpaired(const java::Tokens& tokens, uint32_t token) {
  return java::one_of(tokens[token], {"(", "[", "{"}) && tokens.partner(token) == token;
}

bool is_whole(const java::SourceFile& file, uint32_t cursor) {
  const uint32_t token = file.tokens().at_offset(cursor);
  const java::Member* member = file.member_around({token, token + 1});
  if (member == nullptr) return true;
  // A brace that is not closed takes the next one's partner, and so on out to the class.
  const auto is_open = [&](const java::Type& type) {
    return type.kind != java::TypeKind::kImplicit && is_unpaired(file.tokens(), type.body.first);
  };
  if (std::ranges::any_of(file.types(), is_open)) return false;
  const java::Tokens tokens(file.text_of(member->tokens));
  const java::Syntax syntax(tokens, member->kind == java::MemberKind::kEnumConstant);
  return syntax.root() && !syntax.root().has_error();
}

// The statement that a line leaves unfinished: it has an unpaired bracket, or it goes on although the next
// line is indented no further.
java::TokenRange unfinished_on(const java::Tokens& tokens, const java::Lines& lines, uint32_t line) {
  const java::TokenRange code = {tokens.at_offset(lines.start(line)),
                                 tokens.at_offset(lines.start(line + 1))};
  if (code.empty()) return {};
  uint32_t token = code.first;
  while (token < code.last && (!is_unpaired(tokens, token) || tokens.is(token, '{'))) ++token;
  if (token == code.last) {
    const auto depth = [&](uint32_t of) { return lines.text(of).find_first_not_of(" \t"); };
    const bool ends = java::one_of(tokens[--token], {";", "}", ":"});
    if (ends || depth(lines.line_of(tokens.begin(code.last))) > depth(line)) return {};
  }
  while (token > code.first && !java::one_of(tokens[token - 1], {";", "{", "}"}))
    token = std::min(tokens.partner(token - 1), token - 1);
  return {token, code.last};
}

}  // namespace

std::string without_unfinished_code(std::string text, uint32_t cursor) {
  const java::SourceFile file("", text);
  if (is_whole(file, cursor)) return text;
  const java::Lines lines(text);
  int tries = 0;
  // The cursor's line, then the one above, the one below, and so on.
  for (uint32_t step = 0; step < 2 * kFarthestLine && tries < kMostTries; ++step) {
    const uint32_t line =
        step % 2 == 0 ? lines.line_of(cursor) + step / 2 : lines.line_of(cursor) - (step + 1) / 2;
    if (line == 0 || line > lines.count()) continue;
    const java::TokenRange unfinished = unfinished_on(file.tokens(), lines, line);
    if (unfinished.empty()) continue;
    ++tries;
    std::string repaired = text;
    std::replace_if(
        repaired.begin() + file.tokens().begin(unfinished.first),
        repaired.begin() + file.tokens().end(unfinished.last - 1),
        [](char c) { return c != '\n' && c != '\r'; }, ' ');
    if (is_whole(java::SourceFile("", repaired), cursor)) return repaired;
  }
  return text;
}

}  // namespace logwright::lsp
