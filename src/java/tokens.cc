#include "java/tokens.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace logwright::java {
namespace {

constexpr auto kWordBytes = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 256; ++c) {
    table[c] = c >= 0x80 || c == '_' || c == '$' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') ||
               (c >= 'A' && c <= 'Z');
  }
  return table;
}();

bool is_word_byte(char c) { return kWordBytes[static_cast<unsigned char>(c)]; }

// The reserved words and literals of JLS 3.9 and 3.10, by first letter.
constexpr std::array<std::array<std::string_view, 7>, 23> kReserved = {{
    {"abstract", "assert"},
    {"boolean", "break", "byte"},
    {"case", "catch", "char", "class", "const", "continue"},
    {"default", "do", "double"},
    {"else", "enum", "extends"},
    {"false", "final", "finally", "float", "for"},
    {"goto"},
    {},
    {"if", "implements", "import", "instanceof", "int", "interface"},
    {},
    {},
    {"long"},
    {},
    {"native", "new", "null"},
    {},
    {"package", "private", "protected", "public"},
    {},
    {"return"},
    {"short", "static", "strictfp", "super", "switch", "synchronized"},
    {"this", "throw", "throws", "transient", "true", "try"},
    {},
    {"void", "volatile"},
    {"while"},
}};

bool is_reserved(std::string_view word) {
  if (word[0] < 'a' || word[0] > 'w') return false;
  const auto& words = kReserved[word[0] - 'a'];
  return std::find(words.begin(), words.end(), word) != words.end();
}

// The end of a literal that opens with `quote`. One that is left open ends with its line.
std::size_t quoted_end(std::string_view text, std::size_t at, std::string_view quote) {
  for (at += quote.size(); at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == quote[0] && text.substr(at).starts_with(quote)) {
      return at + quote.size();
    } else if ((text[at] == '\n' || text[at] == '\r') && quote.size() == 1) {
      return at;
    }
  }
  return text.size();
}

std::size_t number_end(std::string_view text, std::size_t at) {
  const bool hex = text.substr(at).starts_with("0x") || text.substr(at).starts_with("0X");
  for (++at; at < text.size(); ++at) {
    const bool sign = (text[at] == '+' || text[at] == '-') && (text[at - 1] | 0x20) == (hex ? 'p' : 'e');
    if (!is_word_byte(text[at]) && text[at] != '.' && !sign) break;
  }
  return at;
}

std::size_t operator_length(std::string_view rest) {
  const char first = rest[0];
  const char second = rest.size() > 1 ? rest[1] : ' ';
  switch (first) {
    case '.':
      return rest.starts_with("...") ? 3 : 1;
    case ':':
      return second == ':' ? 2 : 1;
    case '<':
      return rest.starts_with("<<=") ? 3 : second == '<' || second == '=' ? 2 : 1;
    case '-':
    case '+':
    case '&':
    case '|':
      return second == first || second == '=' || (first == '-' && second == '>') ? 2 : 1;
    case '>':
    case '=':
    case '!':
    case '*':
    case '/':
    case '%':
    case '^':
      return second == '=' ? 2 : 1;
    default:
      return 1;
  }
}

}  // namespace

Tokens::Tokens(std::string_view text) : text_(text) {
  tokens_.reserve(text.size() / 7 + 8);
  std::size_t at = text.starts_with("\xef\xbb\xbf") ? 3 : 0;
  while (at < text.size()) {
    const char c = text[at];
    if (static_cast<unsigned char>(c) <= ' ') {
      ++at;
      continue;
    }
    const char next = at + 1 < text.size() ? text[at + 1] : ' ';
    if (c == '/' && next == '/') {
      while (at < text.size() && text[at] != '\n' && text[at] != '\r') ++at;
      continue;
    }
    if (c == '/' && next == '*') {
      at = std::min(text.find("*/", at + 2), text.size() - 2) + 2;
      continue;
    }
    std::size_t end = at + 1;
    TokenKind kind = TokenKind::kPunctuation;
    if (is_digit(c) || (c == '.' && is_digit(next))) {
      kind = TokenKind::kNumber;
      end = number_end(text, at);
    } else if (is_word_byte(c)) {
      while (end < text.size() && is_word_byte(text[end])) ++end;
      kind = is_reserved(text.substr(at, end - at)) ? TokenKind::kKeyword : TokenKind::kIdentifier;
    } else if (c == '"' || c == '\'') {
      kind = c == '"' ? TokenKind::kString : TokenKind::kCharacter;
      end = quoted_end(text, at, text.substr(at, text.substr(at).starts_with(R"(""")") ? 3 : 1));
    } else {
      end = at + operator_length(text.substr(at));
    }
    const char single = kind == TokenKind::kPunctuation && end == at + 1 ? c : '\0';
    tokens_.push_back({static_cast<uint32_t>(at), static_cast<uint32_t>(end),
                       static_cast<uint32_t>(tokens_.size()), kind, single});
    at = end;
  }
  const auto length = static_cast<uint32_t>(text.size());
  tokens_.push_back({length, length, static_cast<uint32_t>(tokens_.size()), TokenKind::kPunctuation, '\0'});
  pair_brackets();
}

// Braces outrank the other brackets, so a call that is half typed does not unpair the blocks around it.
void Tokens::pair_brackets() {
  std::vector<uint32_t> open;
  for (uint32_t index = 0; index < size(); ++index) {
    const char c = tokens_[index].single;
    if (c == '{' || c == '(' || c == '[') open.push_back(index);
    if (c != '}' && c != ')' && c != ']') continue;
    while (c == '}' && !open.empty() && !is(open.back(), '{')) open.pop_back();
    if (open.empty() || !is(open.back(), c == '}' ? '{' : c == ')' ? '(' : '[')) continue;
    tokens_[index].partner = open.back();
    tokens_[open.back()].partner = index;
    open.pop_back();
  }
}

uint32_t Tokens::at_offset(uint32_t offset) const {
  const auto before = [offset](const Token& token) { return token.begin < offset; };
  return std::partition_point(tokens_.begin(), tokens_.end() - 1, before) - tokens_.begin();
}

std::string_view Tokens::gap_after(uint32_t index) const {
  return text_.substr(end(index), begin(index + 1) - end(index));
}

std::string Tokens::join(TokenRange range) const {
  std::string joined;
  for (uint32_t index = range.first; index < range.last && index < size(); ++index) {
    const std::string_view token = (*this)[index];
    if (!joined.empty() && is_word_byte(joined.back()) && is_word_byte(token[0])) joined += ' ';
    joined += token;
  }
  return joined;
}

std::vector<TokenRange> Tokens::split(TokenRange range, char separator) const {
  std::vector<TokenRange> parts;
  if (range.empty()) return parts;
  uint32_t start = range.first;
  for (uint32_t index = range.first; index < range.last; index = skip(index)) {
    if (!is(index, separator)) continue;
    parts.push_back({start, index});
    start = index + 1;
  }
  parts.push_back({start, range.last});
  return parts;
}

uint32_t chain_start(const Tokens& tokens, uint32_t last) {
  for (;; last -= 2) {
    if (tokens.is(last, ')')) last = tokens.partner(last) - 1;
    if (last == 0 || !tokens.is(last - 1, '.')) return last;
  }
}

bool opens_class_body(const Tokens& tokens, uint32_t brace) {
  if (!tokens.is(brace, '{') || !tokens.is(brace - 1, ')')) return false;
  const auto is_of_type = [&](uint32_t token) {
    return tokens.is_identifier(token) || tokens[token] == "extends" ||
           (tokens[token].size() == 1 &&
            std::string_view(".<>,?[]").find(tokens[token]) != std::string_view::npos);
  };
  uint32_t token = tokens.partner(brace - 1) - 1;
  while (is_of_type(token)) --token;
  return tokens[token] == "new";
}

}  // namespace logwright::java
