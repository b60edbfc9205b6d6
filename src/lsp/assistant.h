// What the editor is offered, in bytes of the text as the user has it.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lsp/projects.h"
#include "suggest/suggestion.h"

namespace logwright::lsp {

struct OpenFile {
  std::string path;  // without links; empty if the text is in no file
  std::string text;
  int64_t version = 0;
  std::optional<std::vector<suggest::Suggestion>> hints;  // for this text, once they are worked out
};

struct Action {
  std::string title;
  std::vector<java::Edit> edits;
};

struct Completion {
  uint32_t begin = 0;  // what the statement replaces
  uint32_t end = 0;
  std::string statement;
  std::string filter;  // the statement, with the receiver as it was typed
  std::vector<java::Edit> other_edits;
};

// Each of these throws Error if the project's settings have a mistake.
class Assistant {
 public:
  Assistant(const model::Networks& networks, std::size_t beam) : networks_(networks), beam_(beam) {}

  Projects& projects() { return projects_; }

  // The confident suggestions; nothing if `is_interrupted` came to say yes, on any thread.
  std::optional<std::vector<suggest::Suggestion>> hints(const OpenFile& open,
                                                        absl::FunctionRef<bool()> is_interrupted);

  // The best first, for the slot nearest to the line of this byte. On a line that names a method and has no
  // hint, they are for the whole method.
  std::vector<Action> actions(const OpenFile& open, uint32_t offset);

  // Whole statements, if the cursor follows `log.` or `log.wa`.
  std::vector<Completion> completions(const OpenFile& open, uint32_t cursor);

 private:
  const model::Networks& networks_;
  std::size_t beam_;
  Projects projects_;
};

// The hint whose statement would follow the line of this byte, or null.
const suggest::Suggestion* hint_on_line(const OpenFile& open, uint32_t offset);

}  // namespace logwright::lsp
