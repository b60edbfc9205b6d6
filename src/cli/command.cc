#include "cli/command.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/parallel.h"
#include "cli/console.h"

namespace logwright::cli {
namespace {

constexpr uint64_t kMaxThreads = 1024;

void assign_option(const std::string& /*name*/, const std::string& text, std::string& target) {
  target = text;
}

void assign_option(const std::string& /*name*/, const std::string& text, std::vector<std::string>& target) {
  target.push_back(text);
}

template <typename Number>
void assign_option(const std::string& name, const std::string& text, Number& target) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), target);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(target)) {
    throw Error("{}: '{}' is not a {}", name, text, std::is_integral_v<Number> ? "whole number" : "number");
  }
}

template <typename T>
void assign_option(const std::string& name, const std::string& text, std::optional<T>& target) {
  assign_option(name, text, target.emplace());
}

template <typename T>
std::string default_text(const T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) return fmt::to_string(value);
  return "";
}

}  // namespace

Command& Command::add_option(const std::string& names, const std::string& placeholder, Target target,
                             const std::string& help) {
  const auto store = [name = names.substr(names.rfind(',') + 1), target](const CLI::results_t& texts) {
    for (const std::string& text : texts)
      std::visit([&](auto* to) { assign_option(name, text, *to); }, target);
    return true;
  };
  CLI::Option* option = app_.add_option(names, store, help)->type_name(placeholder);
  option->default_str(std::visit([](auto* value) { return default_text(*value); }, target));
  if (std::holds_alternative<std::vector<std::string>*>(target)) option->take_all();
  return *this;
}

Command& Command::choice(const std::string& names, const std::vector<std::string>& choices,
                         std::string& target, const std::string& help) {
  app_.add_option(names, target, help)->check(CLI::IsMember(choices))->type_name("")->default_str(target);
  return *this;
}

Command& Command::flag(const std::string& names, bool& target, const std::string& help) {
  app_.add_flag_callback(
      names, [&target] { target = true; }, help);
  return *this;
}

Command& Command::arguments(const std::string& name, std::vector<std::string>& target,
                            const std::string& help, bool required) {
  const auto store = [&target](const CLI::results_t& texts) {
    target = texts;
    return true;
  };
  app_.add_option(name, store, help)->expected(1, -1)->allow_extra_args()->required(required);
  return *this;
}

Command& Command::bare(const std::string& name, const std::string& value) {
  app_.get_option(name)->expected(0, 1)->default_str(value);
  return *this;
}

Command& Command::excludes(const std::string& first, const std::string& second) {
  app_.get_option(first)->excludes(second);
  return *this;
}

void Command::run(std::function<Exit()> body) {
  app_.callback([&chosen = chosen_, body = std::move(body)] { chosen = body; });
}

Commands::Commands()
    : app_(std::make_unique<CLI::App>("Logwright writes, lists and synthesises the logs of JVM systems.",
                                      "logwright")) {
  app_->set_version_flag("--version", "logwright " LOGWRIGHT_VERSION);
  app_->require_subcommand(0, 1);
  app_->get_formatter()->column_width(34);
}

Commands::~Commands() = default;

Command Commands::add(const std::string& name, const std::string& summary, const std::string& example) {
  CLI::App* app = app_->add_subcommand(name, summary)->footer("Example:\n  " + example);
  Command command(*app, chosen_);
  command.option("--threads", "N", threads_, "Threads to use (default: one a core)");
  return command;
}

Exit Commands::run(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    print(std::string(version.what()) + "\n");
    return Exit::kDone;
  } catch (const CLI::Success&) {
    print(app_->help());
    return Exit::kDone;
  } catch (const CLI::ParseError& error) {
    const auto given = app_->get_subcommands();
    throw Error("{}; see 'logwright {}--help'", error.what(),
                given.empty() ? "" : given[0]->get_name() + " ");
  }
  if (!chosen_) throw Error("no command given; see 'logwright --help'");
  if (threads_) {
    if (*threads_ == 0 || *threads_ > kMaxThreads) throw Error("--threads: give 1 to {}", kMaxThreads);
    limit_threads(*threads_);
  }
  return chosen_();
}

}  // namespace logwright::cli
