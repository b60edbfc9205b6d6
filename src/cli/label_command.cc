#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/json_writer.h"
#include "cli/code_input.h"
#include "cli/console.h"
#include "cli/label_input.h"
#include "labels/agreement.h"
#include "labels/evidence.h"
#include "labels/update.h"

namespace logwright::cli {
namespace {

struct LabelOptions {
  CodeOptions code;
  std::string output;
  bool check = false;
  bool compare = false;
  std::string format = "text";
};

Exit write_labels(const LabelOptions& options) {
  std::error_code absent;
  const bool exists = std::filesystem::file_size(options.output, absent) > 0 && !absent;
  if (options.check && options.output.empty()) throw Error("--check: name the label file with -o");
  if (options.format != "text") throw Error("--format: it goes with --compare; a label file is TOML");
  const labels::LabelFile file =
      exists || options.check ? load_label_file(options.output) : labels::blank_label_file(options.output);
  const LoadedCode& code = load_code(options.code);
  const logmap::FlowMap map(code.program, code.statements);
  const auto evidence = labels::label_from_evidence(map);
  const labels::Binding binding = labels::bind_labels(file, code.statements);
  const labels::Update update = labels::update_labels(file, binding, code.statements, evidence);

  if (options.output.empty()) {
    print(update.text);
  } else if (!options.check && update.text != file.text) {
    write_file(options.output, update.text);
  }
  std::ranges::for_each(binding.moved, note);
  std::ranges::for_each(binding.gone, warn);
  const labels::Labels labels = labels::apply_labels(file, binding, evidence);
  std::size_t alerting = 0;
  for (const logmap::StatementId id : code.statements.ids()) alerting += labels[id].anomalous ? 1 : 0;
  note(fmt::format("{} statements, {} alerting{}", code.statements.size(), alerting,
                   exists ? fmt::format("; {} new, {} moved or reworded, {} gone but kept in the file",
                                        update.added, binding.moved.size(), binding.gone.size())
                          : ""));
  return options.check && (update.text != file.text || !binding.gone.empty()) ? Exit::kFindings : Exit::kDone;
}

std::string verdict_text(const labels::Label& label) {
  return !label.anomalous     ? "normal"
         : label.type.empty() ? "anomalous"
                              : fmt::format("anomalous ({})", label.type);
}

void write_agreement_text(std::string_view what, const labels::Agreement& agreement,
                          const LabelOptions& options, std::string& out) {
  out += fmt::format("{}: kappa {}; {} of {} agree", what,
                     agreement.kappa ? fmt::format("{:.3f}", *agreement.kappa) : "undefined",
                     agreement.agreed, agreement.compared);
  out += agreement.unshared > 0 ? fmt::format("; {} more are in one file only\n", agreement.unshared) : "\n";
  for (const labels::Disagreement& each : agreement.disagreements) {
    out += "  " + terminal_text(fmt::format("{}  {}", each.subject, each.text)) + "\n";
    out +=
        "    " + terminal_text(fmt::format("{}: {}", options.code.code[0], verdict_text(each.first))) + "\n";
    out +=
        "    " + terminal_text(fmt::format("{}: {}", options.code.code[1], verdict_text(each.second))) + "\n";
  }
}

void write_agreement_json(std::string_view what, const labels::Agreement& agreement, std::string& out) {
  JsonWriter json(out);
  json.begin_object().field("labels", what).key("kappa");
  agreement.kappa ? json.value(*agreement.kappa) : json.null();
  json.field("compared", agreement.compared)
      .field("agreed", agreement.agreed)
      .field("unshared", agreement.unshared);
  json.key("disagreements").begin_array();
  for (const labels::Disagreement& each : agreement.disagreements) {
    json.begin_object().field("subject", each.subject).field("template", each.text);
    json.field("first", verdict_text(each.first)).field("second", verdict_text(each.second)).end_object();
  }
  json.end_array().end_object().end_line();
}

Exit compare_labels(const LabelOptions& options) {
  const std::vector<std::string>& paths = options.code.code;
  if (paths.size() != 2) throw Error("--compare: give two label files");
  const labels::LabelFile first = load_label_file(paths[0]);
  const labels::LabelFile second = load_label_file(paths[1]);
  std::string out;
  std::size_t compared = 0;
  bool differ = false;
  for (const auto& [what, agreement] : {std::pair("statements", labels::compare_statements(first, second)),
                                        std::pair("paths", labels::compare_paths(first, second))}) {
    compared += agreement.compared;
    differ = differ || !agreement.disagreements.empty();
    if (options.format == "json") {
      write_agreement_json(what, agreement, out);
    } else if (agreement.compared + agreement.unshared > 0) {
      write_agreement_text(what, agreement, options, out);
    }
  }
  if (compared == 0) {
    throw Error("{} and {} label nothing in common; update both for one release first", paths[0], paths[1]);
  }
  print(out);
  return options.check && differ ? Exit::kFindings : Exit::kDone;
}

}  // namespace

void add_label_command(Commands& commands) {
  auto options = std::make_shared<LabelOptions>();
  add_code_options(
      commands.add("label", "Write, update and compare label files",
                   "logwright label app.jar -o labels.toml\n  logwright label --compare a.toml b.toml"),
      options->code)
      .option("-o,--labels,--output", "FILE", options->output, "The file to write, or to update if it exists")
      .flag("--compare", options->compare,
            "Take two label files for CODE, and give kappa and the disagreements")
      .flag("--check", options->check, "Write nothing; exit 1 if the file is out of date, or the two differ")
      .choice("--format", {"text", "json"}, options->format, "Of --compare")
      .excludes("--compare", "--output")
      .run([options] { return options->compare ? compare_labels(*options) : write_labels(*options); });
}

}  // namespace logwright::cli
