#include "synth/output/renderer.h"

#include <fmt/format.h>

#include "base/escape.h"
#include "base/json_writer.h"
#include "synth/values/format.h"

namespace logwright::synth {
namespace {

const logging::DateFormat& row_date_format() {
  static const logging::DateFormat format(",yyyy-MM-dd,HH:mm:ss.SSS,");
  return format;
}

const logging::DateFormat& json_date_format() {
  static const logging::DateFormat format("yyyy-MM-dd'T'HH:mm:ss.SSSXXX");
  return format;
}

void append_number(uint64_t number, std::string& out) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

void append_python_string(std::string_view text, std::string& out) {
  out += '\'';
  const auto is_special = [](char c) { return c == '\'' || c == '\\' || c == '\n'; };
  for (const char* end = nullptr; (end = std::ranges::find_if(text, is_special)) != text.end();) {
    out.append(text.begin(), end).append(1, '\\').append(1, *end == '\n' ? 'n' : *end);
    text = {end + 1, text.end()};
  }
  out.append(text).append(1, '\'');
}

bool is_cause(const Session& session, const Line& line) {
  return session.cause && session.cause->sequence == line.sequence && session.cause->event == line.event;
}

// The line that made an anomalous session so.
uint32_t cause_line(const Block& block, uint32_t session) {
  return *std::ranges::find_if(block.lines_of(session), [&](uint32_t line) {
    return is_cause(block.sessions()[session], block.lines()[line]);
  });
}

}  // namespace

Renderer::Renderer(const Plan& plan, Streams streams)
    : plan_(plan),
      streams_(streams),
      messages_(plan),
      layout_(plan.settings().layout),
      row_dates_(row_date_format()),
      json_dates_(json_date_format()),
      process_id_(Random(plan.settings().seed).between(1200, 32000)),
      columns_(streams[kStructured] ? plan.catalogue().forms().size() : 0) {}

void Renderer::render(const Block& block, uint64_t lines_before, Pieces& pieces) {
  lines_before_ = lines_before;
  for (std::string& piece : pieces) piece.clear();
  record_ends_.clear();
  for (uint32_t index = 0; streams_[kLog] && index < block.lines().size(); ++index) {
    const Line& line = block.lines()[index];
    const Session& session = block.sessions()[line.session];
    const int64_t time_ms = time_of(block, index);
    messages_.write(session, line, block.start_ms() + session.start_ms);
    write_record(session.sequences()[line.sequence], plan_.catalogue().forms()[line.form], time_ms,
                 pieces[kLog]);
    record_ends_.push_back(pieces[kLog].size());
    if (streams_[kStructured]) write_row(block, index, time_ms, pieces[kStructured]);
  }
  for (uint32_t session = 0; session < block.sessions().size(); ++session) {
    if (streams_[kJson]) write_json(block, session, pieces[kJson]);
    if (streams_[kSequences]) write_session_rows(block, session, pieces);
  }
}

int64_t Renderer::time_of(const Block& block, uint32_t line) const {
  const Settings& settings = plan_.settings();
  if (settings.lines_a_second == 0) return block.start_ms() + block.lines()[line].time_ms;
  return settings.start_ms +
         static_cast<int64_t>(static_cast<double>(lines_before_ + line) * 1000 / settings.lines_a_second);
}

void Renderer::write_record(const Sequence& sequence, const Form& form, int64_t time_ms, std::string& out) {
  logging::RecordValues record{.time_ms = time_ms,
                               .uptime_ms = time_ms - plan_.settings().start_ms,
                               .process_id = process_id_,
                               .thread_id = sequence.thread_id,
                               .thread = sequence.thread,
                               .message = messages_.message()};
  std::array<std::string, 3> texts;
  if (const std::optional<Failure> failure = messages_.attached()) {
    texts = {failure->class_name(), failure->message(), failure->trace(plan_.settings().layout.family)};
    record.exception_class = texts[0];
    record.exception_message = texts[1];
    record.trace = texts[2];
  }
  layout_.write(form.layout, record, out);
}

void Renderer::write_row(const Block& block, uint32_t index, int64_t time_ms, std::string& out) {
  const Line& line = block.lines()[index];
  const Session& session = block.sessions()[line.session];
  auto& [before, after] = columns_[line.form];
  if (before.empty()) {
    const Form& form = plan_.catalogue().forms()[line.form];
    const EventType& event = plan_.catalogue().events()[form.event];
    append_csv_field(before = fmt::format(",{},", logging::level_name(form.level)),
                     plan_.map().statements()[form.statement].logger);
    append_csv_field(after = fmt::format(",{},", event.id), event.text);
    before += ',';
    after += ',';
  }
  parameters_ = "[";
  for (std::size_t value = 0; value < messages_.value_count(); ++value) {
    if (value > 0) parameters_ += ", ";
    append_python_string(messages_.value(value), parameters_);
  }
  parameters_ += ']';

  append_number(lines_before_ + index + 1, out);
  row_dates_.write(time_ms, out);
  append_csv_field(out, session.sequences()[line.sequence].thread);
  append_csv_field(out += before, messages_.message());
  append_csv_field(out += after, parameters_);
  append_number(session.id, out += ',');
  if (is_cause(session, line)) {
    append_csv_field(out += ',', session.cause->label->type);
    out += '\n';
  } else {
    out += ",-\n";
  }
}

std::string Renderer::session_value(const Session& session) const {
  const Hole& hole = plan_.catalogue().session_hole();
  std::string value;
  if (!hole.is_session) return value;
  hole.pattern.write({.dataset = plan_.settings().seed, .sequence = session.id, .variable = hole.variable},
                     value);
  apply_format(hole.format, 0, value);
  return value;
}

void Renderer::write_json(const Block& block, uint32_t index, std::string& out) {
  const Session& session = block.sessions()[index];
  const auto form_at = [&](uint32_t line) -> const Form& {
    return plan_.catalogue().forms()[block.lines()[line].form];
  };
  const auto id_at = [&](uint32_t line) {
    return std::string_view(plan_.map().statements()[form_at(line).statement].id);
  };
  JsonWriter json(out);
  json.begin_object().field("id", session.id);
  json.field("entry", plan_.map().program().display_name(session.sequences().front().walk.entry));
  json.field("label", session.cause ? "anomaly" : "normal");
  if (session.cause) {
    json.field("cause", id_at(cause_line(block, index)));
    json.field("type", session.cause->label->type).field("reason", session.cause->label->reason);
  } else {
    json.key("cause").null();
  }
  if (!plan_.settings().session.empty()) json.field("session", session_value(session));
  json.key("events").begin_array();
  std::string time;
  for (const uint32_t at : block.lines_of(index)) {
    const Line& line = block.lines()[at];
    messages_.write(session, line, block.start_ms() + session.start_ms);
    time.clear();
    json_dates_.write(time_of(block, at), time);
    json.begin_object().field("statement", id_at(at)).field("level", logging::level_name(form_at(at).level));
    json.field("message", messages_.message()).field("time", time);
    json.field("thread", session.sequences()[line.sequence].thread);
    if (const auto failure = messages_.attached())
      json.field("trace", failure->trace(plan_.settings().layout.family));
    json.end_object();
  }
  json.end_array().end_object().end_line();
}

void Renderer::write_session_rows(const Block& block, uint32_t index, Pieces& pieces) {
  const Session& session = block.sessions()[index];
  const std::span<const Form> forms = plan_.catalogue().forms();
  const std::string_view label = session.cause ? "Anomaly" : "Normal";
  append_block_id(session.id, pieces[kAnomalyLabels]);
  pieces[kAnomalyLabels].append(1, ',').append(label).append(1, '\n');

  std::string& row = pieces[kSequences];
  append_number(session.id, row);
  append_block_id(session.id, row += ',');
  append_csv_field(row += ',', session_value(session));
  row.append(1, ',').append(label);
  if (session.cause) {
    const uint32_t line = cause_line(block, index);
    append_csv_field(row += ',', session.cause->label->type);
    append_csv_field(row += ',', plan_.map().statements()[forms[block.lines()[line].form].statement].id);
    append_number(lines_before_ + line + 1, row += ',');
    append_csv_field(row += ',', session.cause->label->reason);
  } else {
    row += ",,,,";
  }
  append_csv_field(row += ',', plan_.map().program().display_name(session.sequences().front().walk.entry));
  append_number(session.messages(), row += ',');
  row += session.in_test ? ",test\n" : ",train\n";

  // DeepLog learns from normal sessions alone, so every anomalous one is for testing.
  std::string& numbers = pieces[session.cause     ? kDeepLogTestAbnormal
                                : session.in_test ? kDeepLogTestNormal
                                                  : kDeepLogTrain];
  for (const uint32_t line : block.lines_of(index)) {
    append_number(forms[block.lines()[line].form].event + 1, numbers);
    numbers += ' ';
  }
  numbers.back() = '\n';
}

}  // namespace logwright::synth
