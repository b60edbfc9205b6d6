#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/parallel.h"
#include "cli/console.h"
#include "cli/eval_output.h"
#include "cli/model_input.h"
#include "suggest/source_tree.h"

namespace logwright::cli {
namespace {

struct EvalArguments {
  std::vector<std::string> projects;
  ModelOptions model;
  std::string context = "all";
  std::string splitting = "average-split-300-statement-5";
  std::string unlike;
  std::string trials;
  std::string format = "text";
  uint64_t top = 1;
  uint64_t every = 1;
  bool at_true_position = false;
};

class Evaluator {
 public:
  explicit Evaluator(const EvalArguments& arguments) : arguments_(arguments), model_(arguments.model) {
    const auto splitting = suggest::Splitting::parse(arguments.splitting);
    if (!splitting)
      throw Error("--splitting: '{}' is not a strategy; see 'logwright eval --help'", arguments.splitting);
    if (arguments.every == 0) throw Error("--every: give 1 or more");
    for (const suggest::Context context : suggest::kContexts) {
      if (arguments.context != "all" && arguments.context != context_name(context)) continue;
      results_.push_back(
          {{context, *splitting, arguments.model.beam, arguments.top, arguments.at_true_position}, {}});
    }
    if (arguments.unlike.empty()) return;
    const MappedFile corpus(arguments.unlike);
    const auto identities =
        model::TensorFile(corpus.bytes(), arguments.unlike).values<uint32_t>("identities");
    trained_on_.assign(identities.begin(), identities.end());
  }

  void add_project(const std::string& folder) {
    const suggest::Workspace workspace(language_, suggest::java_files(folder));
    const std::string name = (std::filesystem::canonical(folder)).filename();
    for (const suggest::Workspace::Run& run : workspace.runs()) {
      const suggest::Neighbourhood neighbourhood(run.documents);
      const std::vector<suggest::Sample> samples = choose_samples(run);
      for (EvalResult& result : results_) {
        const std::size_t first = result.trials.size();
        result.trials.resize(first + samples.size());
        parallel_for(samples.size(), [&](std::size_t index) {
          result.trials[first + index] =
              run_trial(model_.networks(), workspace, neighbourhood, samples[index], result.options);
          result.trials[first + index].project = name;
        });
      }
    }
  }

  void report() const {
    if (results_[0].trials.empty())
      throw Error("{}: has no logging statement to make a sample of", arguments_.projects[0]);
    if (!arguments_.unlike.empty())
      note(fmt::format("left out {} near-duplicates of training samples", left_out_));
    if (!arguments_.trials.empty()) write_file(arguments_.trials, trials_json(results_));
    print(arguments_.format == "json" ? scores_json(results_) : scores_table(results_));
  }

 private:
  std::vector<suggest::Sample> choose_samples(const suggest::Workspace::Run& run) {
    const auto was_trained_on = [&](uint64_t identity) {
      return std::ranges::binary_search(trained_on_, static_cast<uint32_t>(identity));
    };
    std::vector<suggest::Sample> samples;
    for (const suggest::Document* document : run.documents) {
      for (const suggest::Sample& sample : samples_of(*document)) {
        if (std::ranges::any_of(sample.identities, was_trained_on)) {
          ++left_out_;
        } else if (offered_++ % arguments_.every == 0) {
          samples.push_back(sample);
        }
      }
    }
    return samples;
  }

  const EvalArguments& arguments_;
  const LoadedModel model_;
  const java::Language language_{logging::ApiTable()};
  std::vector<uint32_t> trained_on_;
  std::vector<EvalResult> results_;
  std::size_t left_out_ = 0;
  std::size_t offered_ = 0;
};

}  // namespace

void add_eval_command(Commands& commands) {
  auto arguments = std::make_shared<EvalArguments>();
  Command command = commands.add(
      "eval", "Score suggestions by FastLog's metrics: take out each statement, and ask for it back",
      "logwright eval path/to/project --context project");
  add_model_options(command, arguments->model);
  command.arguments("PROJECT", arguments->projects, "Folders of source, one for each project")
      .choice("--context", {"all", "method", "file", "project"}, arguments->context, "What the model may see")
      .option("--top", "N", arguments->top, "Suggestions for each sample; 0 scores positions alone")
      .option("--every", "N", arguments->every, "Take only every Nth sample")
      .option("--unlike", "CORPUS", arguments->unlike, "Leave out near-duplicates of this corpus's samples")
      .option("--splitting", "NAME", arguments->splitting,
              "Or truncate-discard, truncate-split, average-split-M[-statement-K]")
      .flag("--here", arguments->at_true_position, "Compose at the true position, not the predicted one")
      .option("--trials", "FILE", arguments->trials,
              "Also write each sample's truth and answers, as JSON lines")
      .choice("--format", {"text", "json"}, arguments->format, "How to print the scores")
      .run([arguments] {
        Evaluator evaluator(*arguments);
        for (const std::string& folder : arguments->projects) evaluator.add_project(folder);
        evaluator.report();
        return Exit::kDone;
      });
}

}  // namespace logwright::cli
