#include "suggest/advisor.h"

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "java/lines.h"
#include "java/names.h"

namespace logwright::suggest {
namespace {

// Above this likeness, a message is a near-copy of another.
constexpr float kNearCopy = 0.8F;
constexpr std::size_t kDraftsTried = 2;

// The innermost method of the tree that has a token, which may be one of an anonymous class.
java::TokenRange method_around(const java::Method& method, uint32_t token) {
  java::TokenRange range = {0, method.tokens().size()};
  method.root().for_each([&](java::Node node) {
    if (node.kind() == "method_declaration" && node.tokens().contains(token)) range = node.tokens();
  });
  return range;
}

// A statement or a header that goes on over several lines is followed to its end.
uint32_t end_of_code(const java::Tokens& tokens, uint32_t token) {
  const auto ends = [&] {
    return tokens.is(token, '{') || tokens.is(token, '}') || tokens.is(token, ';') || tokens.is(token, ':');
  };
  while (token < tokens.size() && !ends()) token = tokens.skip(token);
  return token;
}

// The member that has a line, and the last token on or before that line, counted from the member's first.
std::pair<const java::Member&, uint32_t> member_at(const java::SourceFile& file, uint32_t line,
                                                   bool to_end_of_code) {
  const java::Lines lines(file.text());
  if (line == 0 || line > lines.count()) throw Error("the file has {} lines", lines.count());
  const uint32_t first = file.tokens().at_offset(lines.start(line));
  const uint32_t last = file.tokens().at_offset(lines.start(line + 1));
  const java::Member* member = file.member_around({first, last});
  if (member == nullptr) throw Error("no method with a body is around this line");
  uint32_t token = std::min(last, member->tokens.last) - 1;
  // On a line that is a whole method, the last slot follows the code.
  const bool closes_member = token + 1 == member->tokens.last && first < last - 1;
  if (to_end_of_code) token = end_of_code(file.tokens(), closes_member ? token - 1 : token);
  return {*member, token - member->tokens.first};
}

// Whether the code says that it drops an exception on purpose: `catch (IOException ignored)`, or a comment in
// a handler that does nothing.
bool is_meant_to_be_silent(const java::Method& method, const java::Slot& slot) {
  const java::Node parameter = slot.block.parent().child_of_kind("catch_formal_parameter");
  if (!parameter) return false;
  std::string said = parameter.field("name").text();
  if (!slot.block.first_child()) said += method.tokens().gap_after(slot.token);
  return said.starts_with('_') || std::ranges::any_of(lower_case_words(said), [](const std::string& word) {
           return word.starts_with("ignor") ||
                  java::one_of(word, {"expected", "unused", "swallow", "impossible", "unreachable", "never"});
         });
}

// A statement in the code that writes logs would call that code again.
bool writes_logs(const java::SourceFile& file, const java::Member& member) {
  return std::ranges::any_of(file.types()[member.owner].supers, [&](const std::string& super) {
    return contains(super, "Appender") || java::is_logger_name(super) ||
           std::ranges::count(java::qualified_names(file, super), "java.util.logging.Handler") > 0;
  });
}

bool is_near_copy(const java::Message& first, const java::Message& second) {
  return first.texts == second.texts || message_likeness(first, second) >= kNearCopy;
}

}  // namespace

std::vector<Suggestion> Advisor::at_line(const Surroundings& surroundings, uint32_t line, bool here,
                                         std::size_t count) const {
  const java::SourceFile& file = surroundings.document.file();
  const auto [member, token] = member_at(file, line, here);
  const Site site(surroundings, member);
  std::vector<Position> positions = locate(networks_, site);
  if (positions.empty())
    throw Error("{} has no place for a statement, or its syntax is beyond reading",
                file.display_name(member));
  const java::TokenRange range =
      here ? java::TokenRange{token, token + 1} : method_around(site.method(), token);
  keep_positions(positions, [&](const Position& position) { return range.contains(position.slot->token); });
  if (positions.empty())
    throw Error("no statement can follow this line's code: it would be unreachable or out of place");
  return suggest_at(networks_, site, positions, count, beam_);
}

std::vector<Suggestion> Advisor::near_line(const Surroundings& surroundings, uint32_t line,
                                           std::size_t count) const {
  const auto [member, token] = member_at(surroundings.document.file(), line, true);
  const Site site(surroundings, member);
  const std::vector<java::Slot>& slots = site.method().slots();
  const auto after = std::ranges::upper_bound(slots, token, {}, &java::Slot::token);
  if (after == slots.begin()) return {};
  return suggest_at(networks_, site, {{.slot = &after[-1], .probability = 1}}, count, beam_);
}

std::vector<Suggestion> Advisor::confident_in(const Surroundings& surroundings,
                                              const java::Member& member) const {
  const Site site(surroundings, member);
  const java::Method& method = site.method();
  if (method.root().has_error()) return {};
  // Blocks are told apart by the outline, in which a guard is no block.
  const auto block_of = [&](uint32_t token) {
    return site.outline().segments()[site.outline().gap_after(token)].header;
  };
  std::vector<uint32_t> logged_blocks;
  for (const java::LogCall& log : method.logs()) logged_blocks.push_back(block_of(log.tokens.first - 1));

  std::vector<Suggestion> suggestions;
  for (const Position& position : locate(networks_, site)) {
    if (position.confidence < settings_.least_confidence) break;
    const uint32_t block = block_of(position.slot->token);
    if (std::ranges::count(logged_blocks, block) > 0 || Settings::silences(method, *position.slot) ||
        is_meant_to_be_silent(method, *position.slot))
      continue;
    logged_blocks.push_back(block);
    std::ranges::move(suggest_at(networks_, site, {position}, kDraftsTried, beam_),
                      std::back_inserter(suggestions));
  }
  return suggestions;
}

std::vector<Suggestion> Advisor::confident(const Surroundings& surroundings,
                                           absl::FunctionRef<bool(const java::Member&)> wanted) const {
  const java::SourceFile& file = surroundings.document.file();
  if (settings_.silences(file)) return {};
  std::vector<std::vector<Suggestion>> found(file.members().size());
  parallel_for(found.size(), [&](std::size_t index) {
    const java::Member& member = file.members()[index];
    // Code that calls nothing has nothing to tell.
    const bool calls = file.text_of(member.code).find('(') != std::string_view::npos;
    if (calls && file.holds_statements(member) && wanted(member) && !settings_.silences(file, member) &&
        !writes_logs(file, member)) {
      found[index] = confident_in(surroundings, member);
    }
  });
  std::vector<Suggestion> all;
  for (std::vector<Suggestion>& some : found) std::ranges::move(some, std::back_inserter(all));
  std::ranges::stable_sort(all, std::greater{}, &Suggestion::confidence);
  std::vector<Suggestion> suggestions;
  for (Suggestion& suggestion : all) {
    // Each slot gets its best draft that a reader of the log could tell from the file's other statements.
    const auto is_copied = [&](const java::LogCall& call) {
      return is_near_copy(call.message, suggestion.message);
    };
    const auto is_taken = [&](const Suggestion& other) {
      return other.offset == suggestion.offset || is_near_copy(other.message, suggestion.message);
    };
    if (std::ranges::any_of(suggestions, is_taken) ||
        std::ranges::any_of(surroundings.document.logs().calls(), is_copied))
      continue;
    suggestion.rank = 1;
    suggestions.push_back(std::move(suggestion));
  }
  return suggestions;
}

std::vector<java::Edit> merged_edits(const std::vector<Suggestion>& suggestions) {
  std::vector<java::Edit> edits;
  for (const Suggestion& suggestion : suggestions)
    edits.insert(edits.end(), suggestion.edits.begin(), suggestion.edits.end());
  java::merge_edits(edits);
  return edits;
}

}  // namespace logwright::suggest
