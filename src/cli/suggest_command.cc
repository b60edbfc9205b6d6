#include <algorithm>

#include "base/error.h"
#include "cli/console.h"
#include "cli/suggest_output.h"
#include "suggest/settings.h"

namespace logwright::cli {
namespace {

constexpr uint64_t kMostSuggestions = 50;

struct SuggestArguments {
  SuggestOptions options;
  std::string format = "text";
  bool diff = false;
  bool apply = false;
  bool check = false;
};

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Exit run_suggest(const SuggestArguments& arguments) {
  const SuggestOptions& options = arguments.options;
  if (options.top == 0 || options.top > kMostSuggestions)
    throw Error("--top: give 1 to {}", kMostSuggestions);
  if (options.least_confidence.value_or(0) < 0 || options.least_confidence.value_or(0) > 1)
    throw Error("--min-confidence: give 0 to 1");
  const auto is_input = [](const std::string& target) { return target == "-" || target.starts_with("-:"); };
  if (arguments.apply && std::ranges::any_of(options.targets, is_input))
    throw Error("--apply needs a file; with standard input, use --diff");

  const SuggestResult result = suggest_for_targets(options);
  const std::size_t applied = arguments.apply ? apply_suggestions(result.files) : 0;
  print(arguments.diff                ? suggestions_diff(result.files)
        : arguments.format == "json"  ? suggestions_json(result.files)
        : arguments.format == "sarif" ? suggestions_sarif(result.files)
                                      : suggestions_text(result.files, use_colour()));
  std::size_t count = 0;
  for (const FileSuggestions& file : result.files) count += file.suggestions.size();
  if (arguments.apply) {
    note(fmt::format("added {} to {}", counted(applied, "statement"), counted(result.files.size(), "file")));
  } else if (count == 0) {
    note(fmt::format("no confident suggestion in {}; FILE:LINE gets one for any method",
                     counted(result.files_read, "file")));
  } else if (result.files_read > 1) {
    note(fmt::format("{} in {} of {}", counted(count, "suggestion"), result.files.size(),
                     counted(result.files_read, "file")));
  }
  return arguments.check && count > 0 ? Exit::kFindings : Exit::kDone;
}

}  // namespace

void add_suggest_command(Commands& commands) {
  auto arguments = std::make_shared<SuggestArguments>();
  SuggestOptions& options = arguments->options;
  Command command = commands.add("suggest", "Suggest logging statements for Java source",
                                 "logwright suggest src/main/java/shop/Orders.java:120 --top 10 --diff");
  add_model_options(command, options.model);
  command
      .arguments("TARGET", options.targets,
                 "A file or folder (confident suggestions only), FILE:LINE, or - for standard input")
      .option("--top", "N", options.top, "Alternatives for the method around a LINE")
      .flag("--here", options.here, "Suggest for the place just after the LINE's code")
      .flag("--diff", arguments->diff, "Print a patch")
      .flag("--apply", arguments->apply, "Write the best suggestions into the files")
      .option("--since", "REV", options.since, "Look only at methods changed since a git revision")
      .flag("--check", arguments->check, "Exit with status 1 if there are suggestions")
      .option("--min-confidence", "P", options.least_confidence,
              fmt::format("How sure a suggestion for a file or folder must be (default: {})",
                          suggest::Settings().least_confidence))
      .choice("--context", {"method", "file", "project"}, options.context, "What the model may see")
      .option("--config", "FILE", options.configuration, "In place of the project's logwright.toml")
      .choice("--format", {"text", "json", "sarif"}, arguments->format, "How to print them")
      .excludes("--diff", "--format")
      .run([arguments] { return run_suggest(*arguments); });
}

}  // namespace logwright::cli
