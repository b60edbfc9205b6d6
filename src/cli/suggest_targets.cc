#include "cli/suggest_targets.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/eval_output.h"
#include "cli/git_changes.h"
#include "cli/progress.h"
#include "java/lines.h"
#include "suggest/advisor.h"
#include "suggest/source_tree.h"

namespace logwright::cli {
namespace {

namespace fs = std::filesystem;

// With more files than this to look at, reading the whole project once is quicker than a part for each.
constexpr std::size_t kFewFiles = 3;

struct Target {
  std::string path;
  std::string real_path;
  std::optional<uint32_t> line;
  std::unique_ptr<java::SourceFile> file;  // null for a folder
};

Target read_target(const std::string& argument) {
  Target target{argument};
  const std::size_t colon = argument.rfind(':');
  if (std::error_code error; colon != std::string::npos && !fs::exists(argument, error)) {
    target.line = parse_number<uint32_t>(std::string_view(argument).substr(colon + 1));
    if (target.line) target.path.resize(colon);
  }
  if (target.path != "-") target.real_path = suggest::real_path(target.path);
  if (!target.line && fs::is_directory(target.real_path)) return target;
  std::string text = read_file(target.path);
  if (contains(text, std::string_view("\0", 1)) && !contains(text, "class ")) {
    throw Error("{}: is not Java source in an encoding that extends ASCII, such as UTF-8", target.path);
  }
  target.file = std::make_unique<java::SourceFile>(target.real_path.empty() ? target.path : target.real_path,
                                                   std::move(text));
  const bool has_code = target.file->types().size() > 1 ||
                        std::ranges::any_of(target.file->members(), [](const java::Member& member) {
                          return member.kind != java::MemberKind::kField && !member.code.empty();
                        });
  if (!target.path.ends_with(".java") && (target.path != "-" || !has_code)) {
    throw Error("{}: is not a Java file{}", target.path, target.path == "-" ? " or method" : " or a folder");
  }
  return target;
}

// Answers the targets that lie in one project.
class ProjectRun {
 public:
  ProjectRun(const SuggestOptions& options, const model::Networks& networks, std::string root,
             const std::vector<Target>& targets, SuggestResult& result)
      : options_(options),
        root_(std::move(root)),
        targets_(targets),
        result_(result),
        configuration_(logging::Configuration::load(options.configuration, root_.empty() ? "." : root_)),
        settings_(configuration_, root_),
        language_(logging::ApiTable(configuration_)),
        advisor_(networks, settings_, options.model.beam),
        context_(*std::ranges::find(suggest::kContexts, options.context, context_name)) {
    settings_.least_confidence = options.least_confidence.value_or(settings_.least_confidence);
    if (options.since) changes_.emplace(root_, *options.since);
  }

  void run() {
    for (const Target& target : targets_) {
      if (target.line || target.real_path.empty()) {
        answer_alone(target.path, *target.file, target.line);
      } else {
        choose_files(target);
      }
    }
    std::erase_if(chosen_,
                  [&](const auto& entry) { return changes_ && !changes_->has_changed(entry.first); });
    if (chosen_.size() > kFewFiles) {
      scan();
      return;
    }
    for (const auto& [real_path, path] : chosen_) {
      const java::SourceFile file(real_path, read_file(real_path));
      if (!suggest::is_test_or_generated(file)) answer_alone(path, file, std::nullopt);
    }
  }

 private:
  void choose_files(const Target& target) {
    if (target.file == nullptr) {
      const std::vector<std::string> files = suggest::java_files(target.real_path, root_);
      if (files.empty())
        throw Error("{}: has no Java files, apart from tests and what .gitignore names", target.path);
      for (const std::string& file : files) {
        chosen_.try_emplace(
            file,
            (fs::path(target.path) / fs::path(file).lexically_relative(target.real_path)).lexically_normal());
      }
    } else if (suggest::is_left_out(target.real_path, root_) || suggest::is_test_or_generated(*target.file)) {
      note(fmt::format(
          "{}: skipped as a test, generated or ignored by git; give FILE:LINE to ask all the same",
          target.path));
    } else {
      chosen_.try_emplace(target.real_path, target.path);
    }
  }

  std::vector<suggest::Suggestion> confident(const suggest::Surroundings& surroundings) const {
    const java::SourceFile& file = surroundings.document.file();
    const std::vector<LineRange> changed = changes_ ? changes_->lines(file.path()) : std::vector<LineRange>{};
    const java::Lines lines(changes_ ? file.text() : "");
    return advisor_.confident(surroundings, [&](const java::Member& member) {
      return !changes_ || std::ranges::any_of(changed, [&](LineRange range) {
        return range.first <= lines.line_of(file.tokens().begin(member.tokens.last - 1)) &&
               range.last >= lines.line_of(file.tokens().begin(member.tokens.first));
      });
    });
  }

  void answer_alone(const std::string& path, const java::SourceFile& file, std::optional<uint32_t> line) {
    const bool reads_project = !root_.empty() && context_ == suggest::Context::kProject;
    const suggest::Workspace workspace(language_, reads_project
                                                      ? suggest::java_files_around(file.path(), root_)
                                                      : std::vector<std::string>{});
    const suggest::Neighbourhood neighbourhood = workspace.around(file.path());
    const suggest::Document document(language_, file);
    const suggest::Surroundings surroundings = {workspace, neighbourhood, document, context_};
    const bool is_bare_method = root_.empty() && file.types().size() == 1 && file.members().size() == 1;
    if (!line && is_bare_method)
      line = java::Lines(file.text()).line_of(file.tokens().begin(file.members()[0].tokens.first));
    if (!line) {
      keep(path, file, confident(surroundings));
      return;
    }
    try {
      keep(path, file, advisor_.at_line(surroundings, *line, options_.here, options_.top));
    } catch (const Error& error) {
      throw Error("{}:{}: {}", path, *line, error.what());
    }
  }

  void scan() {
    const std::vector<std::string> all = suggest::java_files(root_, root_);
    std::set<std::string> paths(all.begin(), all.end());
    for (const auto& [real_path, path] : chosen_) paths.insert(real_path);
    const suggest::Workspace workspace(language_, {paths.begin(), paths.end()});
    Progress progress("files", chosen_.size());
    for (const suggest::Workspace::Run& run : workspace.runs()) {
      std::vector<const suggest::Document*> documents = run.documents;
      std::erase_if(documents, [&](const suggest::Document* document) {
        return !chosen_.contains(document->file().path());
      });
      if (documents.empty()) continue;
      const suggest::Neighbourhood neighbourhood(run.documents);
      std::vector<std::vector<suggest::Suggestion>> found(documents.size());
      parallel_for(documents.size(), [&](std::size_t index) {
        if (!suggest::is_test_or_generated(documents[index]->file()))
          found[index] = confident({workspace, neighbourhood, *documents[index], context_});
        progress.advance();
      });
      for (std::size_t index = 0; index < documents.size(); ++index) {
        const java::SourceFile& file = documents[index]->file();
        keep(chosen_.extract(file.path()).mapped(), file, std::move(found[index]));
      }
    }
    // What is left could not be read, and reading it again says why.
    for (const auto& [real_path, path] : chosen_) java::SourceFile(path, read_file(path));
  }

  void keep(const std::string& path, const java::SourceFile& file,
            std::vector<suggest::Suggestion> suggestions) {
    ++result_.files_read;
    if (suggestions.empty()) return;
    const std::string real_path = root_.empty() ? "" : file.path();
    auto entry = std::ranges::find(result_.files, real_path, &FileSuggestions::real_path);
    if (entry == result_.files.end())
      entry = result_.files.insert(entry, {path, real_path, root_, std::string(file.text())});
    std::ranges::move(suggestions, std::back_inserter(entry->suggestions));
  }

  const SuggestOptions& options_;
  const std::string root_;  // empty for standard input
  const std::vector<Target>& targets_;
  SuggestResult& result_;
  const logging::Configuration configuration_;
  suggest::Settings settings_;
  const java::Language language_;
  const suggest::Advisor advisor_;
  const suggest::Context context_;
  std::optional<GitChanges> changes_;
  std::map<std::string, std::string> chosen_;  // the files to look through: each one's path as given
};

}  // namespace

SuggestResult suggest_for_targets(const SuggestOptions& options) {
  std::map<std::string, std::vector<Target>> projects;
  for (const std::string& argument : options.targets) {
    Target target = read_target(argument);
    if (options.here && !target.line) throw Error("{}: --here needs a line, as in File.java:120", argument);
    if (options.since && (target.line || target.real_path.empty()))
      throw Error("{}: --since is for whole files and folders", argument);
    const std::string package = target.file != nullptr ? target.file->package() : "";
    const std::string root = target.real_path.empty() ? "" : suggest::project_root(target.real_path, package);
    projects[root].push_back(std::move(target));
  }
  const LoadedModel model(options.model);
  SuggestResult result;
  for (const auto& [root, targets] : projects)
    ProjectRun(options, model.networks(), root, targets, result).run();
  return result;
}

}  // namespace logwright::cli
