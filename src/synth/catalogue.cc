#include "synth/catalogue.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/escape.h"
#include "base/parallel.h"
#include "base/text.h"
#include "logging/layout_writer.h"
#include "synth/values/format.h"

namespace logwright::synth {
namespace {

uint32_t announced_pause(const Form& form, const Settings& settings) {
  constexpr uint32_t kLongestPauseMs = 2000;
  for (std::size_t index = 0; index < form.holes.size(); ++index) {
    const Hole& hole = form.holes[index];
    const Words before = lower_case_words(form.texts[index]);
    const auto waits = [](const std::string& word) {
      return is_among(" retrying retry sleeping waiting ", word);
    };
    if (hole.pattern.kind != Pattern::Kind::kSetting || std::ranges::none_of(before, waits)) continue;
    std::string value;
    hole.pattern.write({.dataset = settings.seed, .variable = hole.variable}, value);
    const uint32_t pause = parse_number<uint32_t>(value).value_or(0);
    if (pause <= kLongestPauseMs) return pause;
  }
  return 0;
}

Form make_form(const logmap::Statement& statement, const logmap::Message& message, const HoleMaker& maker,
               const Settings& settings) {
  Form form{.level = message.level,
            .enabled = message.level >= settings.thresholds.of(statement.logger),
            .throwable = message.throwable,
            .throwable_type = message.throwable_type,
            .holes = maker.holes(statement, message.text)};
  for (const std::string& text : message.text.texts()) form.texts.push_back(harmless(text));
  form.pause_ms = announced_pause(form, settings);
  form.layout = logging::bind_layout(
      settings.layout, {logging::level_name(message.level), terminal_text(statement.logger),
                        terminal_text(statement.class_name), terminal_text(statement.method_name),
                        terminal_text(statement.file), statement.line});
  return form;
}

bool ends_with_words(const Words& words, const Words& end) {
  return !end.empty() && words.size() >= end.size() && std::equal(end.rbegin(), end.rend(), words.rbegin());
}

// The things with ids that enabled statements name, the commonest first.
std::vector<std::string> session_candidates(std::span<const Form> forms) {
  std::map<std::string, std::size_t> counts;
  for (const Form& form : forms) {
    for (const Hole& hole : form.holes) {
      if (form.enabled && hole.unique && !hole.stem.empty() && hole.stem.back() != "id")
        ++counts[hole.stem.back()];
    }
  }
  std::vector<std::string> names;
  names.reserve(counts.size());
  for (const auto& [name, count] : counts) names.push_back(name);
  std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) { return counts[name]; });
  names.resize(std::min<std::size_t>(names.size(), 8));
  return names;
}

}  // namespace

Catalogue::Catalogue(const logmap::FlowMap& map, const Settings& settings)
    : lexicon_(settings.seed), loop_items_(find_loop_items(map)) {
  const logmap::Statements& statements = map.statements();
  first_form_.push_back(0);
  for (const logmap::Statement& statement : statements.all()) {
    first_form_.push_back(first_form_.back() + statement.messages.size());
  }
  forms_.resize(first_form_.back());
  const HoleMaker maker(map.program(), statements, lexicon_);
  parallel_for(statements.size(), [&](std::size_t index) {
    const logmap::Statement& statement = statements[StatementId(index)];
    uint32_t at = first_form_[index];
    for (const logmap::Message& message : statement.messages) {
      forms_[at] = make_form(statement, message, maker, settings);
      forms_[at++].statement = StatementId(index);
    }
  });
  number_events(settings);
  if (!settings.session.empty()) mark_session(settings.session);
}

void Catalogue::number_events(const Settings& settings) {
  absl::flat_hash_map<std::string, uint32_t> by_text;
  absl::flat_hash_set<uint32_t> ids;
  for (Form& form : forms_) {
    const std::string text = fmt::to_string(fmt::join(form.texts, logging::kWildcard));
    const auto [known, fresh] = by_text.emplace(text, events_.size());
    form.event = known->second;
    if (!fresh) continue;
    auto id = static_cast<uint32_t>(stable_hash(text));
    while (!ids.insert(id).second) ++id;
    events_.push_back({fmt::format("E{:08x}", id), settings.tag ? text + " <*>" : text});
  }
}

void Catalogue::mark_session(const std::string& wanted) {
  const std::vector<std::string> candidates = session_candidates(forms_);
  const Words name =
      stem_of(lower_case_words(wanted == "auto" && !candidates.empty() ? candidates[0] : wanted));
  const auto names_it = [&](const Hole& hole) {
    return hole.source == Hole::Source::kPattern &&
           (ends_with_words(hole.stem, name) || (hole.unique && ends_with_words(hole.type_stem, name)));
  };
  // Where some are ids, the others (`Order@1b6d3586`, `bytesPerBlock`) only share the word.
  const auto has_id = [&](const Form& form) {
    return std::ranges::any_of(form.holes, [&](const Hole& hole) { return hole.unique && names_it(hole); });
  };
  const bool ids_exist = std::ranges::any_of(forms_, has_id);

  std::map<std::string, std::size_t> spellings;
  std::size_t commonest = 0;
  for (Form& form : forms_) {
    for (Hole& hole : form.holes) {
      if (!names_it(hole) || (ids_exist && !hole.unique)) continue;
      if (!hole.unique) {
        const Pattern id{.kind = Pattern::Kind::kId};
        hole.pattern = hole.pattern.largest() > 0 && hole.pattern.kind != Pattern::Kind::kAll
                           ? id
                           : Pattern::of(Pattern::Kind::kAll, {hole.pattern, Pattern::literal("-"), id});
      }
      hole.unique = hole.is_session = true;
      hole.variable = key_of(name);
      std::string spelling = hole.format;
      hole.pattern.write({.variable = hole.variable}, spelling);
      if (form.enabled && ++spellings[spelling] > commonest) {
        ++commonest;
        session_hole_ = hole;
      }
    }
  }
  if (commonest == 0) {
    throw Error("--session {}: no enabled statement logs such an id{}", wanted,
                candidates.empty() ? "; name a variable that several statements log"
                                   : fmt::format("; try one of {}", fmt::join(candidates, ", ")));
  }
  session_name_ = fmt::to_string(fmt::join(name, " "));
}

bool Catalogue::names_session(const logmap::Walk& walk) const {
  return std::ranges::any_of(
      walk.events, [&](const logmap::Walk::Event& event) { return names_session(event.statement); });
}

bool Catalogue::names_session(StatementId statement) const {
  return std::ranges::any_of(forms(statement).front().holes, &Hole::is_session);
}

}  // namespace logwright::synth
