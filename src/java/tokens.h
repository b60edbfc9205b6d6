// Java's tokens (JLS 3), with brackets paired. Lexing is some fifty times as fast as parsing, so whatever
// is needed of a whole project is read from tokens, and only the method at hand gets a syntax tree.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace logwright::java {

enum class TokenKind : uint8_t { kIdentifier, kKeyword, kNumber, kString, kCharacter, kPunctuation };

// The tokens from `first` up to, but without, `last`.
struct TokenRange {
  uint32_t first = 0;
  uint32_t last = 0;

  uint32_t size() const { return last - first; }
  bool empty() const { return first >= last; }
  bool contains(uint32_t token) const { return token >= first && token < last; }
  bool operator==(const TokenRange&) const = default;
};

// Refers to the text, which must outlive it. Any bytes are accepted: those above ASCII count as letters,
// whatever their encoding. Each `>` is a token of its own unless `=` follows.
class Tokens {
 public:
  explicit Tokens(std::string_view text);

  std::string_view text() const { return text_; }
  uint32_t size() const { return static_cast<uint32_t>(tokens_.size()) - 1; }

  // An index out of range gives an empty token at the end of the text.
  std::string_view operator[](uint32_t index) const {
    const Token& token = at(index);
    return {text_.data() + token.begin, token.end - token.begin};
  }
  TokenKind kind(uint32_t index) const { return at(index).kind; }
  uint32_t begin(uint32_t index) const { return at(index).begin; }
  uint32_t end(uint32_t index) const { return at(index).end; }
  bool is(uint32_t index, char punctuation) const { return at(index).single == punctuation; }
  bool is_identifier(uint32_t index) const { return kind(index) == TokenKind::kIdentifier; }
  // The bracket that pairs with this one. Any other token, and an unpaired bracket, is its own partner.
  uint32_t partner(uint32_t index) const { return index < size() ? tokens_[index].partner : index; }
  // The index after this token, or after the whole group that it opens.
  uint32_t skip(uint32_t index) const { return (partner(index) > index ? partner(index) : index) + 1; }

  // The first token that starts at or after a byte.
  uint32_t at_offset(uint32_t offset) const;
  // The white space and comments that follow a token.
  std::string_view gap_after(uint32_t index) const;
  // The tokens joined, with a space only between two words: one spelling for one expression.
  std::string join(TokenRange range) const;
  // The parts of a range between the separators that no bracket encloses.
  std::vector<TokenRange> split(TokenRange range, char separator) const;

 private:
  struct Token {
    uint32_t begin;
    uint32_t end;
    uint32_t partner;
    TokenKind kind;
    char single;  // the character of a one-character punctuation token
  };
  const Token& at(uint32_t index) const { return tokens_[index < size() ? index : size()]; }
  void pair_brackets();

  std::string_view text_;
  std::vector<Token> tokens_;
};

// The first token of the chain of names and calls that ends at `last`.
uint32_t chain_start(const Tokens& tokens, uint32_t last);

// Whether a `{` starts the body of an anonymous class.
bool opens_class_body(const Tokens& tokens, uint32_t brace);

}  // namespace logwright::java
