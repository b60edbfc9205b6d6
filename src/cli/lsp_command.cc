#include "cli/model_input.h"
#include "lsp/server.h"

namespace logwright::cli {
namespace {

struct LspArguments {
  ModelOptions model;
  bool no_hints = false;
  bool stdio = false;
};

Exit run_lsp(const LspArguments& arguments) {
  const LoadedModel model(arguments.model);
  const bool is_shut_down =
      lsp::serve(model.networks(), {LOGWRIGHT_VERSION, arguments.model.beam, !arguments.no_hints});
  // The protocol asks for status 1 after an exit with no shutdown.
  return is_shut_down ? Exit::kDone : Exit::kFindings;
}

}  // namespace

void add_lsp_command(Commands& commands) {
  auto arguments = std::make_shared<LspArguments>();
  Command command =
      commands.add("lsp", "Suggest logging statements in an editor, as a language server", "logwright lsp");
  add_model_options(command, arguments->model);
  command.flag("--no-hints", arguments->no_hints, "Suggest only when asked")
      .flag("--stdio", arguments->stdio, "Use standard input and output, as it does anyway")
      .run([arguments] { return run_lsp(*arguments); });
}

}  // namespace logwright::cli
