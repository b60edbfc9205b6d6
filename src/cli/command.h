// Declares subcommands and their options, and keeps CLI11's heavy header in one file. The options' targets
// must outlive the declaration, so a command keeps them in a shared struct:
//
//   void add_example_command(Commands& commands) {
//     auto options = std::make_shared<Options>();
//     commands.add("example", "Does a thing", "logwright example app.jar --top 3")
//         .arguments("CODE", options->code, "Jars, wars, class files or folders")
//         .option("--top", "N", options->top, "How many")
//         .run([options] { return run_example(*options); });
//   }
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace CLI {
class App;
}

namespace logwright::cli {

enum class Exit : uint8_t { kDone = 0, kFindings = 1, kError = 2 };

class Command {
 public:
  // A vector collects one value from each use of its option. What a target holds now is the default.
  using Target = std::variant<std::string*, std::optional<std::string>*, std::vector<std::string>*, uint64_t*,
                              std::optional<uint64_t>*, double*, std::optional<double>*>;

  Command(CLI::App& app, std::function<Exit()>& chosen) : app_(app), chosen_(chosen) {}

  // `names` is "--output" or "-o,--output"; `placeholder` stands for the value in the help.
  template <typename T>
  Command& option(const std::string& names, const std::string& placeholder, T& target,
                  const std::string& help) {
    return add_option(names, placeholder, &target, help);
  }
  Command& choice(const std::string& names, const std::vector<std::string>& choices, std::string& target,
                  const std::string& help);
  Command& flag(const std::string& names, bool& target, const std::string& help);
  Command& arguments(const std::string& name, std::vector<std::string>& target, const std::string& help,
                     bool required = true);
  // Lets a declared option stand without a value, when it means `value`.
  Command& bare(const std::string& name, const std::string& value);
  // Refuses two declared options together.
  Command& excludes(const std::string& first, const std::string& second);
  void run(std::function<Exit()> body);

 private:
  Command& add_option(const std::string& names, const std::string& placeholder, Target target,
                      const std::string& help);

  CLI::App& app_;
  std::function<Exit()>& chosen_;
};

class Commands {
 public:
  Commands();
  ~Commands();

  // Every command also gets --threads.
  Command add(const std::string& name, const std::string& summary, const std::string& example);

  // Runs the command that the arguments name. Throws Error for arguments that make no sense.
  Exit run(int argc, char** argv);

 private:
  std::unique_ptr<CLI::App> app_;
  std::function<Exit()> chosen_;
  std::optional<uint64_t> threads_;
};

}  // namespace logwright::cli
