#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/code_input.h"
#include "cli/console.h"
#include "cli/paths_output.h"
#include "logmap/paths/may_follow.h"

namespace logwright::cli {
namespace {

struct PathsOptions {
  CodeOptions input;
  std::string entry;
  std::string to;
  std::vector<std::string> after;
  std::string graph;
  std::string level;
  std::string format = "text";
  uint64_t limit = 20;
  bool count = false;
  bool dead = false;
};

// Up to this many, a count leaves out the paths whose conditions contradict each other.
constexpr std::size_t kCheckedPaths = 2000;

// By id, or as File.java:LINE.
logmap::StatementId find_statement(const logmap::Statements& statements, std::string_view name) {
  if (const logmap::StatementId id = statements.find(name)) return id;
  const std::optional<uint32_t> line =
      contains(name, ":") ? parse_number<uint32_t>(after_last(name, ":")) : std::nullopt;
  const std::string_view file = after_last(name.substr(0, name.rfind(':')), "/");
  std::vector<std::string_view> ids;
  for (const logmap::Statement& statement : statements.all()) {
    if (statement.line == line && statement.file == file) ids.push_back(statement.id);
  }
  if (ids.empty())
    throw Error("no statement is '{}': give an id or File.java:LINE, as `logwright statements` lists them",
                name);
  if (ids.size() > 1)
    throw Error("{} statements are at {}: give one of the ids {}", ids.size(), name, fmt::join(ids, ", "));
  return statements.find(ids.front());
}

void show_entries(const logmap::Guidance& guidance, const PathsOutput& output) {
  print(output.entries(guidance.starts()));
  const logmap::FlowMap& map = guidance.map();
  std::size_t kept = 0;
  for (const jvm::MethodId method : map.program().methods()) kept += map.is_kept(method) ? 1 : 0;
  const std::size_t all = map.program().methods().size();
  note(fmt::format("{} entries; {} of {} methods ({:.1f}%) can reach a statement; {} flow graph nodes",
                   guidance.starts().size(), kept, all,
                   100.0 * static_cast<double>(kept) / static_cast<double>(all), map.graphs().node_count()));
}

void show_paths(const logmap::Guidance& guidance, const PathsOptions& options, const PathsOutput& output,
                jvm::MethodId method) {
  const logmap::GraphId graph = guidance.map().graphs().of(method);
  if (options.count) {
    const logmap::LogPaths counted = list_paths(guidance.distances(), graph, 0);
    return print(output.count(method, counted.bound.value_or(kCheckedPaths + 1) > kCheckedPaths
                                          ? counted
                                          : list_paths(guidance.distances(), graph, kCheckedPaths)));
  }
  const logmap::LogPaths found = list_paths(guidance.distances(), graph, options.limit);
  print(output.paths(method, found));
  if (!found.is_complete)
    note(fmt::format("{} shown of {}; --limit N shows more", found.paths.size(),
                     PathsOutput::count_text(found)));
}

void show_ways(const logmap::Guidance& guidance, const PathsOptions& options, const PathsOutput& output) {
  const logmap::StatementId statement = find_statement(guidance.map().statements(), options.to);
  const logmap::Witness witness = find_witness(guidance, statement);
  if (!witness.found()) return print(output.dead(statement, witness.reach));
  print(output.ways(statement, find_ways(guidance, witness, options.limit)));
  if (witness.request.latitude != logmap::Latitude::kNone)
    note(fmt::format("no way was found unless {}", describe(witness.request.latitude)));
}

void show_followers(const logmap::Guidance& guidance, const PathsOptions& options,
                    const PathsOutput& output) {
  std::vector<logmap::StatementId> asked;
  asked.reserve(options.after.size());
  for (const std::string& name : options.after)
    asked.push_back(find_statement(guidance.map().statements(), name));
  const logmap::MayFollow relation(guidance);
  parallel_for(asked.size(), [&](std::size_t index) { relation.followers(asked[index]); });
  for (const logmap::StatementId id : asked) print(output.followers(id, relation.followers(id)));
}

void show_dead(const logmap::Guidance& guidance, const PathsOutput& output) {
  const IdVector<logmap::StatementId, logmap::Witness> witnesses = find_witnesses(guidance);
  std::size_t reached = 0;
  std::size_t assumed = 0;
  for (const logmap::StatementId id : witnesses.ids()) {
    const logmap::Witness& witness = witnesses[id];
    if (!witness.found()) print(output.dead(id, witness.reach));
    reached += witness.found() ? 1 : 0;
    assumed += witness.found() && witness.request.latitude != logmap::Latitude::kNone ? 1 : 0;
  }
  note(fmt::format("a walk reaches {} of {} statements, {} of them only with an assumption", reached,
                   witnesses.size(), assumed));
}

void show_graph(const logmap::Guidance& guidance, const PathsOptions& options, const PathsOutput& output,
                std::vector<jvm::MethodId> methods) {
  const auto show = [&](const logmap::Drawing& drawing) {
    print(options.format == "dot" ? dot_graph(drawing) : output.graph(drawing));
  };
  if (options.graph != "calls" && !methods.empty()) {
    for (const jvm::MethodId method : methods) show(draw_flow_graph(guidance, method));
    return;
  }
  if (methods.empty())
    std::ranges::transform(guidance.starts(), std::back_inserter(methods), &logmap::Start::method);
  show(draw_call_graph(guidance.map(), methods));
}

Exit run_paths(const PathsOptions& options) {
  const bool is_query = !options.to.empty() || !options.after.empty() || options.dead;
  if (options.entry.empty() && (options.count || options.graph == "flow")) {
    throw Error("{} needs --entry Class.method", options.count ? "--count" : "--graph flow");
  }
  if (!options.level.empty() && !is_query) throw Error("--level is only for --to, --after and --dead");
  if (options.format == "dot" && (is_query || options.count)) throw Error("--format dot is only for graphs");
  const std::optional<logging::Level> level = logging::parse_level(options.level);
  if (!level && !options.level.empty())
    throw Error("--level: '{}' is none of trace, debug, info, warn, error and fatal", options.level);
  const LoadedCode& code = load_code(options.input);
  // Like the code, these last until the process ends.
  static const auto& map = *new logmap::FlowMap(code.program, code.statements);
  const std::vector<jvm::MethodId> methods =
      options.entry.empty() ? std::vector<jvm::MethodId>() : map.find_methods(options.entry);
  logmap::Scenario scenario;
  if (level) scenario.threshold = [&](std::string_view) { return *level; };
  if (!methods.empty())
    scenario.may_start = [&](jvm::MethodId method) { return std::ranges::count(methods, method) > 0; };
  static const auto& guidance = *new logmap::Guidance(map, scenario);

  const PathsOutput output(map, options.format == "json");
  if (!options.to.empty()) {
    show_ways(guidance, options, output);
  } else if (!options.after.empty()) {
    show_followers(guidance, options, output);
  } else if (options.dead) {
    show_dead(guidance, output);
  } else if (!options.graph.empty() || options.format == "dot") {
    show_graph(guidance, options, output, methods);
  } else if (methods.empty()) {
    show_entries(guidance, output);
  } else {
    for (const jvm::MethodId method : methods) {
      if (method != methods.front() && options.format == "text" && !options.count) print("\n");
      show_paths(guidance, options, output, method);
    }
  }
  return Exit::kDone;
}

}  // namespace

void add_paths_command(Commands& commands) {
  auto options = std::make_shared<PathsOptions>();
  Command command = add_code_options(commands.add("paths", "Show the orders in which compiled code can log",
                                                  "logwright paths app.jar --entry OrderService.place"),
                                     options->input);
  command
      .option("--entry", "Class.method", options->entry,
              "List this method's paths; without it, the entries are listed")
      .flag("--count", options->count, "Count the method's paths without listing them")
      .option("--to", "STATEMENT", options->to, "Show the ways to this statement: an id or File.java:LINE")
      .option("--after", "STATEMENT", options->after, "List the statements that can come next after this one")
      .flag("--dead", options->dead, "List the statements that no walk reaches, with the reasons")
      .choice("--graph", {"flow", "calls"}, options->graph,
              "Show the method's flow graph, or the pruned call graph")
      .option("--level", "LEVEL", options->level, "The lowest level in force, for --to, --after and --dead")
      .option("--limit", "N", options->limit, "The most paths or ways to show")
      .choice("--format", {"text", "json", "dot"}, options->format, "How to print them")
      .excludes("--after", "--entry");
  const std::vector<std::string> modes{"--count", "--to", "--after", "--dead", "--graph"};
  for (std::size_t first = 0; first < modes.size(); ++first) {
    for (std::size_t second = first + 1; second < modes.size(); ++second)
      command.excludes(modes[first], modes[second]);
  }
  command.run([options] { return run_paths(*options); });
}

}  // namespace logwright::cli
