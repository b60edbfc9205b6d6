#include "suggest/trial.h"

#include <algorithm>
#include <chrono>

#include "suggest/metrics.h"

namespace logwright::suggest {
namespace {

// It shows how much of ROUGE is punctuation.
constexpr std::string_view kConstantMessage = R"(( "x" , e ))";

std::string spaced(const java::Tokens& tokens, java::TokenRange range) {
  std::string text;
  for (uint32_t token = range.first; token < range.last; ++token)
    text.append(text.empty() ? "" : " ").append(tokens[token]);
  return text;
}

Answer answer_of(uint32_t position, std::string_view statement, const java::Message& message,
                 logging::Level level, const java::FileLogs& file) {
  const java::Tokens tokens(statement);
  uint32_t open = 0;
  while (open < tokens.size() && !tokens.is(open, '(')) ++open;
  Answer answer{position, level, spaced(tokens, {0, tokens.size()}),
                spaced(tokens, {open, tokens.size() - 1}), message.values};
  if (!message.cause.empty()) answer.variables.push_back(message.cause);
  answer.repeats_the_file = std::ranges::any_of(
      file.calls(), [&](const java::LogCall& call) { return call.message.texts == message.texts; });
  return answer;
}

bool equal_but_for_spaces(std::string first, std::string second) {
  std::erase(first, ' ');
  std::erase(second, ' ');
  return first == second;
}

// Adds up the measures of trials.
struct Sums {
  void add(const Trial& trial) {
    const Answer& truth = trial.truth;
    const auto is_message = [&](const Answer& answer) {
      return equal_but_for_spaces(answer.message, truth.message);
    };
    const auto is_level = [&](const Answer& answer) { return answer.level == truth.level; };
    const auto is_all = [&](const Answer& answer) {
      return answer.position == truth.position && equal_but_for_spaces(answer.statement, truth.statement);
    };
    ++trials;
    position += !trial.ten_positions.empty() && trial.ten_positions[0] == truth.position;
    position_in_ten += std::ranges::count(trial.ten_positions, truth.position) > 0;
    any_level += std::ranges::any_of(trial.answers, is_level);
    any_message += std::ranges::any_of(trial.answers, is_message);
    any_all += std::ranges::any_of(trial.answers, is_all);
    true_repeats += truth.repeats_the_file;
    true_variables += truth.variables.size();
    floor += rouge(kConstantMessage, truth.message).longest;
    bleu.add(trial.answers.empty() ? "" : trial.answers[0].message, truth.message);
    if (trial.answers.empty()) return;

    const Answer& first = trial.answers[0];
    level += is_level(first);
    message += is_message(first);
    all += is_all(first);
    repeats += first.repeats_the_file;
    variables += first.variables.size();
    for (const std::string& variable : first.variables)
      right_variables += std::ranges::count(truth.variables, variable) > 0;
    const Rouge scores = rouge(first.message, truth.message);
    rouges = {rouges.one + scores.one, rouges.two + scores.two, rouges.longest + scores.longest};
  }

  double trials = 0, position = 0, level = 0, message = 0, all = 0;
  double position_in_ten = 0, any_level = 0, any_message = 0, any_all = 0;
  double repeats = 0, true_repeats = 0, variables = 0, true_variables = 0, right_variables = 0, floor = 0;
  Bleu bleu;
  Rouge rouges;
};

}  // namespace

Trial run_trial(const model::Networks& networks, const Workspace& workspace,
                const Neighbourhood& neighbourhood, const Sample& sample, const TrialOptions& options) {
  const java::SourceFile& original = sample.document->file();
  const java::TokenRange cut = sample.call->tokens;
  const std::string_view statement = original.text_of(cut);
  const uint32_t offset = original.tokens().begin(cut.first);
  const java::SourceFile file(original.path(), std::string(original.text()).erase(offset, statement.size()));
  const Document document(workspace.language(), file);
  const java::Member& member = file.members().at(sample.member - original.members().data());

  const uint32_t position = cut.first - 1 - member.tokens.first;
  Trial trial{.path = file.path(), .method = file.display_name(member), .offset = offset};
  trial.truth =
      answer_of(position, statement, sample.call->message, sample.call->message.level, document.logs());
  trial.emptied_block = file.tokens().is(cut.first - 1, '{') && file.tokens().is(cut.first, '}');
  trial.is_only_log = document.logs().calls_in(member.tokens).empty();
  trial.is_long = member.tokens.size() > kMaxInputTokens;

  auto clock = std::chrono::steady_clock::now();
  const auto lap = [&] {
    const auto start = std::exchange(clock, std::chrono::steady_clock::now());
    return std::chrono::duration<double>(clock - start).count();
  };
  const Site site({workspace, neighbourhood, document, options.context}, member);
  std::vector<Position> positions = locate(networks, site, options.splitting);
  trial.locate_seconds = lap();
  for (const std::size_t index : allot(positions, 10))
    trial.ten_positions.push_back(positions[index].slot->token);
  if (options.at_true_position)
    keep_positions(positions, [&](const Position& other) { return other.slot->token == position; });
  const std::vector<Suggestion> suggestions =
      suggest_at(networks, site, positions, options.top, options.beam);
  trial.compose_seconds = lap();
  for (const Suggestion& suggestion : suggestions) {
    const uint32_t token = site.method().tokens().at_offset(suggestion.offset - site.method().offset()) - 1;
    trial.answers.push_back(
        answer_of(token, suggestion.statement, suggestion.message, suggestion.level, document.logs()));
  }
  return trial;
}

Scores score_trials(std::span<const Trial* const> trials) {
  Sums sums;
  for (const Trial* trial : trials) sums.add(*trial);
  const double count = sums.trials;
  Scores scores = {{"position", sums.position / count},
                   {"level", sums.level / count},
                   {"message", sums.message / count},
                   {"all_three", sums.all / count},
                   {"bleu", sums.bleu.overall()},
                   {"bleu_1", sums.bleu.individual(1)},
                   {"bleu_2", sums.bleu.individual(2)},
                   {"bleu_3", sums.bleu.individual(3)},
                   {"bleu_4", sums.bleu.individual(4)},
                   {"rouge_1", sums.rouges.one / count},
                   {"rouge_2", sums.rouges.two / count},
                   {"rouge_l", sums.rouges.longest / count},
                   {"rouge_l_of_a_constant", sums.floor / count},
                   {"position_in_10", sums.position_in_ten / count},
                   {"level_in_top", sums.any_level / count},
                   {"message_in_top", sums.any_message / count},
                   {"all_three_in_top", sums.any_all / count},
                   {"variable_precision", sums.right_variables / sums.variables},
                   {"variable_recall", sums.right_variables / sums.true_variables},
                   {"repeats_the_file", sums.repeats / count},
                   {"truth_repeats_the_file", sums.true_repeats / count}};
  for (auto& [name, score] : scores) score *= 100;
  return scores;
}

}  // namespace logwright::suggest
