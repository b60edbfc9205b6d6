#include <exception>
#include <new>

#include "cli/command.h"
#include "cli/console.h"

namespace logwright::cli {

#define LOGWRIGHT_COMMAND(add) void add(Commands&);
#include "commands.inc"
#undef LOGWRIGHT_COMMAND

}  // namespace logwright::cli

int main(int argc, char** argv) {
  using namespace logwright::cli;
  try {
    Commands commands;
#define LOGWRIGHT_COMMAND(add) add(commands);
#include "commands.inc"  // NOLINT(readability-duplicate-include)
    return static_cast<int>(commands.run(argc, argv));
  } catch (const std::bad_alloc&) {
    report_error("out of memory");
  } catch (const std::exception& error) {
    report_error(error.what());
  }
  return static_cast<int>(Exit::kError);
}
