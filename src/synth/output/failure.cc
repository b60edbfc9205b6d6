#include "synth/output/failure.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/escape.h"
#include "base/text.h"
#include "jvm/descriptor.h"
#include "jvm/jdk/jdk_table.h"
#include "synth/timeline.h"

namespace logwright::synth {
namespace {

std::string printable(std::string_view modified_utf8) { return terminal_text(jvm::to_utf8(modified_utf8)); }

std::string frame_text(std::string_view owner, std::string_view method, std::string_view file,
                       uint32_t line) {
  const std::string place = file.empty() ? "Unknown Source"
                            : line == 0  ? std::string(file)
                                         : fmt::format("{}:{}", file, line);
  return printable(fmt::format("{}.{}({})", jvm::java_class_name(owner), method, place));
}

bool is_interface(const jvm::Program& program, std::string_view name) {
  if (const auto jdk = jvm::find_jdk_class(name)) return jdk->is_interface;
  const jvm::ClassId id = program.find_class(name);
  return id && program[id].access.is_interface();
}

// No trace starts with a bare Exception or Throwable: those are what a `catch` names.
std::string_view concrete(std::string_view type) {
  const std::string_view simple = after_last(type, "/.");
  if (simple.empty() || simple == "Exception" || simple == "Object") return "java/io/IOException";
  return simple == "Throwable" || simple == "RuntimeException" ? "java/lang/IllegalStateException" : type;
}

}  // namespace

Failure::Failure(const logmap::FlowMap& map, const Lexicon& lexicon, const Walk& walk,
                 const Walk::Event& event, std::string_view declared_type, const Draw& draw)
    : map_(map), lexicon_(lexicon), walk_(walk), draw_(draw) {
  if (event.exception != Walk::kNone) {
    thrown_ = walk.exceptions[event.exception];
    if (!thrown_.callee_name.empty()) thrown_.type = concrete(thrown_.type);
  } else {
    thrown_ = {.type = concrete(declared_type),
               .frame = event.frame,
               .line = static_cast<uint16_t>(map.statements()[event.statement].line)};
  }
}

std::string Failure::class_name(const Walk::Exception& exception) {
  return printable(jvm::java_class_name(exception.type));
}

std::string Failure::message(const Walk::Exception& exception) const {
  if (!exception.message.empty()) return printable(exception.message);
  if (exception.cause != Walk::kNone) return summary(walk_.exceptions[exception.cause]);
  // An IOException from a file is no broken connection.
  std::string_view name = after_last(exception.type, "/.$");
  if (name == "IOException" && contains(after_last(exception.callee_class, "/"), "File"))
    name = "FileIOException";
  Draw draw = draw_;
  draw.variable = stable_hash(name);
  std::string text;
  lexicon_.exception_message(name).write(draw, text);
  return text;
}

std::string Failure::summary(const Walk::Exception& exception) const {
  const std::string text = message(exception);
  return text.empty() ? class_name(exception) : class_name(exception) + ": " + text;
}

std::vector<std::string> Failure::frames(const Walk::Exception& exception) const {
  const jvm::Program& program = map_.program();
  std::vector<std::string> texts;
  if (!exception.callee_name.empty() && !is_interface(program, exception.callee_class)) {
    texts.push_back(frame_text(exception.callee_class, exception.callee_name, "", 0));
  }
  uint32_t line = exception.line;
  for (uint32_t index = exception.frame; index != Walk::kNone; index = walk_.frames[index].parent) {
    const Walk::Frame& frame = walk_.frames[index];
    const jvm::Class& owner = program.class_of(frame.method);
    texts.push_back(frame_text(owner.name, program[frame.method].name, owner.source_file, line));
    line = frame.call_line;
  }
  const jvm::ClassId thread = program.find_class("java/lang/Thread");
  if (entry_kind(map_, walk_.entry) == logmap::EntryKind::kThread &&
      !(thread && program.is_subtype(program[walk_.entry].owner, thread))) {
    texts.push_back(frame_text("java/lang/Thread", "run", "", 0));
  }
  return texts;
}

std::string Failure::trace(logging::LayoutFamily family) const {
  std::string text;
  std::vector<std::string> enclosing;
  for (const Walk::Exception* exception = &thrown_;; exception = &walk_.exceptions[exception->cause]) {
    std::vector<std::string> own = frames(*exception);
    const auto shared =
        std::mismatch(own.rbegin(), own.rend(), enclosing.rbegin(), enclosing.rend()).first - own.rbegin();
    text += (exception == &thrown_ ? "" : "Caused by: ") + summary(*exception) + "\n";
    std::for_each(own.begin(), own.end() - shared,
                  [&](const std::string& frame) { text += "\tat " + frame + "\n"; });
    if (shared > 0) {
      text += fmt::format("\t... {} {}\n", shared,
                          family == logging::LayoutFamily::kLogback ? "common frames omitted" : "more");
    }
    if (exception->cause == Walk::kNone) return text;
    enclosing = std::move(own);
  }
}

}  // namespace logwright::synth
