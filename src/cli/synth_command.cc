#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <filesystem>

#include "base/error.h"
#include "base/files.h"
#include "cli/code_input.h"
#include "cli/console.h"
#include "cli/label_input.h"
#include "labels/evidence.h"
#include "labels/update.h"
#include "synth/generate.h"
#include "synth/output/dataset.h"

namespace logwright::cli {
namespace {

struct SynthArguments {
  CodeOptions code;
  synth::Options options;
  std::string labels;
  std::string manifest;
  std::string output;
  bool force = false;
};

std::atomic<bool> synth_interrupted = false;

// Lets an interrupted run tidy up, and makes a file size limit an error like a full disk.
void catch_interruptions() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto handler = [](int) { synth_interrupted = true; };
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

// Takes the options and labels of the dataset that is to be made again.
synth::Manifest adopt_manifest(SynthArguments& arguments) {
  if (arguments.options != synth::Options() || !arguments.labels.empty()) {
    throw Error("--manifest: it holds all the options, so give only the code and -o with it");
  }
  synth::Manifest recorded = synth::parse_manifest(arguments.manifest, read_file(arguments.manifest));
  arguments.options = recorded.options;
  arguments.labels = std::filesystem::path(arguments.manifest).replace_filename(synth::kLabelsName);
  return recorded;
}

void check_inputs(const synth::Manifest& recorded, const synth::Manifest& now, const std::string& name) {
  const auto require = [&](const synth::Manifest& one, const synth::Manifest& other,
                           std::string_view problem) {
    for (const synth::Fingerprint& input : one.inputs) {
      if (std::ranges::count(other.inputs, input.hash, &synth::Fingerprint::hash) > 0) continue;
      throw Error("{}: {} ({} bytes) {}", name, input.name, input.bytes, problem);
    }
  };
  require(recorded, now, "made the dataset, and is not among the code and libraries given");
  require(now, recorded, "had no part in the dataset; leave it out");
}

void report_sameness(const synth::Manifest& recorded, const synth::Manifest& now) {
  if (recorded.files == now.files) return note("every file is the same as the manifest records");
  warn(fmt::format(
      "the files differ from those in the manifest; it was made by Logwright {}, and needs the same "
      "labels.toml, logwright.toml and --lib",
      recorded.version));
}

void report_tally(const synth::Plan& plan, const synth::Tally& tally) {
  const synth::Settings& settings = plan.settings();
  const auto percent = [](uint64_t part, uint64_t whole) {
    return 100.0 * static_cast<double>(part) / static_cast<double>(whole);
  };
  if (tally.sessions == 0) {
    return warn(fmt::format("shard {}/{} is empty, as shards are cut at every {} sequences", settings.shard,
                            settings.shards, synth::kBlockSessions));
  }
  const std::string& session = plan.catalogue().session_name();
  const std::size_t statements = plan.map().statements().size();
  note(fmt::format("{} {}, {} anomalous ({:.1f}%), {} messages; {} of {} statements appear ({:.1f}%)",
                   tally.sessions, session.empty() ? "sequences" : session + " sessions", tally.anomalies,
                   percent(tally.anomalies, tally.sessions), tally.messages, tally.statements_seen(),
                   statements, percent(tally.statements_seen(), statements)));
}

synth::Tally write_dataset(const synth::Plan& plan, const synth::Options& options,
                           synth::DatasetWriter& dataset) {
  catch_interruptions();
  return synth::generate(plan, synth::Streams().set().set(synth::kJson, options.format == "json"),
                         options.compression(), [&](synth::Stream stream, std::string_view bytes) {
                           if (synth_interrupted) throw Error("interrupted; no dataset was written");
                           dataset.append(stream, bytes);
                         });
}

synth::Tally write_stream(const synth::Plan& plan, const synth::Options& options) {
  return synth::generate(plan, synth::Streams().set(options.format == "json" ? synth::kJson : synth::kLog),
                         options.compression(), [](synth::Stream, std::string_view bytes) { print(bytes); });
}

Exit run_synth(SynthArguments& arguments) {
  const auto recorded = arguments.manifest.empty() ? std::nullopt : std::optional(adopt_manifest(arguments));
  synth::Options& options = arguments.options;
  if (options.start == "now") options.start = synth::present_time();
  if (options.rate && options.format == "json")
    throw Error("--rate: it streams a log; for JSON, use --layout ecs");
  if (options.compress != "none" && arguments.output.empty() && output_is_terminal()) {
    throw Error("--compress: give -o, or send standard output to a file");
  }
  synth::Settings settings = synth::settle(options);
  std::optional<synth::DatasetWriter> dataset;
  std::error_code absent;
  const bool labels_in_place = std::filesystem::equivalent(
      arguments.labels, std::filesystem::path(arguments.output) / synth::kLabelsName, absent);
  if (!arguments.output.empty()) {
    dataset.emplace(arguments.output, arguments.force, options.compression());
    if (!labels_in_place) synth::protect_labels(arguments.output);
  }
  const labels::LabelFile file =
      arguments.labels.empty() ? labels::blank_label_file({}) : load_label_file(arguments.labels);

  const LoadedCode& code = load_code(arguments.code);
  synth::Manifest manifest{
      .version = LOGWRIGHT_VERSION, .options = options, .labels_are_a_copy = !labels_in_place};
  if (dataset || recorded) manifest.inputs = synth::fingerprint_inputs(code.program);
  if (recorded) check_inputs(*recorded, manifest, arguments.manifest);
  const logmap::FlowMap map(code.program, code.statements);
  const auto evidence = labels::label_from_evidence(map);
  const labels::Binding binding = labels::bind_labels(file, code.statements);
  if (!binding.gone.empty()) {
    warn(fmt::format(
        "{} labels name statements that this code lacks, and `logwright label --check` lists them; "
        "the first is {}",
        binding.gone.size(), binding.gone.front()));
  }
  const labels::Labels labels = labels::apply_labels(file, binding, evidence);
  const synth::Plan plan(map, labels, settings);
  std::ranges::for_each(plan.warnings(), warn);

  // A live stream's clock starts with its first line, after the analysis.
  if (options.rate && options.start.empty()) {
    settings.start_ms = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  }
  const synth::Tally tally = dataset ? write_dataset(plan, options, *dataset) : write_stream(plan, options);
  if (dataset)
    dataset->finish(plan, tally, labels::update_labels(file, binding, code.statements, evidence).text,
                    manifest);
  report_tally(plan, tally);
  if (dataset && recorded) report_sameness(*recorded, manifest);
  return Exit::kDone;
}

}  // namespace

void add_synth_command(Commands& commands) {
  auto arguments = std::make_shared<SynthArguments>();
  synth::Options& options = arguments->options;
  add_code_options(commands.add("synth", "Write a synthetic log, or a labelled dataset",
                                "logwright synth zookeeper.jar -o out --sequences 100000"),
                   arguments->code)
      .option("-o,--output", "DIR", arguments->output,
              "Write a dataset here (default: the log, to standard output)")
      .flag("--force", arguments->force, "Replace a dataset that is in DIR")
      .option("--sequences", "N", options.sequences,
              "Exactly this many sequences or sessions (default: 1000)")
      .option("--messages", "N", options.messages, "Exactly this many messages")
      .option("--anomaly-rate", "R", options.anomaly_rate,
              "Exactly this share of anomalies (default: 0.03), or 'natural'")
      .option("--labels", "FILE", arguments->labels, "A label file (default: labels from evidence)")
      .option("--inject", "[KINDS]", options.inject,
              "Add anomalies that log no error: cut, storm, stall or all")
      .option("--inject-share", "R", options.inject_share, "The share of anomalies that are injected")
      .option("--component", "PACKAGE", options.components, "Start sequences only in this package or class")
      .option("--entry", "Class.method", options.entries, "Start sequences only at this method")
      .option("--level", "[PACKAGE=]LEVEL", options.levels, "The lowest level written (default: all)")
      .option("--min-length", "N", options.min_length, "The fewest messages in a sequence")
      .option("--max-length", "N", options.max_length, "The most messages in a sequence")
      .option("--session", "[NAME]", options.session,
              "Join the sequences that concern one id, such as 'block', or 'auto'")
      .choice("--values", {"real", "wildcard"}, options.values, "Made-up values, or <*>")
      .option("--layout", "PATTERN", options.layout,
              "A Log4j or Logback pattern, or hadoop, kafka, spark, zookeeper, spring-boot, ecs")
      .choice("--format", {"text", "json"}, options.format, "A log, or one sequence a line")
      .flag("--tag", options.tag, "End each message in its sequence's blk_ id, for readers made for HDFS")
      .option("--test-share", "R", options.test_share, "The share of sequences in the test split")
      .choice("--compress", {"none", "gzip", "zstd"}, options.compress,
              "For the log and the structured table")
      .option("--start", "TIME", options.start,
              "The log's first moment in UTC, or 'now' (default: 2024-01-15T08:00:00)")
      .option("--rate", "LINES", options.rate, "Stream this many records a second; with no size, without end")
      .option("--seed", "N", options.seed, "The same seed gives the same bytes")
      .option("--shard", "I/N", options.shard, "Write only slice I, from 1, of N")
      .option("--manifest", "FILE", arguments->manifest, "Make the dataset of this manifest again")
      .bare("--inject", "all")
      .bare("--session", "auto")
      .excludes("--sequences", "--messages")
      .excludes("--rate", "--output")
      .excludes("--rate", "--compress")
      .run([arguments] { return run_synth(*arguments); });
}

}  // namespace logwright::cli
