#include "base/error.h"
#include "base/files.h"
#include "cli/command.h"
#include "cli/console.h"
#include "suggest/corpus.h"
#include "suggest/source_tree.h"

namespace logwright::cli {
namespace {

struct CorpusArguments {
  std::vector<std::string> projects;
  std::string output;
  std::string vocabulary;
  suggest::CorpusOptions options;
};

Exit run_corpus(const CorpusArguments& arguments) {
  if (arguments.output.empty()) throw Error("corpus: say where to write it, with -o FILE");
  std::optional<model::Vocabularies> given;
  if (!arguments.vocabulary.empty()) {
    given = model::Vocabularies::read({MappedFile(arguments.vocabulary).bytes(), arguments.vocabulary});
  }
  const java::Language language{logging::ApiTable()};
  suggest::Corpus corpus(arguments.options);
  for (const std::string& folder : arguments.projects) {
    corpus.add_project(suggest::Workspace(language, suggest::java_files(folder)));
  }
  if (corpus.empty()) throw Error("{}: has no logging statement to learn from", arguments.projects[0]);
  for (const auto& [name, count] : corpus.counts()) note(fmt::format("{:>8} {}", count, name));
  write_file(arguments.output, corpus.serialise(given ? *given : corpus.build_vocabularies()));
  return Exit::kDone;
}

}  // namespace

void add_corpus_command(Commands& commands) {
  auto arguments = std::make_shared<CorpusArguments>();
  commands
      .add("corpus", "Make training samples from Java sources",
           "logwright corpus projects/* -o corpus.safetensors")
      .arguments("PROJECT", arguments->projects, "Folders of source, one for each project")
      .option("-o,--output", "FILE", arguments->output, "The file to write")
      .option("--vocabulary", "FILE", arguments->vocabulary, "Use the ids of these weights or this corpus")
      .option("--most", "N", arguments->options.most_per_project,
              "Statements to take from one project at most (0: all)")
      .option("--seed", "N", arguments->options.seed, "Decides which context each sample gets")
      .flag("--exceptions", arguments->options.with_exceptions, "Add exception messages, for pre-training")
      .run([arguments] { return run_corpus(*arguments); });
}

}  // namespace logwright::cli
