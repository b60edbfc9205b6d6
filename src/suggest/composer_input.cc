#include "suggest/composer_input.h"

#include <algorithm>

#include "java/names.h"
#include "suggest/chunks.h"
#include "suggest/features.h"
#include "suggest/pieces.h"
#include "suggest/values.h"

namespace logwright::suggest {
namespace {

using java::Node;
using java::TokenRange;
using model::Key;

// Budgets, in rows.
constexpr int kRowsBefore = 56;
constexpr int kRowsAfter = 28;
constexpr int kRowsOfSignature = 14;
constexpr int kRowsOfHeader = 12;
constexpr std::size_t kRowsOfMessage = 22;
constexpr std::size_t kRowsOfToken = 10;
constexpr std::size_t kRowsOfComment = 14;
constexpr int kHeaders = 3;
constexpr std::size_t kVoters = 12;
constexpr std::size_t kShownNeighbours = 4;

struct Shown {
  Neighbour neighbour;
  Context ring;
};

class InputBuilder {
 public:
  InputBuilder(const Site& site, const java::Slot& slot)
      : site_(site),
        slot_(slot),
        tokens_(site.method().tokens()),
        gap_(site.outline().gap_after(slot.token)),
        fingerprint_(site.outline().fingerprint(gap_)),
        is_shown_(tokens_.size()) {}

  ComposerInput build() {
    choose_code();
    choose_neighbours();
    std::vector<Neighbour> likest = rings_[static_cast<int>(Context::kProject)];
    for (const Shown& shown : shown_) likest.push_back(shown.neighbour);
    const Values values = choose_values(site_, slot_, likest);
    for (const Value& value : values.values) input_.values.push_back(value.argument);
    input_.cause = values.cause;
    input_.would_lose_cause = !values.cause.empty() && slot_.block.parent().kind() == "catch_clause" &&
                              !slot_.block.child_of_kind("throw_statement");

    for (std::size_t rank = shown_.size(); rank-- > 0;) add_neighbour(shown_[rank], rank);
    for (const Piece& piece : text_pieces(site_.method().owner().name))
      add_piece(piece, model::feature("class name"));
    add_code();
    for (std::size_t index = 0; index < values.values.size(); ++index) add_value(values.values[index], index);
    add_own_words(values);
    return std::move(input_);
  }

 private:
  // Shows tokens from one on, in a direction, until their rows exhaust a budget.
  void show(uint32_t token, int direction, TokenRange bounds, int budget) {
    for (; bounds.contains(token) && budget > 0; token += direction) {
      is_shown_[token] = true;
      if (const java::LogCall* log = log_at(site_.method(), token)) {
        budget -= static_cast<int>(std::min(message_pieces(log->message, {}).size(), kRowsOfMessage)) / 2;
        is_shown_[log->tokens.first] = true;
        token = direction > 0 ? log->tokens.last - 1 : log->tokens.first;
      } else if (is_content(tokens_, token)) {
        budget -= static_cast<int>(std::min(java::split_words(tokens_[token]).size(), kRowsOfToken));
      }
    }
  }

  // The tokens of the slot's chunk that are nearest to it, the signature, and the enclosing headers.
  void choose_code() {
    for (const Chunk& chunk : split_method(tokens_)) {
      if (!chunk.scored.contains(slot_.token)) continue;
      show(slot_.token, -1, chunk.seen, kRowsBefore);
      show(slot_.token + 1, 1, chunk.seen, kRowsAfter);
    }
    const auto& segments = site_.outline().segments();
    name_token_ = site_.method().root().field("name").tokens().first;
    show(name_token_, 1, segments[0].tokens, kRowsOfSignature);
    for (uint32_t header = segments[gap_].header; header > 0; header = segments[header - 1].header) {
      headers_.push_back(segments[header].tokens);
      if (headers_.size() <= kHeaders) show(headers_.back().first, 1, headers_.back(), kRowsOfHeader);
    }
    // An `else` or a `catch` means little without its `if` or `try`.
    for (Node node = slot_.block; node && opposite_.empty(); node = node.parent()) {
      if (node.role() == "alternative") opposite_ = node.parent().field("condition").tokens();
      if (node.kind() == "catch_clause") opposite_ = node.parent().field("body").tokens();
    }
    show(opposite_.first, 1, opposite_, kRowsOfHeader);
  }

  void choose_neighbours() {
    std::vector<Shown> candidates;
    for (const Context ring : kContexts) {
      std::vector<Neighbour>& found = rings_[static_cast<int>(ring)];
      found = site_.nearest(ring, fingerprint_, kVoters);
      for (const Neighbour& neighbour : found) {
        const java::LogCall& call = *neighbour.log->call;
        const bool is_in_code = ring == Context::kMethod && is_shown_[call.tokens.first];
        if (!is_in_code && call.message.pattern() != "{}") candidates.push_back({neighbour, ring});
      }
    }
    std::ranges::stable_sort(candidates, std::greater{},
                             [](const Shown& shown) { return shown.neighbour.likeness; });
    // The file's own wording matters more than its likeness says, so other files get at most half the places.
    for (const std::size_t most_foreign : {kShownNeighbours / 2, kShownNeighbours}) {
      for (const Shown& candidate : candidates) {
        const auto is_same = [&](const Shown& shown) {
          return shown.neighbour.log->call->message.texts == candidate.neighbour.log->call->message.texts;
        };
        const bool is_over = candidate.ring == Context::kProject &&
                             static_cast<std::size_t>(
                                 std::ranges::count(shown_, Context::kProject, &Shown::ring)) >= most_foreign;
        if (shown_.size() < kShownNeighbours && !is_over && std::ranges::none_of(shown_, is_same))
          shown_.push_back(candidate);
      }
    }
    std::ranges::stable_sort(shown_, std::greater{},
                             [](const Shown& shown) { return shown.neighbour.likeness; });
    for (const Shown& shown : shown_) input_.neighbours.push_back(shown.neighbour.log->call->message);
  }

  void start_row(Key copy) {
    input_.rows.start_row();
    input_.copies.push_back(copy);
  }

  void add_piece(const Piece& piece, Key kind) {
    start_row(piece.symbol.code);
    input_.rows.add(model::is_value_key(piece.symbol.code) ? model::feature("value", piece.symbol.code)
                                                           : piece.symbol.code);
    input_.rows.add(kind);
    input_.rows.add("shape", piece.symbol.shape);
    if (!piece.text.empty()) input_.words.try_emplace(piece.symbol.code, piece.text);
  }

  // `place` is a feature of each row. `origin` tells which words came from the code around that statement.
  void add_message(const java::Message& message, Key place, Key likeness, const Fingerprint* origin) {
    std::vector<Piece> pieces = message_pieces(message, input_.values);
    if (pieces.size() > kRowsOfMessage) pieces.erase(pieces.begin() + kRowsOfMessage - 1, pieces.end() - 1);
    for (const Piece& piece : pieces) {
      const Key key = piece.symbol.code;
      const bool is_from_code = origin != nullptr && has_term(*origin, key);
      add_piece(piece, model::feature("message", has_term(fingerprint_, key), is_from_code));
      input_.rows.add(place);
      input_.rows.add(likeness);
      if (key != model::kOtherValue && !model::is_value_key(key)) continue;
      const auto words = java::split_words(message.values[piece.value]);
      if (!words.empty()) input_.rows.add(model::word_key(words.back()));
    }
  }

  void add_neighbour(const Shown& shown, std::size_t rank) {
    add_message(shown.neighbour.log->call->message, model::feature("neighbour", rank, shown.ring),
                model::feature("likeness", coarse_likeness(shown.neighbour.likeness)),
                &shown.neighbour.log->fingerprint);
  }

  Key place_of(uint32_t token) const {
    const auto header =
        std::ranges::find_if(headers_, [&](TokenRange range) { return range.contains(token); });
    if (header != headers_.end())
      return model::feature("header", std::min<int>(header - headers_.begin(), kHeaders));
    const auto& segments = site_.outline().segments();
    const uint32_t segment = site_.outline().segment_of(token);
    if (segment == 0) return model::feature("signature", token == name_token_);
    const uint32_t block = segments[segment - 1].header;
    const bool encloses = block == 0 || std::ranges::count(headers_, segments[block].tokens) > 0;
    return model::feature("code",
                          std::clamp(coarse(static_cast<int>(segment) - static_cast<int>(gap_)), -6, 5),
                          opposite_.contains(token)        ? 3
                          : block == segments[gap_].header ? 2
                          : encloses                       ? 1
                                                           : 0);
  }

  void add_own_log(const java::LogCall& log) {
    const std::vector<Neighbour>& own = rings_[static_cast<int>(Context::kMethod)];
    const auto found =
        std::ranges::find(own, &log, [](const Neighbour& neighbour) { return neighbour.log->call; });
    const bool is_found = found != own.end();
    add_message(log.message,
                model::feature("own log", place_of(log.tokens.first), log.tokens.first > slot_.token),
                model::feature("own likeness", is_found ? coarse_likeness(found->likeness) : 0),
                is_found ? &found->log->fingerprint : nullptr);
  }

  void add_token(uint32_t token) {
    const Role role = role_of(tokens_, token);
    const Key place = place_of(token);
    std::vector<Piece> pieces = text_pieces(tokens_[token]);
    if (role == Role::kString && pieces.size() > 2) pieces = {pieces.begin() + 1, pieces.end() - 1};
    if (role != Role::kString) std::erase_if(pieces, [](const Piece& piece) { return piece.text == "_"; });
    pieces.resize(std::min(pieces.size(), role == Role::kNumber ? 1 : kRowsOfToken));
    const auto value = role == Role::kVariable
                           ? std::ranges::find(input_.values, tokens_[token], &java::Argument::plain_text)
                           : input_.values.end();
    for (std::size_t index = 0; index < pieces.size(); ++index) {
      add_piece(pieces[index], model::feature("token", role, index == 0, index + 1 == pieces.size()));
      input_.rows.add(place);
      if (index == 0) input_.rows.add("marks", punctuation_before(tokens_, token));
      if (value != input_.values.end())
        input_.rows.add("value", model::kFirstValue + (value - input_.values.begin()));
      if (!shown_.empty())
        input_.rows.add("near likest",
                        has_term(shown_[0].neighbour.log->fingerprint, pieces[index].symbol.code));
    }
  }

  void add_comment(uint32_t token, bool is_at_slot) {
    std::vector<Piece> pieces = text_pieces(tokens_.gap_after(token));
    std::erase_if(pieces, [](const Piece& piece) { return java::split_words(piece.text).empty(); });
    pieces.resize(std::min(pieces.size(), kRowsOfComment));
    for (const Piece& piece : pieces) add_piece(piece, model::feature("comment", is_at_slot));
  }

  void add_mask() {
    start_row(model::kNoSymbol);
    model::Rows& rows = input_.rows;
    rows.add("mask", input_.cause.empty());
    add_structure(rows, site_, slot_);
    for (const Context ring : kContexts) {
      std::array<float, logging::kLevelCount> votes{};
      float total = 0;
      for (const Neighbour& voter : rings_[static_cast<int>(ring)]) {
        const float weight = voter.likeness * voter.likeness + 1e-5F;
        votes[static_cast<int>(voter.log->call->message.level)] += weight;
        total += weight;
      }
      for (int level = 0; level < logging::kLevelCount && total > 0; ++level) {
        rows.add("votes", ring, level, votes[level] == 0 ? -1 : static_cast<int>(6 * votes[level] / total));
      }
    }
    std::array<int, logging::kLevelCount> in_file{};
    const std::vector<const java::LogCall*> others = site_.method().other_logs();
    for (const java::LogCall* call : others) ++in_file[static_cast<int>(call->message.level)];
    for (int level = 0; level < logging::kLevelCount && !others.empty(); ++level) {
      rows.add("levels of file", level,
               in_file[level] == 0 ? -1 : static_cast<int>(5 * in_file[level] / others.size()));
    }
  }

  void add_code() {
    const uint32_t previous = slot_.previous ? slot_.previous.tokens().first - 1 : slot_.token;
    for (uint32_t token = 0; token < tokens_.size(); ++token) {
      if (const java::LogCall* log = log_at(site_.method(), token)) {
        if (token == log->tokens.first && is_shown_[token]) add_own_log(*log);
      } else if (is_shown_[token] && is_content(tokens_, token)) {
        add_token(token);
      }
      if (token == slot_.token) add_mask();
      if (token == slot_.token || (token == previous && is_shown_[token]))
        add_comment(token, token == slot_.token);
    }
  }

  void add_own_words(const Values& values) {
    const auto add = [&](std::string_view text) {
      for (const std::string_view word : java::split_words(text)) input_.own_words.emplace_back(word);
    };
    add(site_.method().owner().name);
    for (uint32_t token = 0; token < tokens_.size(); ++token) {
      if (!is_shown_[token] || log_at(site_.method(), token) != nullptr) continue;
      add(tokens_[token]);
      add(tokens_.gap_after(token));
    }
    for (const Value& value : values.values) {
      input_.is_own_value.push_back(value.argument.root.local != nullptr ||
                                    value.uses + value.logged_in_method > 0);
      if (input_.is_own_value.back()) add(value.argument.plain_text);
    }
  }

  void add_value(const Value& value, std::size_t index) {
    const java::Argument& argument = value.argument;
    const Key key = model::kFirstValue + index;
    start_row(key);
    model::Rows& rows = input_.rows;
    rows.add("value", key);
    const auto words = java::split_words(argument.plain_text);
    for (std::size_t at = words.size() - std::min<std::size_t>(words.size(), 4); at < words.size(); ++at) {
      if (words[at] != "get") rows.add(model::word_key(words[at]));
    }
    if (!words.empty()) rows.add("last word", words.back());
    const std::string type = java::simple_type(argument.type);
    const auto type_words = java::split_words(type);
    rows.add("type", type_words.empty() ? "" : type_words.back());
    const java::Variable& root = argument.root;
    rows.add("origin", argument.origin,
             root.local != nullptr   ? static_cast<int>(root.local->kind)
             : root.field != nullptr ? (root.field->modifiers.is_static ? 10 : 11)
                                     : 12);
    rows.add("last use", std::min(coarse(value.last_use), 8), value.was_assigned);
    rows.add("next use", std::min(coarse(value.next_use), 8));
    rows.add("uses", std::min(coarse(value.uses), 6));
    rows.add("logged", std::min(value.logged_in_method, 3), std::min(coarse(value.logged_in_file), 6));
    rows.add("logged by neighbours", std::min(coarse(value.logged_by_neighbours), 5));
  }

  const Site& site_;
  const java::Slot& slot_;
  const java::Tokens& tokens_;
  uint32_t gap_;
  Fingerprint fingerprint_;
  std::vector<bool> is_shown_;
  uint32_t name_token_ = 0;
  std::vector<TokenRange> headers_;  // of the enclosing blocks, the innermost first
  TokenRange opposite_;
  std::array<std::vector<Neighbour>, kContexts.size()> rings_;
  std::vector<Shown> shown_;
  ComposerInput input_;
};

}  // namespace

ComposerInput composer_input(const Site& site, const java::Slot& slot) {
  return InputBuilder(site, slot).build();
}

}  // namespace logwright::suggest
