#include "cli/suggest_output.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <span>

#include "base/error.h"
#include "base/escape.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "cli/console.h"
#include "java/lines.h"
#include "suggest/advisor.h"
#include "suggest/patch.h"

namespace logwright::cli {
namespace {

using suggest::Suggestion;

struct Listed {
  const FileSuggestions* file;
  const Suggestion* suggestion;
  uint32_t line;
  float order;  // the confidence of the first of its alternatives
};

std::vector<Listed> in_order(const std::vector<FileSuggestions>& files) {
  std::vector<Listed> all;
  for (const FileSuggestions& file : files) {
    const java::Lines lines(file.text);
    for (const Suggestion& suggestion : file.suggestions) {
      const float order = suggestion.rank == 1 ? suggestion.confidence : all.back().order;
      all.push_back({&file, &suggestion, lines.line_of(suggestion.offset - 1), order});
    }
  }
  std::ranges::stable_sort(all, std::greater{}, &Listed::order);
  return all;
}

std::vector<Suggestion> first_ranked(const FileSuggestions& file) {
  std::vector<Suggestion> chosen;
  std::ranges::copy_if(file.suggestions, std::back_inserter(chosen),
                       [](const Suggestion& one) { return one.rank == 1; });
  return chosen;
}

std::string shown_code(std::string_view line) {
  line = line.substr(0, line.find_last_not_of("\r\n") + 1);
  return terminal_text(absl::StrReplaceAll(std::string(line), {{"\t", "    "}}));
}

// Relative to the working folder, where patches are applied and SARIF is uploaded from; for a file outside
// it, relative to the file's project.
std::string relative_name(const FileSuggestions& file) {
  if (file.real_path.empty()) return file.path;
  const std::filesystem::path path(file.real_path);
  const std::string from_here = path.lexically_relative(std::filesystem::current_path());
  return from_here.starts_with("../") ? path.lexically_relative(file.root).string() : from_here;
}

std::string as_uri(std::string_view path) {
  std::string uri;
  for (const char c : path) {
    const bool is_plain = is_letter(c) || is_digit(c) || contains("-._~/", std::string_view(&c, 1));
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

double rounded(float confidence) { return std::round(confidence * 10000.0) / 10000; }

}  // namespace

std::string suggestions_text(const std::vector<FileSuggestions>& files, bool colour) {
  const auto paint = [&](std::string_view code, const std::string& text) {
    return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
  };
  std::string out;
  for (const auto& [file, suggestion, line, order] : in_order(files)) {
    const bool has_alternatives =
        std::ranges::any_of(file->suggestions, [](const Suggestion& one) { return one.rank > 1; });
    out += fmt::format("{}{}{} in {} {}\n", out.empty() ? "" : "\n",
                       has_alternatives ? fmt::format("{}. ", suggestion->rank) : "",
                       paint("1", fmt::format("{}:{}", terminal_text(file->path), line)),
                       terminal_text(suggestion->method),
                       paint("2", fmt::format("(confidence {:.0f}%)", 100 * suggestion->confidence)));
    const suggest::Hunk hunk =
        suggest::hunks_of(file->text, {suggestion->edits.back()}, suggestion->rank == 1 ? 2 : 1).at(0);
    std::size_t number = hunk.old_first;
    for (const suggest::Hunk::Line& shown : hunk.lines) {
      const std::string text = fmt::format("{} {}", shown.mark, shown_code(shown.text));
      out += paint("2", fmt::format("{:>6} ", shown.mark == '+' ? "" : std::to_string(number++)));
      out += (shown.mark == ' ' ? text : paint(shown.mark == '+' ? "32" : "31", text)) + "\n";
    }
    for (const java::Edit& edit :
         std::span(suggestion->edits).first(suggestion->rank == 1 ? suggestion->edits.size() - 1 : 0)) {
      const std::string added(absl::StripAsciiWhitespace(edit.text));
      if (!added.empty()) out += paint("2", "  with   " + terminal_text(added)) + "\n";
    }
  }
  return out;
}

std::string suggestions_json(const std::vector<FileSuggestions>& files) {
  std::string out;
  JsonWriter json(out);
  for (const auto& [file, suggestion, line, order] : in_order(files)) {
    json.begin_object()
        .field("path", file->path)
        .field("method", suggestion->method)
        .field("rank", suggestion->rank);
    json.field("offset", suggestion->offset)
        .field("line", line)
        .field("level", logging::level_name(suggestion->level));
    json.field("statement", suggestion->statement).key("edits").begin_array();
    for (const java::Edit& edit : suggestion->edits)
      json.begin_object().field("offset", edit.offset).field("text", edit.text).end_object();
    json.end_array().field("confidence", rounded(suggestion->confidence)).end_object().end_line();
  }
  return out;
}

std::string suggestions_sarif(const std::vector<FileSuggestions>& files) {
  std::string out;
  JsonWriter json(out);
  const auto text_object = [&](std::string_view name, std::string_view text) {
    json.key(name).begin_object().field("text", text).end_object();
  };
  json.begin_object().field("version", "2.1.0");
  json.field("$schema",
             "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
  json.key("runs").begin_array().begin_object().key("tool").begin_object().key("driver").begin_object();
  json.field("name", "Logwright")
      .field("version", LOGWRIGHT_VERSION)
      .key("rules")
      .begin_array()
      .begin_object()
      .field("id", "missing-log");
  text_object("shortDescription", "A logging statement is missing");
  json.end_object().end_array().end_object().end_object().key("results").begin_array();
  for (const Listed& listed : in_order(files)) {
    const Suggestion& suggestion = *listed.suggestion;
    const auto artifact = [&] {
      json.key("artifactLocation")
          .begin_object()
          .field("uri", as_uri(relative_name(*listed.file)))
          .end_object();
    };
    json.begin_object()
        .field("ruleId", "missing-log")
        .field("level", "note")
        .field("rank", 100 * rounded(suggestion.confidence));
    // In a SARIF message, braces start a placeholder and square brackets a link (sections 3.11.5 and 3.11.6).
    text_object("message", absl::StrReplaceAll("Log after this line: " + suggestion.statement,
                                               {{"{", "{{"}, {"}", "}}"}, {"[", "\\["}, {"]", "\\]"}}));
    json.key("locations").begin_array().begin_object().key("physicalLocation").begin_object();
    artifact();
    json.key("region")
        .begin_object()
        .field("startLine", listed.line)
        .end_object()
        .end_object()
        .end_object()
        .end_array();
    json.key("fixes").begin_array().begin_object().key("artifactChanges").begin_array().begin_object();
    artifact();
    json.key("replacements").begin_array();
    for (const java::Edit& edit : suggestion.edits) {
      json.begin_object()
          .key("deletedRegion")
          .begin_object()
          .field("byteOffset", edit.offset)
          .field("byteLength", 0)
          .end_object();
      text_object("insertedContent", edit.text);
      json.end_object();
    }
    json.end_array().end_object().end_array().end_object().end_array().end_object();
  }
  json.end_array().end_object().end_array().end_object().end_line();
  return out;
}

std::string suggestions_diff(const std::vector<FileSuggestions>& files) {
  std::string out;
  const std::vector<Listed> all = in_order(files);
  if (std::ranges::any_of(all, [](const Listed& listed) { return listed.suggestion->rank > 1; })) {
    out += "# The patch below adds the first of these.\n";
    for (const auto& [file, suggestion, line, order] : all) {
      out += fmt::format("# {:>2}. after line {}: {}\n", suggestion->rank, line,
                         terminal_text(suggestion->statement));
    }
  }
  for (const FileSuggestions& file : files)
    out += suggest::unified_diff(relative_name(file), file.text, merged_edits(first_ranked(file)));
  if (!output_is_terminal()) return out;
  std::string shown;
  for (const std::string_view line : split(std::string_view(out).substr(0, out.rfind('\n')), '\n'))
    shown += shown_code(line) + "\n";
  return shown;
}

std::size_t apply_suggestions(const std::vector<FileSuggestions>& files) {
  for (const FileSuggestions& file : files) {
    if (read_file(file.real_path) != file.text)
      throw Error("{}: changed while it was being read, so nothing was written; run again", file.path);
    if (access(file.real_path.c_str(), W_OK) != 0)
      throw Error("{}: is read-only, so nothing was written", file.path);
  }
  std::size_t count = 0;
  for (const FileSuggestions& file : files) {
    const std::vector<Suggestion> chosen = first_ranked(file);
    write_file(file.real_path, java::apply_edits(file.text, merged_edits(chosen)));
    count += chosen.size();
  }
  return count;
}

}  // namespace logwright::cli
