#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"
#include "cli/code_input.h"
#include "cli/console.h"
#include "cli/statement_output.h"

namespace logwright::cli {
namespace {

using logmap::Statement;

struct StatementsOptions {
  CodeOptions input;
  std::string format = "table";
  std::string level;
  std::vector<std::string> packages;
  std::string text;
  bool incomplete = false;
  std::vector<std::string> old;
  bool check = false;
  bool calls = false;
};

class StatementFilter {
 public:
  explicit StatementFilter(const StatementsOptions& options) : options_(options) {
    if (options.level.empty() || options.level == "all") return;
    least_ = logging::parse_level(options.level);
    if (!least_) throw Error("--level: '{}' is not trace, debug, info, warn, error or fatal", options.level);
  }

  bool accepts(const Statement& statement) const {
    const auto holds_it = [&](std::string_view package) {
      std::string_view rest = statement.class_name;
      return consume_prefix(rest, package) &&
             (rest.empty() || rest[0] == '.' || rest[0] == '$' || package.ends_with('.'));
    };
    const auto is_wanted = [&](const logmap::Message& message) {
      return (!least_ || !statement.level_known || message.level >= *least_) && mentions_text(message.text);
    };
    return (options_.packages.empty() || std::ranges::any_of(options_.packages, holds_it)) &&
           !(options_.incomplete && statement.complete()) &&
           std::ranges::any_of(statement.messages, is_wanted);
  }

 private:
  // Part of the template in either case, or a whole message that the template fits.
  bool mentions_text(const logging::Template& text) const {
    const auto lower = [](char letter) { return is_upper(letter) ? letter - 'A' + 'a' : letter; };
    if (options_.text.empty() || (text.has_words() && text.fits(options_.text))) return true;
    const std::string spelling = text.str();
    return !std::ranges::search(spelling, options_.text, {}, lower, lower).empty();
  }

  const StatementsOptions& options_;
  std::optional<logging::Level> least_;
};

void list_statements(const logmap::Statements& all, const StatementFilter& filter, ListFormat format) {
  std::vector<const Statement*> shown;
  for (const Statement& statement : all.all()) {
    if (filter.accepts(statement)) shown.push_back(&statement);
  }
  print(format_statements(shown, format));
  const auto incomplete = std::ranges::count_if(shown, [](const Statement* one) { return !one->complete(); });
  note(fmt::format("{}{} statement{}, {} incomplete",
                   shown.size() == all.size() ? "" : fmt::format("{} of ", shown.size()), all.size(),
                   all.size() == 1 ? "" : "s", incomplete));
}

bool list_changes(const logmap::Statements& old, const logmap::Statements& current,
                  const StatementFilter& filter, ListFormat format) {
  std::vector<logmap::StatementChange> changes = diff_statements(old.all(), current.all());
  std::erase_if(changes, [&](const logmap::StatementChange& change) {
    return !filter.accepts(change.latest()) && (change.before == nullptr || !filter.accepts(*change.before));
  });
  print(format_changes(changes, format));
  std::array<std::size_t, 5> counts{};
  for (const logmap::StatementChange& change : changes) ++counts[static_cast<int>(change.kind)];
  note(fmt::format("{} added, {} removed, {} reworded, {} relevelled, {} moved to another logger", counts[0],
                   counts[1], counts[2], counts[3], counts[4]));
  return !changes.empty();
}

Exit run_statements(const StatementsOptions& options) {
  const StatementFilter filter(options);
  const ListFormat format = options.format == "json"  ? ListFormat::kJson
                            : options.format == "csv" ? ListFormat::kCsv
                                                      : ListFormat::kTable;
  const bool compares = !options.old.empty();
  if (options.check && !compares) throw Error("--check needs --diff OLD");
  const LoadedCode& code = load_code(options.input, compares);
  if (compares) {
    const CodeOptions earlier{options.old, options.input.libraries, options.input.configuration};
    const bool changed = list_changes(load_code(earlier, code.statements.size() > 0).statements,
                                      code.statements, filter, format);
    return changed && options.check ? Exit::kFindings : Exit::kDone;
  }
  options.calls ? print(format_log_calls(code.program, code.statements))
                : list_statements(code.statements, filter, format);
  return Exit::kDone;
}

}  // namespace

void add_statements_command(Commands& commands) {
  auto options = std::make_shared<StatementsOptions>();
  add_code_options(commands.add("statements", "List the logging statements of compiled code",
                                "logwright statements app.jar --level warn"),
                   options->input)
      .choice("--format", {"table", "csv", "json"}, options->format, "How to print them")
      .option("--level", "LEVEL", options->level, "Only this level and above")
      .option("--package", "NAME", options->packages, "Only this package or class, and what is below it")
      .option("--text", "TEXT", options->text,
              "Only templates that contain this text, or fit it as a message")
      .flag("--incomplete", options->incomplete, "Only statements whose template is incomplete")
      .option("--diff", "OLD", options->old, "List what changed since this earlier release")
      .flag("--check", options->check, "With --diff, exit with 1 if anything changed")
      .flag("--calls", options->calls, "List the call instructions behind the statements, as JSON")
      .excludes("--calls", "--diff")
      .run([options] { return run_statements(*options); });
}

}  // namespace logwright::cli
