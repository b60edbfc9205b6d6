#include "suggest/corpus.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/text.h"
#include "java/names.h"
#include "suggest/composer_input.h"
#include "suggest/locator_input.h"
#include "suggest/pieces.h"

namespace logwright::suggest {
namespace {

constexpr std::size_t kMostTargetSymbols = 40;
// The shares of examples with each context, and of other random choices.
constexpr double kMethodShare = 0.2;
constexpr double kFileShare = 0.15;
constexpr double kUnguardedShare = 0.5;
constexpr double kOtherChunkShare = 0.15;
constexpr double kIntactShare = 0.12;

// Choices that depend on the seed and the place alone, and so not on the number of threads.
class Dice {
 public:
  Dice(uint64_t seed, const java::SourceFile& file, uint32_t token)
      : state_(mix_hash(stable_hash(after_last(file.path(), "/"), seed), token)) {}
  double roll() { return static_cast<double>((state_ = mix_hash(state_, 1)) >> 11) * 0x1p-53; }
  Context context() {
    const double value = roll();
    return value < kMethodShare                ? Context::kMethod
           : value < kMethodShare + kFileShare ? Context::kFile
                                               : Context::kProject;
  }

 private:
  uint64_t state_;
};

// Moves an exception that ends the text to where its stack trace is kept.
void keep_stack_trace(java::Message& message, const std::string& cause) {
  if (message.values.empty() || message.values.back() != cause ||
      (!message.cause.empty() && message.cause != cause))
    return;
  if (message.texts.back().find_first_not_of(" .") != std::string::npos) return;
  message.values.pop_back();
  message.texts.pop_back();
  message.texts.back().erase(message.texts.back().find_last_not_of(" :,-=") + 1);
  message.cause = cause;
}

// Why no one should imitate a statement; empty if it is fine.
std::string_view fault_of(const java::Message& message, const ComposerInput& input) {
  const std::string pattern = message.pattern();
  if (std::ranges::none_of(pattern, is_letter)) return "dropped: no fixed text";
  if (std::ranges::any_of(pattern, [](char c) { return (c & 0x80) != 0; })) return "dropped: not ASCII";
  if (message.values.empty() && !contains(pattern, " ") && contains(pattern, ".") &&
      !pattern.ends_with(".")) {
    return "dropped: a key of a bundle";
  }
  const auto is_secret = [](const std::string& value) {
    return java::is_secret_name(after_last(value, "."));
  };
  if (std::ranges::any_of(message.values, is_secret)) return "dropped: logs a secret";
  const bool loses_exception =
      input.would_lose_cause && message.level >= logging::Level::kWarn && message.cause.empty();
  return loses_exception ? "dropped: loses the exception" : "";
}

class ExampleMaker {
 public:
  ExampleMaker(const Workspace& workspace, const Neighbourhood& neighbourhood, const Document& document,
               const CorpusOptions& options)
      : surroundings_{workspace, neighbourhood, document}, file_(document.file()), options_(options) {}

  Examples take() { return std::move(examples_); }

  void add_sample(const Sample& sample) {
    Dice dice(options_.seed, file_, sample.call->tokens.first);
    surroundings_.context = dice.context();
    // A real method has no empty guard waiting for its statement, so half of the guards go too.
    const java::TokenRange guard = sample.call->guard;
    const bool drops_guard =
        !guard.empty() && file_.tokens()[guard.first - 1] != "else" && dice.roll() < kUnguardedShare;
    Cut cut = cut_out(file_, *sample.member, drops_guard ? guard : sample.call->tokens);
    const Site site(surroundings_, *sample.member, std::move(cut.text));
    const java::Slot* slot = slot_after(site.method(), cut.token);
    if (slot == nullptr) {
      ++examples_.counts["dropped: at no slot"];
      return;
    }
    ++examples_.counts["statements"];
    add_positions(site, slot, dice);
    add_message(site, *slot, sample.call->message, false);
  }

  // Methods as their authors left them teach the locator to answer "none".
  void add_intact(const java::Member& member) {
    Dice dice(options_.seed, file_, member.tokens.first);
    const bool is_trivial = member.code.size() < 16;
    const double share = surroundings_.document.logs().calls().empty() ? kIntactShare / 12 : kIntactShare;
    if (dice.roll() >= (is_trivial ? share / 4 : share)) return;
    surroundings_.context = dice.context();
    add_positions(Site(surroundings_, member), nullptr, dice);
    ++examples_.counts["intact methods"];
  }

  // `throw new X("…")` reads much like a logging statement.
  void add_exception(const java::Member& member, uint32_t token) {
    const java::Tokens& tokens = file_.tokens();
    const uint32_t end = tokens.skip(token + 3);
    if (!tokens.is(token + 3, '(') || !tokens.is(end, ';') || end == token + 5) return;
    java::Message message;
    java::read_message(tokens, tokens.split({token + 4, end - 1}, ','), message);
    if (std::ranges::none_of(message.pattern(), is_letter)) return;
    surroundings_.context = Dice(options_.seed, file_, token).context();
    Cut cut = cut_out(file_, member, {token, end + 1});
    const Site site(surroundings_, member, std::move(cut.text));
    if (const java::Slot* slot = slot_after(site.method(), cut.token))
      add_message(site, *slot, message, true);
  }

 private:
  void add_positions(const Site& site, const java::Slot* answer, Dice& dice) {
    const std::vector<Chunk> chunks = split_method(site.method().tokens());
    const LocatorFeatures features(site);
    for (const Chunk& chunk : chunks) {
      const bool has_answer = answer != nullptr && chunk.scored.contains(answer->token);
      const double share =
          (answer != nullptr ? 2 * kOtherChunkShare : 1.0) / static_cast<double>(chunks.size());
      if (!has_answer && dice.roll() >= share) continue;
      LocatorInput input = features.input(chunk);
      if (input.slots.empty()) continue;
      const auto found = has_answer ? std::ranges::find(input.slots, answer - site.method().slots().data())
                                    : input.slots.end();
      const auto number =
          static_cast<uint32_t>(found == input.slots.end() ? 0 : found - input.slots.begin() + 1);
      examples_.locator.push_back(
          {std::move(input.rows), std::move(input.slot_rows), number, surroundings_.context});
    }
  }

  void add_message(const Site& site, const java::Slot& slot, java::Message message, bool is_exception) {
    ComposerInput input = composer_input(site, slot);
    keep_stack_trace(message, input.cause);
    const std::vector<Piece> pieces = message_pieces(message, input.values);
    const std::string_view fault =
        pieces.size() > kMostTargetSymbols ? "dropped: too long" : fault_of(message, input);
    if (!is_exception || fault.empty())
      ++examples_.counts[std::string(is_exception    ? "exception messages"
                                     : fault.empty() ? "messages"
                                                     : fault)];
    if (!fault.empty()) return;

    ComposerExample example{std::move(input.rows), std::move(input.copies), {}, {}, surroundings_.context};
    for (const Piece& piece : pieces) {
      example.target.push_back(piece.symbol);
      if (!piece.text.empty()) example.target_words.emplace_back(piece.text);
      if (is_exception) continue;
      if (piece.symbol.code == model::kOtherValue) ++examples_.counts["values not in the slot's list"];
      if (model::is_value_key(piece.symbol.code)) ++examples_.counts["values in the slot's list"];
    }
    if (is_exception) example.target[0].code = model::kThrow;
    examples_.composer.push_back(std::move(example));
  }

  Surroundings surroundings_;
  const java::SourceFile& file_;
  const CorpusOptions& options_;
  Examples examples_;
};

}  // namespace

void Examples::append(Examples other) {
  std::ranges::move(other.locator, std::back_inserter(locator));
  std::ranges::move(other.composer, std::back_inserter(composer));
  for (const auto& [name, count] : other.counts) counts[name] += count;
}

bool Corpus::empty() const {
  return std::ranges::all_of(projects_, [](const Examples& examples) { return examples.composer.empty(); });
}

void Corpus::add_project(const Workspace& workspace) {
  const std::vector<Workspace::Run> runs = workspace.runs();
  std::size_t total = 1;
  for (const Workspace::Run& run : runs) {
    for (const Document* document : run.documents) total += document->digest().logs.size();
  }
  const double share = options_.most_per_project == 0 ? 1 : 1.0 * options_.most_per_project / total;

  Examples& project = projects_.emplace_back();
  for (const Workspace::Run& run : runs) {
    const Neighbourhood neighbourhood(run.documents);
    std::vector<std::vector<Sample>> samples(run.documents.size());
    parallel_for(samples.size(),
                 [&](std::size_t index) { samples[index] = samples_of(*run.documents[index]); });
    for (std::vector<Sample>& of_file : samples) {
      std::erase_if(of_file, [&](const Sample& sample) {
        bool is_new = true;
        for (const uint64_t identity : sample.identities) is_new &= seen_.insert(identity).second;
        const bool is_kept =
            Dice(~options_.seed, sample.document->file(), sample.call->tokens.first).roll() < share;
        if (!is_new || !is_kept)
          ++project.counts[is_new ? "dropped: over the project's limit" : "dropped: near-duplicate"];
        return !is_new || !is_kept;
      });
    }
    std::vector<Examples> made(samples.size());
    parallel_for(samples.size(), [&](std::size_t index) {
      const java::SourceFile& file = run.documents[index]->file();
      if (file.is_generated()) return;
      ExampleMaker maker(workspace, neighbourhood, *run.documents[index], options_);
      for (const Sample& sample : samples[index]) maker.add_sample(sample);
      for (const java::Member& member : file.members()) {
        if (member.code.empty() || member.kind == java::MemberKind::kField ||
            member.kind == java::MemberKind::kEnumConstant)
          continue;
        maker.add_intact(member);
        for (uint32_t token = member.code.first; options_.with_exceptions && token < member.code.last;
             ++token) {
          if (file.tokens()[token] == "throw" && file.tokens()[token + 1] == "new")
            maker.add_exception(member, token);
        }
      }
      made[index] = maker.take();
    });
    for (Examples& examples : made) project.append(std::move(examples));
  }
  for (const auto& [name, count] : project.counts) counts_[name] += count;
}

}  // namespace logwright::suggest
