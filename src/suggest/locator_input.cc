#include "suggest/locator_input.h"

#include <algorithm>
#include <ranges>

#include "java/names.h"
#include "suggest/features.h"

namespace logwright::suggest {
namespace {

void add_words(model::Rows& rows, std::string_view text, std::size_t most) {
  const auto words = java::split_words(text);
  for (std::size_t index = 0; index < std::min(words.size(), most); ++index)
    rows.add(model::word_key(words[index]));
}

int coarse_rate(Tally tally) {
  return tally.logged == 0 ? -1 : static_cast<int>(6.0 * std::sqrt(1.0 * tally.logged / tally.gaps));
}

}  // namespace

LocatorFeatures::LocatorFeatures(const Site& site) : site_(site) {
  const java::Tokens& tokens = site.method().tokens();
  for (const java::Local& local : site.method().locals()) {
    uint32_t token = local.token + 1;
    while (token < tokens.size() &&
           (tokens[token] != local.name || java::one_of(tokens[token + 1], {"=", "+=", "++"})))
      ++token;
    is_unread_.push_back(token >= tokens.size());
  }
  for (const java::Slot& slot : site.method().slots()) {
    empty_blocks_ += !slot.previous && !slot.next ? 1 : 0;
    const Fingerprint fingerprint = site.outline().fingerprint(site.outline().gap_after(slot.token));
    for (const Context ring : kContexts) {
      const std::vector<Neighbour> nearest = site.nearest(ring, fingerprint, 1);
      likeness_[static_cast<int>(ring)].push_back(nearest.empty() ? 0 : nearest[0].likeness);
    }
  }
}

void LocatorFeatures::add_slot(model::Rows& rows, uint32_t index) const {
  const java::Method& method = site_.method();
  const java::Slot& slot = method.slots()[index];
  const Outline& outline = site_.outline();
  const uint32_t gap = outline.gap_after(slot.token);
  rows.start_row();
  rows.add("slot", method.tokens()[slot.token]);
  add_structure(rows, site_, slot);
  rows.add("slots", coarse(method.slots().size()));
  rows.add("empty blocks", std::min(empty_blocks_, 3), !slot.previous && !slot.next);
  rows.add("slot number", coarse(index));
  rows.add("slots left", coarse(method.slots().size() - 1 - index));
  if (const std::size_t comment = method.tokens().gap_after(slot.token).find('/');
      comment != std::string_view::npos) {
    rows.add("comment", !slot.previous, !slot.next);
    add_words(rows, method.tokens().gap_after(slot.token).substr(comment), 3);
  }
  const auto name_words = java::split_words(method.member().name);
  if (!name_words.empty()) rows.add("verb", name_words[0], gap == 0);
  rows.add("after call", outline.segments()[gap].callee);
  if (gap + 1 < outline.segments().size()) rows.add("before call", outline.segments()[gap + 1].callee);

  rows.add("has unread", std::ranges::count(is_unread_, true) > 0);
  int unread_count = 0;
  for (const uint32_t local : std::views::reverse(slot.scope)) {
    if (!is_unread_[local] || ++unread_count > 2) continue;
    const java::Local& unread = method.locals()[local];
    const auto since = static_cast<int>(gap) - static_cast<int>(outline.segment_of(unread.token));
    rows.add("unread", unread.kind, std::min(coarse(since), 5), unread.values.size() > 1);
  }

  int nearest_log = INT16_MAX;
  for (const java::LogCall& log : method.logs()) {
    const int distance = static_cast<int>(outline.gap_after(log.tokens.first - 1)) - static_cast<int>(gap);
    if (std::abs(distance) < std::abs(nearest_log)) nearest_log = distance;
  }
  rows.add("nearest log", coarse(nearest_log));

  const Signatures signatures = outline.signatures(gap);
  for (const Context ring : kContexts) {
    if (site_.log_count(ring) == 0) continue;
    const std::vector<float>& likeness = likeness_[static_cast<int>(ring)];
    const auto rank = std::ranges::count_if(likeness, [&](float other) { return other > likeness[index]; });
    const float best = std::max(std::ranges::max(likeness), 1e-6F);
    rows.add("likeness", ring, coarse_likeness(likeness[index]));
    rows.add("likeness rank", ring, std::min(coarse(rank), 6), coarse_likeness(best) / 3);
    rows.add("likeness share", ring, static_cast<int>(10 * likeness[index] / best));
    for (std::size_t kind = 0; kind < kSignatures; ++kind) {
      const Tally tally = site_.tally(ring, signatures[kind]);
      const int evidence = std::min((coarse(tally.logged > 0 ? tally.logged : tally.gaps) + 1) / 2, 3);
      if (evidence > 0) rows.add("logged alike", ring, kind, coarse_rate(tally), evidence);
    }
  }
}

LocatorInput LocatorFeatures::input(const Chunk& chunk) const {
  const java::Method& method = site_.method();
  const java::Tokens& tokens = method.tokens();
  LocatorInput input;
  model::Rows& rows = input.rows;
  auto slot = std::ranges::lower_bound(method.slots(), chunk.seen.first, {}, &java::Slot::token);
  for (uint32_t token = chunk.seen.first; token < chunk.seen.last; ++token) {
    if (const java::LogCall* log = log_at(method, token)) {
      rows.start_row();
      rows.add("log", log->message.level, log->message.cause.empty());
      add_words(rows, log->message.pattern(), 5);
      token = log->tokens.last - 1;
    } else if (is_content(tokens, token)) {
      const Role role = role_of(tokens, token);
      rows.start_row();
      rows.add("role", role);
      rows.add("marks", punctuation_before(tokens, token));
      if (role != Role::kNumber || tokens[token].size() == 1) add_words(rows, tokens[token], 4);
    }
    for (; slot != method.slots().end() && slot->token <= token; ++slot) {
      const auto index = static_cast<uint32_t>(slot - method.slots().begin());
      if (chunk.scored.contains(slot->token)) {
        input.slots.push_back(index);
        input.slot_rows.push_back(rows.size());
      }
      add_slot(rows, index);
    }
  }
  return input;
}

}  // namespace logwright::suggest
