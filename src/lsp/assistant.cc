#include "lsp/assistant.h"

#include <algorithm>
#include <atomic>

#include "base/error.h"
#include "java/lines.h"
#include "java/names.h"
#include "lsp/repair.h"
#include "suggest/advisor.h"
#include "suggest/source_tree.h"

namespace logwright::lsp {
namespace {

using suggest::Suggestion;

constexpr std::size_t kAlternatives = 5;

// A text, read in its project. Reading takes about a millisecond, so nothing of it is kept between requests.
struct Reading {
  Reading(Projects& projects, const std::string& path, std::string text)
      : file(path, std::move(text)),
        context(projects.around(file)),
        document(context.workspace().language(), file),
        surroundings{context.workspace(), context.neighbourhood(path), document} {}

  java::SourceFile file;
  ProjectContext& context;
  suggest::Document document;
  suggest::Surroundings surroundings;
};

bool names_a_method(const java::SourceFile& file, const java::Lines& lines, uint32_t line) {
  return std::ranges::any_of(file.members(), [&](const java::Member& member) {
    return !member.name.empty() && member.kind != java::MemberKind::kField && file.holds_statements(member) &&
           lines.line_of(member.name.data() - file.text().data()) == line;
  });
}

Action silencing(const java::SourceFile& file, uint32_t offset) {
  std::vector<java::Edit> edits = java::place({.statement = "// logwright: ignore"}, {}, file, offset);
  if (edits[0].text.starts_with(' ')) edits[0].text = " /* logwright: ignore */";
  return {"Suggest no logging in this block", std::move(edits)};
}

// The start of a logging statement: `log.` or `this.log.wa`.
struct Typed {
  java::TokenRange tokens;
  std::string receiver;
  std::string_view prefix;  // of the method's name
};

std::optional<Typed> typed_call(const java::Tokens& tokens, uint32_t cursor) {
  const uint32_t last = tokens.at_offset(cursor) - 1;
  const bool has_prefix = tokens.is_identifier(last);
  const uint32_t dot = has_prefix ? last - 1 : last;
  if (!tokens.is(dot, '.') || tokens.end(last) < cursor) return std::nullopt;
  // In front of arguments, a whole statement is not what is wanted.
  if (has_prefix && tokens.is(last + 1, '(')) return std::nullopt;
  const uint32_t first = java::chain_start(tokens, dot - 1);
  if (!java::one_of(tokens[first - 1], {"{", "}", ";", ":"})) return std::nullopt;
  const bool has_semicolon = tokens.is(last + 1, ';') && tokens.gap_after(last).empty();
  return Typed{{first, last + (has_semicolon ? 2 : 1)},
               tokens.join({first, dot}),
               has_prefix ? tokens[last].substr(0, cursor - tokens.begin(last)) : ""};
}

bool is_logger(const Reading& reading, std::string_view receiver) {
  receiver = receiver.substr(receiver.rfind('.') + 1);
  return java::is_logger_name(receiver) ||
         std::ranges::count(reading.document.logs().logger_fields(), receiver) > 0;
}

// The messages as they are, and if none has a level that fits what was typed, at the first level that does.
std::vector<java::Rendered> fitting(const std::vector<Suggestion>& suggestions, const java::Logger& logger,
                                    const java::SourceFile& file, std::string_view prefix) {
  std::vector<java::Rendered> found;
  for (int level = -1; level < logging::kLevelCount && found.empty(); ++level) {
    for (const Suggestion& suggestion : suggestions) {
      java::Message message = suggestion.message;
      if (level >= 0) message.level = static_cast<logging::Level>(level);
      java::Rendered rendered = java::render(message, logger, file);
      const bool fits = rendered.statement.substr(logger.receiver.size() + 1).starts_with(prefix);
      if (fits && std::ranges::count(found, rendered.statement, &java::Rendered::statement) == 0)
        found.push_back(std::move(rendered));
    }
  }
  return found;
}

}  // namespace

const Suggestion* hint_on_line(const OpenFile& open, uint32_t offset) {
  if (!open.hints) return nullptr;
  const java::Lines lines(open.text);
  const auto found = std::ranges::find(*open.hints, lines.line_of(offset), [&](const Suggestion& hint) {
    return lines.line_of(hint.offset - 1);
  });
  return found == open.hints->end() ? nullptr : &*found;
}

std::optional<std::vector<Suggestion>> Assistant::hints(const OpenFile& open,
                                                        absl::FunctionRef<bool()> is_interrupted) {
  const Reading reading(projects_, open.path, open.text);
  if (suggest::is_test_or_generated(reading.file) ||
      (!open.path.empty() && suggest::is_left_out(open.path, reading.context.root())))
    return std::vector<Suggestion>{};
  std::atomic<bool> is_whole = true;
  std::vector<Suggestion> found = suggest::Advisor(networks_, reading.context.settings(), beam_)
                                      .confident(reading.surroundings, [&](const java::Member&) {
                                        if (is_interrupted()) is_whole = false;
                                        return is_whole.load();
                                      });
  return is_whole ? std::optional(std::move(found)) : std::nullopt;
}

std::vector<Action> Assistant::actions(const OpenFile& open, uint32_t offset) {
  const Reading reading(projects_, open.path, without_unfinished_code(open.text, offset));
  const suggest::Advisor advisor(networks_, reading.context.settings(), beam_);
  const java::Lines lines(open.text);
  const uint32_t line = lines.line_of(offset);
  const Suggestion* hint = hint_on_line(open, offset);
  std::vector<Suggestion> found;
  try {
    found = hint == nullptr && names_a_method(reading.file, lines, line)
                ? advisor.at_line(reading.surroundings, line, false, kAlternatives)
                : advisor.near_line(reading.surroundings, line, kAlternatives);
  } catch (const Error&) {
    // A cursor may be anywhere, and that there is no method around it is no news.
  }
  if (hint != nullptr) {
    std::erase_if(found, [&](const Suggestion& other) { return other.statement == hint->statement; });
    found.insert(found.begin(), *hint);
  }
  std::vector<Action> actions;
  for (Suggestion& suggestion : found) {
    const uint32_t after = lines.line_of(suggestion.offset - 1);
    actions.push_back({fmt::format("Add{}: {}", after == line ? "" : fmt::format(" after line {}", after),
                                   suggestion.statement),
                       std::move(suggestion.edits)});
  }
  if (hint != nullptr) actions.push_back(silencing(reading.file, hint->offset));
  return actions;
}

std::vector<Completion> Assistant::completions(const OpenFile& open, uint32_t cursor) {
  const java::Tokens tokens(open.text);
  const std::optional<Typed> typed = typed_call(tokens, cursor);
  if (!typed) return {};
  const uint32_t begin = tokens.begin(typed->tokens.first);
  const uint32_t end = tokens.end(typed->tokens.last - 1);

  // Without what was typed, the code is whole again.
  const Reading reading(projects_, open.path,
                        without_unfinished_code(std::string(open.text).erase(begin, end - begin), begin));
  const uint32_t token = reading.file.tokens().at_offset(begin) - 1;
  const java::Member* member = reading.file.member_around({token, token + 1});
  if (member == nullptr || !is_logger(reading, typed->receiver)) return {};
  const suggest::Site site(reading.surroundings, *member);
  const java::Method& method = site.method();
  const auto slot = std::ranges::find(method.slots(), token - member->tokens.first, &java::Slot::token);
  if (slot == method.slots().end()) return {};

  java::Logger logger = java::find_logger(method, java::Scope(method), *slot,
                                          reading.surroundings.neighbourhood.habits(), typed->receiver);
  logger.guards = {};
  std::vector<Completion> found;
  for (const java::Rendered& rendered :
       fitting(suggest_at(networks_, site, {{.slot = &*slot, .probability = 1}}, kAlternatives, beam_),
               logger, reading.file, typed->prefix)) {
    std::vector<java::Edit> edits =
        java::place(rendered, logger, reading.file, reading.file.tokens().end(token));
    edits.pop_back();
    found.push_back({begin, end, rendered.statement,
                     typed->receiver + rendered.statement.substr(logger.receiver.size()), std::move(edits)});
  }
  return found;
}

}  // namespace logwright::lsp
