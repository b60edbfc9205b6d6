// Message text as the composer reads and writes it: words and marks, each with its case and spacing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "java/arguments.h"
#include "java/log_call.h"
#include "model/symbols.h"

namespace logwright::suggest {

struct Piece {
  std::string_view text;  // empty for a value
  model::Symbol symbol;   // by key
  std::size_t value = 0;  // which of the message's values it is
};

// The pieces of a name, or of text as it stands in a string literal. Only ASCII is kept.
std::vector<Piece> text_pieces(std::string_view text);

// A message from its level to its ending. A value that is not one of `values` is kOtherValue.
std::vector<Piece> message_pieces(const java::Message& message, const std::vector<java::Argument>& values);

// Appends a word in the shape that its symbol has.
void append_word(std::string& text, std::string_view word, model::Symbol symbol);

}  // namespace logwright::suggest
