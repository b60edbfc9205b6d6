#include "suggest/values.h"

#include <algorithm>

#include "model/symbols.h"
#include "suggest/features.h"

namespace logwright::suggest {
namespace {

constexpr std::size_t kMostValues = 28;
constexpr std::size_t kMostUnusedFields = 6;
static_assert(kMostValues <= model::kMaxValues);

void find_uses(Value& value, const Site& site, const java::Slot& slot) {
  const java::Tokens& tokens = site.method().tokens();
  const java::Tokens wanted(value.argument.plain_text);
  const auto gap = static_cast<int>(site.outline().gap_after(slot.token));
  value.last_use = value.next_use = Value::kFar;
  for (uint32_t token = 0; token < tokens.size(); ++token) {
    uint32_t same = 0;
    while (same < wanted.size() && tokens[token + same] == wanted[same]) ++same;
    const bool is_selected = tokens.is(token - 1, '.') && tokens[token - 2] != "this";
    if (same < wanted.size() || is_selected || !is_content(tokens, token) ||
        log_at(site.method(), token) != nullptr)
      continue;
    ++value.uses;
    const int distance = static_cast<int>(site.outline().segment_of(token)) - gap;
    if (token <= slot.token) {
      value.last_use = -distance;
      value.was_assigned = tokens.is(token + same, '=');
    } else {
      value.next_use = std::min(value.next_use, distance);
    }
  }
}

float relevance_of(const Value& value) {
  const java::Argument& argument = value.argument;
  const bool is_local = argument.root.local != nullptr;
  const bool is_constant = argument.root.field != nullptr && argument.root.field->modifiers.is_static;
  float relevance =
      argument.origin == java::Origin::kVariable ? (is_local ? 1.5F : 0.3F) : (is_local ? 0.6F : 0.0F);
  relevance += 4.0F / (2.0F + value.last_use) + 3.0F / (2.0F + value.next_use) - (is_constant ? 0.4F : 0.0F);
  relevance += std::min(value.logged_in_method, 2) + 0.3F * std::min(value.logged_in_file, 4);
  return relevance + 0.7F * std::min(value.logged_by_neighbours, 3) +
         (argument.plain_text == "this" ? 0.5F : 0.0F);
}

}  // namespace

Values choose_values(const Site& site, const java::Slot& slot, std::span<const Neighbour> neighbours) {
  absl::flat_hash_map<std::string_view, std::array<int, 3>> logged;
  const auto count = [&](const java::LogCall& call, int where) {
    for (const std::string& text : call.message.values) ++logged[text][where];
  };
  for (const java::LogCall& call : site.method().logs()) count(call, 0);
  for (const java::LogCall* call : site.method().other_logs()) count(*call, 1);
  for (const Neighbour& neighbour : neighbours) count(*neighbour.log->call, 2);

  Values chosen;
  std::vector<Value> all;
  for (java::Argument& argument : site.arguments(slot)) {
    if (argument.is_throwable) {
      if (chosen.cause.empty() && argument.root.local != nullptr) chosen.cause = argument.text;
      continue;
    }
    Value& value = all.emplace_back(Value{std::move(argument)});
    if (const auto found = logged.find(value.argument.plain_text); found != logged.end()) {
      value.logged_in_method = found->second[0];
      value.logged_in_file = found->second[1];
      value.logged_by_neighbours = found->second[2];
    }
    find_uses(value, site, slot);
    value.relevance = relevance_of(value);
  }
  std::ranges::stable_sort(all, std::greater{}, &Value::relevance);
  std::size_t unused_fields = 0;
  for (Value& value : all) {
    const bool is_unused_field =
        value.argument.root.local == nullptr &&
        value.uses + value.logged_in_method + value.logged_in_file + value.logged_by_neighbours == 0;
    if (is_unused_field && value.argument.root.name.empty()) continue;
    if (is_unused_field && ++unused_fields > kMostUnusedFields) continue;
    if (chosen.values.size() < kMostValues) chosen.values.push_back(std::move(value));
  }
  return chosen;
}

}  // namespace logwright::suggest
