#include "suggest/grammar.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "base/text.h"
#include "java/names.h"
#include "suggest/pieces.h"

namespace logwright::suggest {

using model::Symbol;

namespace {

// `closing` and `closed` are signs of `close`, and `connection` of `conn`.
uint64_t stem_of(std::string_view word) {
  for (const std::string_view ending : {"ing", "ed", "es", "s", "e", "y"}) {
    if (word.size() < ending.size() + 3 || !word.ends_with(ending)) continue;
    word.remove_suffix(ending.size());
    break;
  }
  if (word.size() > 3 && word.back() == word[word.size() - 2]) word.remove_suffix(1);
  return model::folded_hash(word.substr(0, 4));
}

// Words that join a sentence, or say how something went and not what it was.
bool is_neutral(std::string_view word) {
  return word.size() <= 3 || !is_letter(word[0]) ||
         java::one_of(
             word, {"failed",       "error",    "exception",  "unable",   "could",    "cannot",  "while",
                    "when",         "with",     "from",       "will",     "this",     "that",    "been",
                    "does",         "found",    "unexpected", "during",   "occurred", "caught",  "already",
                    "successfully", "using",    "because",    "after",    "into",     "invalid", "unknown",
                    "ignoring",     "skipping", "received",   "starting", "finished", "trying",  "attempting",
                    "there",        "have",     "should",     "failure",  "problem"});
}

}  // namespace

Grammar::Grammar(const model::Vocabularies& vocabularies, const ComposerInput& input)
    : vocabularies_(vocabularies),
      input_(input),
      symbols_(vocabularies.composer, vocabularies.words.size(), input.copies) {
  for (const std::string& own : input.own_words) own_stems_.insert(stem_of(absl::AsciiStrToLower(own)));
}

bool Grammar::is_foreign(uint32_t id) const {
  if (is_value(id)) return !input_.is_own_value[symbols_.key(id) - model::kFirstValue];
  const std::string text = absl::AsciiStrToLower(std::string(word(id)));
  return !is_neutral(text) && !own_stems_.contains(stem_of(text));
}

std::string_view Grammar::word(uint32_t id) const {
  if (id < vocabularies_.words.size()) return vocabularies_.words[id];
  const auto found = input_.words.find(symbols_.key(id));
  return found == input_.words.end() ? std::string_view() : found->second;
}

bool Grammar::is_closed(std::span<const Symbol> written) const {
  const auto count = [&](std::string_view mark) {
    return std::ranges::count_if(written, [&](Symbol symbol) { return word(symbol.code) == mark; });
  };
  // An apostrophe opens a quotation only after a space.
  const bool opens_quote = std::ranges::any_of(
      written, [&](Symbol symbol) { return word(symbol.code) == "'" && symbol.has_space(); });
  std::ptrdiff_t quotes = count("'");
  for (std::size_t at = 1; at < written.size(); ++at) {
    quotes -= word(written[at - 1].code) == "'" &&
                      java::one_of(word(written[at].code), {"t", "s", "re", "ve", "ll"})
                  ? 1
                  : 0;
  }
  return count("(") == count(")") && count("[") == count("]") && count("<") <= count(">") &&
         count("\\\"") % 2 == 0 && count("`") % 2 == 0 && (!opens_quote || quotes % 2 == 0);
}

bool Grammar::allows(std::span<const Symbol> written, uint32_t next) const {
  const uint32_t last = written.back().code;
  if (next == model::kEnd || next == model::kEndWithCause) {
    const auto is_word = [&](Symbol symbol) {
      return word(symbol.code).size() > 1 && is_letter(word(symbol.code)[0]);
    };
    const bool dangles = java::one_of(word(last), {"=", ",", "to", "for", "of", "the", "with", "from", "a",
                                                   "and", "is", "in", "at"}) ||
                         (word(last) == ":" && next == model::kEnd);
    const bool is_warning =
        written[0].code >= model::kFirstLevel + static_cast<uint32_t>(logging::Level::kWarn);
    const bool fits = next == model::kEnd ? !(is_warning && input_.would_lose_cause) : !input_.cause.empty();
    return fits && !dangles && std::ranges::any_of(written, is_word) && is_closed(written);
  }
  if (next < model::kFixedSymbols) return false;
  const auto has = [&](uint32_t id) {
    return std::ranges::find(written, id, &Symbol::code) != written.end();
  };
  if (is_value(next)) return symbols_.key(next) - model::kFirstValue < input_.values.size() && !has(next);

  // Braces would be read as placeholders.
  const std::string_view text = word(next);
  if (text.empty() || text == "{" || text == "}") return false;
  if (!is_letter(text[0]))
    return next != last || written[written.size() - 2].code != last || text == "*" || text == "=" ||
           text == "-";
  for (std::size_t at = 1; at < written.size(); ++at) {
    const bool repeats_pair = written[at - 1].code == last && written[at].code == next &&
                              !word(last).empty() && is_letter(word(last)[0]);
    if (repeats_pair) return false;
  }
  const std::string previous = absl::AsciiStrToLower(std::string(word(last)));
  const bool stutters =
      previous.size() > 3 && text.size() > 3 && (previous.starts_with(text) || text.starts_with(previous));
  return next != last && !stutters && std::ranges::count(written, next, &Symbol::code) < 3;
}

java::Message Grammar::read(std::span<const Symbol> written) const {
  java::Message message{.level = static_cast<logging::Level>(written[0].code - model::kFirstLevel)};
  uint32_t last = model::kStart;
  for (Symbol symbol : written.subspan(1)) {
    const bool follows_value = is_value(std::exchange(last, symbol.code));
    if (is_value(symbol.code)) {
      if (symbol.has_space() || follows_value) message.texts.back() += ' ';
      message.add_value(input_.values[symbols_.key(symbol.code) - model::kFirstValue].text);
    } else if (symbol.code >= model::kFixedSymbols) {
      append_word(message.texts.back(), word(symbol.code), symbol);
    } else {
      if (symbol.has_space() && message.texts.back().ends_with(':')) message.texts.back() += ' ';
      if (symbol.code == model::kEndWithCause) message.cause = input_.cause;
    }
  }
  return message;
}

std::optional<std::vector<Symbol>> Grammar::write(const java::Message& message) const {
  std::vector<Symbol> written;
  for (const Piece& piece : message_pieces(message, input_.values)) {
    const uint32_t id = symbols_.id(piece.symbol.code);
    if (!written.empty() && !allows(written, id)) return std::nullopt;
    written.push_back({id, piece.symbol.shape});
  }
  return written;
}

}  // namespace logwright::suggest
