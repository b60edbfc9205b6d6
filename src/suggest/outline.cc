#include "suggest/outline.h"

#include <algorithm>
#include <cmath>

#include "java/names.h"

namespace logwright::suggest {
namespace {

using java::TokenKind;
using java::TokenRange;
using model::feature;

constexpr uint32_t kMostTokensOfSegment = 48;
constexpr float kWeightsBefore[] = {1.0F, 0.6F, 0.45F, 0.3F};
constexpr float kWeightsAfter[] = {0.9F, 0.45F, 0.3F};

// The end of what stands at `token`, if that is a logging statement or a guard with nothing else in it.
uint32_t logging_end(const java::Tokens& tokens, uint32_t token, std::span<const java::LogCall> logs,
                     const java::LogCallReader& reader) {
  const auto call_end = [&](uint32_t at) {
    const auto call =
        std::ranges::lower_bound(logs, at, {}, [](const java::LogCall& log) { return log.tokens.first; });
    return call != logs.end() && call->tokens.first == at ? call->tokens.last : at;
  };
  if (tokens[token] != "if") return call_end(token);
  const uint32_t body = tokens.skip(token + 1);
  if (!reader.guard_level(tokens, {token + 2, body - 1})) return token;
  if (!tokens.is(body, '{')) return call_end(body) > body ? call_end(body) : token;
  uint32_t at = body + 1;
  while (call_end(at) > at) at = call_end(at);
  return tokens.is(at, '}') && tokens[at + 1] != "else" ? at + 1 : token;
}

}  // namespace

bool has_term(const Fingerprint& fingerprint, model::Key key) {
  const auto term = std::ranges::lower_bound(fingerprint, key, {}, &Term::key);
  return term != fingerprint.end() && term->key == key && term->is_in_code;
}

Outline::Outline(const java::Tokens& tokens, TokenRange range, std::string_view name,
                 std::span<const java::LogCall> logs, const java::LogCallReader& reader)
    : tokens_(tokens), name_(name) {
  std::vector<uint32_t> open;
  for (uint32_t first = range.first; first < range.last;) {
    if (const uint32_t end = logging_end(tokens, first, logs, reader); end > first) {
      first = end;
      continue;
    }
    const std::string_view keyword = tokens[first];
    const bool is_label = keyword == "case" || (keyword == "default" && !segments_.empty());
    uint32_t last = first;
    if (keyword == "for" || (keyword == "try" && tokens.is(first + 1, '('))) last = tokens.partner(first + 1);
    for (; last + 1 < range.last; ++last) {
      const bool opens = tokens.is(last, '{');
      if (opens && java::one_of(tokens[last - 1], {"=", "]", "(", ","})) {
        last = std::min(std::max(last, tokens.partner(last)), range.last - 2);
      } else if (opens || tokens.is(last, ';') || tokens.is(last, '}') ||
                 (is_label && tokens.is(last, ':'))) {
        break;
      }
    }
    last = std::max(first, last);
    add_segment({first, last + 1}, open);
    first = last + 1;
  }
  if (segments_.empty()) segments_.push_back({range});
}

void Outline::add_segment(TokenRange range, std::vector<uint32_t>& open) {
  Segment segment{range};
  const bool is_closer = tokens_.is(range.last - 1, '}');
  if (is_closer && !open.empty()) {
    const Segment& header = segments_[open.back()];
    segment.kind = feature("end of", header.kind);
    segment.callee = feature("end of", header.callee);
    segment.exact = feature("end of", header.exact);
    open.pop_back();
  } else {
    uint64_t exact = 0;
    bool assigns = false;
    std::string_view callee;
    for (uint32_t token = range.first; token < std::min(range.last, range.first + kMostTokensOfSegment);
         ++token) {
      if (tokens_[token] == "this" || tokens_.is(token, '.')) continue;
      exact =
          mix_hash(exact, tokens_.kind(token) == TokenKind::kString ? 0 : model::folded_hash(tokens_[token]));
      assigns |= callee.empty() && tokens_.is(token, '=');
      const bool names_it = tokens_.is(token + 1, '(') || tokens_[range.first] == "catch";
      if (callee.empty() && names_it && tokens_.is_identifier(token)) callee = tokens_[token];
    }
    const std::string_view keyword = tokens_[range.first];
    const bool is_statement = java::one_of(
        keyword, {"if", "else", "for", "while", "do", "switch", "case", "default", "try", "catch", "finally",
                  "return", "throw", "break", "continue", "synchronized", ")"});
    segment.kind = segments_.empty() ? feature("member")
                   : is_statement    ? feature(keyword, keyword == "else" && tokens_[range.first + 1] == "if")
                                     : feature("plain", assigns, tokens_.is(range.last - 1, '{'));
    segment.callee = feature("callee", segment.kind, callee);
    segment.exact = feature("exact", exact);
    if (tokens_.is(range.last - 1, '{')) open.push_back(segments_.size());
  }
  segment.header = open.empty() ? 0 : open.back();
  segments_.push_back(segment);
}

uint32_t Outline::segment_of(uint32_t token) const {
  const auto is_before = [token](const Segment& segment) { return segment.tokens.last <= token; };
  return std::ranges::partition_point(segments_, is_before) - segments_.begin();
}

uint32_t Outline::gap_after(uint32_t token) const { return std::max(segment_of(token + 1), 1U) - 1; }

Signatures Outline::signatures(uint32_t gap) const {
  const Segment& before = segments_[gap];
  const Segment& after = segments_[std::min<std::size_t>(gap + 1, segments_.size() - 1)];
  const Segment& header = segments_[before.header];
  const bool is_first = before.header == gap;
  const bool is_last = tokens_.is(after.tokens.last - 1, '}');
  return {feature("0", header.kind, before.kind, after.kind),
          feature("1", before.callee),
          feature("2", after.callee),
          feature("3", header.exact, is_first, is_last),
          feature("4", before.exact),
          feature("5", after.exact),
          feature("6", name_, header.kind, is_first, is_last),
          feature("7", before.callee, after.callee),
          feature("8", header.callee, is_first, is_last),
          feature("9", header.kind, is_first, is_last)};
}

Fingerprint Outline::fingerprint(uint32_t gap, const java::Message* message) const {
  Fingerprint terms;
  terms.reserve(128);
  const auto add_words = [&](std::string_view text, float weight) {
    for (const std::string_view word : java::split_words(text))
      terms.push_back({model::word_key(word), weight});
  };
  const auto add_segment_terms = [&](uint32_t index, char side, float weight) {
    const TokenRange range = segments_[index].tokens;
    const float share = weight / std::sqrt(std::max(1.0F, static_cast<float>(range.size()) / 14));
    for (uint32_t token = range.first; token < std::min(range.last, range.first + kMostTokensOfSegment);
         ++token) {
      if (tokens_.kind(token) == TokenKind::kString) add_words(tokens_[token].substr(0, 80), 0.6F * share);
      if (!tokens_.is_identifier(token)) continue;
      terms.push_back({feature("name", side, tokens_[token]), share});
      add_words(tokens_[token], 0.6F * share);
    }
  };
  for (uint32_t step = 0; step < std::size(kWeightsBefore) && step < gap; ++step) {
    add_segment_terms(gap - step, 'b', kWeightsBefore[step]);
  }
  for (uint32_t step = 0; step < std::size(kWeightsAfter) && gap + 1 + step < segments_.size(); ++step) {
    add_segment_terms(gap + 1 + step, 'a', kWeightsAfter[step]);
  }
  const uint32_t header = segments_[gap].header;
  add_segment_terms(header, 'h', header == 0 ? 0.5F : 0.8F);
  add_words(name_, 0.7F);
  terms.push_back({feature("member", name_), 1.0F});
  for (const model::Key signature : signatures(gap)) terms.push_back({signature, 0.8F});
  if (message != nullptr) {
    const std::size_t in_code = terms.size();
    for (const std::string& text : message->texts) add_words(std::string_view(text).substr(0, 80), 0.4F);
    for (const std::string& value : message->values) add_words(std::string_view(value).substr(0, 40), 0.4F);
    for (Term& term : std::span(terms).subspan(in_code)) term.is_in_code = false;
  }

  std::ranges::sort(terms, {},
                    [](Term term) { return std::tuple(term.key, !term.is_in_code, -term.weight); });
  terms.erase(std::ranges::unique(terms, {}, &Term::key).begin(), terms.end());
  float squares = 0;
  for (const Term term : terms) squares += term.weight * term.weight;
  for (Term& term : terms) term.weight /= std::sqrt(squares);
  return terms;
}

}  // namespace logwright::suggest
