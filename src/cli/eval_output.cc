#include "cli/eval_output.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/escape.h"
#include "base/json_writer.h"

namespace logwright::cli {
namespace {

using suggest::Trial;

struct Subset {
  std::string name;
  std::vector<const Trial*> trials;
};

std::vector<Subset> subsets_of(const EvalResult& result, bool by_project) {
  std::vector<Subset> subsets = {
      {"all"}, {"no emptied block"}, {"no other log in the method"}, {"over 512 tokens"}};
  std::map<std::string, std::vector<const Trial*>> projects;
  for (const Trial& trial : result.trials) {
    const bool belongs[] = {true, !trial.emptied_block, trial.is_only_log, trial.is_long};
    for (std::size_t index = 0; index < subsets.size(); ++index) {
      if (belongs[index]) subsets[index].trials.push_back(&trial);
    }
    projects[trial.project].push_back(&trial);
  }
  if (by_project && projects.size() > 1) {
    for (auto& [name, trials] : projects) subsets.push_back({name, std::move(trials)});
  }
  std::erase_if(subsets, [](const Subset& subset) { return subset.trials.empty(); });
  return subsets;
}

double score_named(const suggest::Scores& scores, std::string_view name) {
  return std::ranges::find(scores, name, &suggest::Scores::value_type::first)->second;
}

void write_answer(JsonWriter& json, const suggest::Answer& answer) {
  json.begin_object().field("position", answer.position).field("level", logging::level_name(answer.level));
  json.field("statement", answer.statement).field("message", answer.message).end_object();
}

}  // namespace

std::string_view context_name(suggest::Context context) {
  constexpr std::string_view kNames[] = {"method", "file", "project"};
  return kNames[static_cast<int>(context)];
}

std::string scores_table(const std::vector<EvalResult>& results) {
  constexpr std::pair<std::string_view, std::string_view> kColumns[] = {{"Position", "position"},
                                                                        {"Level", "level"},
                                                                        {"Message", "message"},
                                                                        {"All three", "all_three"},
                                                                        {" BLEU", "bleu"},
                                                                        {"ROUGE-L", "rouge_l"},
                                                                        {"Position in 10", "position_in_10"}};
  std::string table = fmt::format("{:<28}  Samples", "Context");
  for (const auto& [title, name] : kColumns) table += fmt::format("  {}", title);
  std::string remarks;
  for (const EvalResult& result : results) {
    for (const Subset& subset : subsets_of(result, &result == &results.back())) {
      const suggest::Scores scores = score_trials(subset.trials);
      const bool is_all = subset.trials.size() == result.trials.size() && subset.name == "all";
      const std::string_view context = context_name(result.options.context);
      table +=
          fmt::format("\n{:<28}  {:>7}", is_all ? std::string(context) : "  " + terminal_text(subset.name),
                      subset.trials.size());
      for (const auto& [title, name] : kColumns)
        table += fmt::format("  {:>{}.1f}", score_named(scores, name), title.size());
      if (!is_all || result.options.top == 0) continue;
      remarks += fmt::format(
          "{}: variable precision {:.1f}, recall {:.1f}; repeats a message of its file {:.1f} (the truth: "
          "{:.1f})\n",
          context, score_named(scores, "variable_precision"), score_named(scores, "variable_recall"),
          score_named(scores, "repeats_the_file"), score_named(scores, "truth_repeats_the_file"));
      if (result.options.top == 1) continue;
      remarks += fmt::format("{}: best of {}: level {:.1f}, message {:.1f}, all three {:.1f}\n", context,
                             result.options.top, score_named(scores, "level_in_top"),
                             score_named(scores, "message_in_top"), score_named(scores, "all_three_in_top"));
    }
  }
  return table + "\n\n" + remarks;
}

std::string scores_json(const std::vector<EvalResult>& results) {
  std::string out;
  JsonWriter json(out);
  for (const EvalResult& result : results) {
    for (const Subset& subset : subsets_of(result, true)) {
      json.begin_object().field("context", context_name(result.options.context)).field("subset", subset.name);
      json.field("samples", subset.trials.size());
      for (const auto& [name, score] : score_trials(subset.trials)) json.field(name, score);
      json.end_object().end_line();
    }
  }
  return out;
}

std::string trials_json(const std::vector<EvalResult>& results) {
  std::string out;
  JsonWriter json(out);
  for (const EvalResult& result : results) {
    for (const Trial& trial : result.trials) {
      json.begin_object().field("context", context_name(result.options.context)).field("path", trial.path);
      json.field("method", trial.method)
          .field("offset", trial.offset)
          .field("locate_seconds", trial.locate_seconds);
      write_answer(json.field("compose_seconds", trial.compose_seconds).key("truth"), trial.truth);
      json.key("answers").begin_array();
      for (const suggest::Answer& answer : trial.answers) write_answer(json, answer);
      json.end_array().end_object().end_line();
    }
  }
  return out;
}

}  // namespace logwright::cli
