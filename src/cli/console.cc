#include "cli/console.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "base/escape.h"
#include "base/files.h"

namespace logwright::cli {
namespace {

void write_line(const char* prefix, std::string_view line) {
  std::fputs((prefix + terminal_text(line) + "\n").c_str(), stderr);
}

}  // namespace

void print(std::string_view bytes) { write_all(STDOUT_FILENO, bytes, "standard output"); }

void note(std::string_view line) { write_line("", line); }
void warn(std::string_view line) { write_line("logwright: warning: ", line); }
void report_error(std::string_view line) { write_line("logwright: error: ", line); }

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

bool use_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  return output_is_terminal() && (refusal == nullptr || *refusal == '\0');
}

}  // namespace logwright::cli
