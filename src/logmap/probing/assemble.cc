#include "logmap/probing/assemble.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/hash.h"
#include "base/text.h"
#include "jvm/source_map.h"

namespace logwright::logmap::probing {
namespace {

constexpr std::uint64_t kIdMask = (std::uint64_t{1} << 48) - 1;

// The first instruction of the expression that ends in `at`.
std::uint32_t expression_start(const Frame& frame, std::uint32_t at) {
  while (frame.code()[at].pops > 0) {
    jvm::Value first = frame.body->operand(at, 0);
    if (first.kind != jvm::Value::Kind::kResult || first.index >= at) break;
    at = first.index;
  }
  return at;
}

// Copies of a statement differ in their locals and their jump targets, and each has its own lambdas.
std::uint64_t shape_of(const Frame& frame, std::uint32_t last) {
  std::uint64_t shape = 0;
  for (std::uint32_t at = expression_start(frame, last); at <= last; ++at) {
    const jvm::Instruction& instruction = frame.code()[at];
    const bool varies =
        jvm::names_local(instruction.op) || jvm::names_target(instruction.op) ||
        instruction.op == jvm::Opcode::kSwitch ||
        (instruction.op == jvm::Opcode::kInvokedynamic && frame.pool->lambda(instruction.index()));
    shape = mix_hash(mix_hash(shape, static_cast<std::uint64_t>(instruction.op)),
                     varies ? 0 : instruction.index());
  }
  return shape;
}

// Where scalac's optimiser inlines a logging method, the call gets the line of the class. The body of the
// by-name message still has the statement's.
std::uint32_t line_of(const jvm::Program& program, const Frame& frame, std::uint32_t call) {
  for (std::uint32_t at = expression_start(frame, call); at < call; ++at) {
    if (frame.code()[at].op != jvm::Opcode::kInvokestatic) continue;
    const jvm::MemberRef target = frame.pool->member(frame.code()[at].index());
    const jvm::MethodId message =
        is_scala_closure(target.name) ? program.resolve_method(target) : jvm::MethodId();
    const jvm::Code body = message && program[message].owner == program[frame.method].owner
                               ? jvm::decode(program, message)
                               : jvm::Code();
    if (body.size() > 0 && body[0].line != 0) return body[0].line;
  }
  const jvm::Class& type = program.class_of(frame.method);
  const bool is_scala = type.source_file.ends_with(".scala") && !program[frame.method].is_constructor();
  // If that was inlined too, the nearest line of the method itself has to do.
  while (is_scala && frame.code()[call].line < frame.code()[0].line) --call;
  return jvm::source_line(type, frame.code()[call].line);
}

bool are_copies(const jvm::Program& program, const Finding& one, const Finding& other) {
  if (one.shape != other.shape) return false;
  const bool same_method = one.location.method == other.location.method;
  const bool same_text = one.reading.messages.front().text.str() == other.reading.messages.front().text.str();
  if (one.line != 0) return same_text || (same_method && one.may_be_copy);
  const bool in_constructors =
      program[one.location.method].is_constructor() && program[other.location.method].is_constructor();
  return same_text && (in_constructors ? !same_method : same_method && one.may_be_copy);
}

// Anonymous and local classes are numbered through their file, so their numbers are left out.
std::string stable_class_name(std::string_view name) {
  std::string stable;
  for (const char letter : name) {
    if (!is_digit(letter) || !stable.ends_with('$')) stable += letter;
  }
  return stable;
}

// The message that tells most goes first: one with words, and without a prefix that is only sometimes there.
void order_messages(std::vector<Message>& messages) {
  std::ranges::stable_sort(messages, {}, [](const Message& message) { return !message.text.has_words(); });
}

Statement make_statement(const jvm::Program& program, Finding& finding) {
  const jvm::Class& type = program.class_of(finding.location.method);
  Reading& reading = finding.reading;
  Statement statement{.method = finding.location.method,
                      .class_name = jvm::java_class_name(type.name),
                      .method_name = jvm::to_utf8(source_method_name(program[finding.location.method].name)),
                      .file = jvm::to_utf8(type.source_file),
                      .line = finding.line,
                      .api = reading.api->name,
                      .logger = std::move(reading.logger),
                      .logger_known = reading.logger_known,
                      .level_known = reading.level_known,
                      .messages = std::move(reading.messages),
                      .incomplete = reading.text.incomplete()};
  if (statement.logger.empty())
    statement.logger = statement.class_name.substr(0, statement.class_name.find('$', 1));
  order_messages(statement.messages);
  statement.emitters = std::move(reading.emitters);
  std::erase(statement.emitters, finding.location);
  return statement;
}

// An id is a hash of what a statement says and of the method that it is in. Equal ones are told apart by
// their order in the file.
void assign_ids(std::vector<Statement>& statements) {
  std::vector<std::pair<std::string, Statement*>> keyed;
  keyed.reserve(statements.size());
  for (Statement& statement : statements) {
    keyed.emplace_back(fmt::format("{} {} {}", stable_class_name(statement.class_name), statement.method_name,
                                   statement.text().str()),
                       &statement);
  }
  std::ranges::stable_sort(keyed, {},
                           [](const auto& entry) { return std::tie(entry.first, entry.second->line); });
  absl::flat_hash_set<std::uint64_t> taken;
  std::uint64_t ordinal = 0;
  for (std::size_t index = 0; index < keyed.size(); ++index) {
    if (index == 0 || keyed[index].first != keyed[index - 1].first) ordinal = 0;
    std::uint64_t id = 0;
    do {
      id = stable_hash(keyed[index].first, ordinal++) & kIdMask;
    } while (!taken.insert(id).second);
    keyed[index].second->id = fmt::format("{:012x}", id);
  }
}

}  // namespace

Finding make_finding(const jvm::Program& program, const Frame& frame, std::uint32_t at, Reading reading) {
  const auto is_finally = [](const jvm::Handler& handler) { return handler.type.empty(); };
  return {.location = {frame.method, at},
          .reading = std::move(reading),
          .line = line_of(program, frame, at),
          .shape = shape_of(frame, at),
          .may_be_copy = std::ranges::any_of(frame.code().handlers, is_finally)};
}

Statements assemble(const jvm::Program& program, std::vector<Finding> findings, std::vector<LogCall> calls,
                    std::vector<Wrapper> wrappers, std::vector<std::string> warnings) {
  std::vector<Finding*> ordered;
  ordered.reserve(findings.size());
  for (Finding& finding : findings) ordered.push_back(&finding);
  const auto place = [&](const Finding* finding) {
    return std::pair(program[finding->location.method].owner, finding->line);
  };
  std::ranges::sort(ordered, {},
                    [&](const Finding* finding) { return std::pair(place(finding), finding->location); });

  std::vector<Statement> statements;
  for (auto first = ordered.begin(); first != ordered.end(); ++first) {
    if (*first == nullptr) continue;
    Finding& finding = **first;
    const StatementId id(statements.size());
    std::vector<jvm::Location> sites{finding.location};
    calls.push_back({finding.location, finding.kind, id});
    for (auto other = first + 1;
         other != ordered.end() && (*other == nullptr || place(*other) == place(&finding)); ++other) {
      if (*other == nullptr || !are_copies(program, finding, **other)) continue;
      std::erase((*other)->reading.emitters, (*other)->location);
      finding.reading.merge((*other)->reading);
      sites.push_back((*other)->location);
      calls.push_back({(*other)->location, (*other)->kind, id});
      *other = nullptr;
    }
    Statement& statement = statements.emplace_back(make_statement(program, finding));
    statement.sites = std::move(sites);
    std::ranges::sort(statement.emitters);
    statement.emitters.erase(std::unique(statement.emitters.begin(), statement.emitters.end()),
                             statement.emitters.end());
  }
  assign_ids(statements);
  return {std::move(statements), std::move(calls), std::move(wrappers), std::move(warnings)};
}

}  // namespace logwright::logmap::probing
