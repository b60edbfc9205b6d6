#include "suggest/pieces.h"

#include <algorithm>

#include "base/text.h"
#include "java/names.h"

namespace logwright::suggest {
namespace {

Piece make_piece(std::string_view text, bool has_space) {
  using model::Letters;
  const Letters letters = !is_upper(text[0])                     ? Letters::kLower
                          : text.size() > 1 && is_upper(text[1]) ? Letters::kUpper
                                                                 : Letters::kCapitalized;
  return {text,
          {model::word_key(text), static_cast<uint8_t>(2 * static_cast<int>(letters) + (has_space ? 1 : 0))}};
}

}  // namespace

std::vector<Piece> text_pieces(std::string_view text) {
  std::vector<Piece> pieces;
  for (std::size_t at = 0; at < text.size();) {
    const bool has_space = at > 0 && text[at - 1] == ' ';
    std::size_t end = at;
    while (end < text.size() && (is_letter(text[end]) || is_digit(text[end]))) ++end;
    if (end > at) {
      for (const std::string_view word : java::split_words(text.substr(at, end - at))) {
        pieces.push_back(make_piece(word, has_space && word.data() == text.data() + at));
      }
    } else if (text[at] == '\\') {
      end = at + 2;
      if (java::one_of(text.substr(at, 2), {"\\\"", "\\n", "\\t"}))
        pieces.push_back(make_piece(text.substr(at, 2), has_space));
    } else {
      end = at + (text.substr(at).starts_with("...") ? 3 : 1);
      if (text[at] > ' ' && text[at] < 0x7f)
        pieces.push_back(make_piece(text.substr(at, end - at), has_space));
    }
    at = end;
  }
  return pieces;
}

std::vector<Piece> message_pieces(const java::Message& message, const std::vector<java::Argument>& values) {
  std::vector<Piece> pieces = {{.symbol = {model::kFirstLevel + static_cast<uint32_t>(message.level)}}};
  for (std::size_t index = 0; index < message.texts.size(); ++index) {
    const std::string& text = message.texts[index];
    std::ranges::copy(text_pieces(text), std::back_inserter(pieces));
    model::Key key = message.cause.empty() ? model::kEnd : model::kEndWithCause;
    if (index < message.values.size()) {
      const auto found = std::ranges::find(values, message.values[index], &java::Argument::plain_text);
      key = found == values.end() ? model::Key{model::kOtherValue}
                                  : model::kFirstValue + static_cast<model::Key>(found - values.begin());
    }
    pieces.push_back({{}, {key, static_cast<uint8_t>(text.ends_with(' '))}, index});
  }
  return pieces;
}

void append_word(std::string& text, std::string_view word, model::Symbol symbol) {
  if (symbol.has_space()) text += ' ';
  for (std::size_t at = 0; at < word.size(); ++at) {
    const bool is_capital = symbol.letters() == model::Letters::kUpper ||
                            (symbol.letters() == model::Letters::kCapitalized && at == 0);
    const bool has_case = is_letter(word[at]) && word[0] != '\\';
    text += !has_case ? word[at] : static_cast<char>(is_capital ? word[at] & ~0x20 : word[at] | 0x20);
  }
}

}  // namespace logwright::suggest
