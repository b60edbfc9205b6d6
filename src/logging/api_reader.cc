#include "logging/api_reader.h"

#include <absl/strings/ascii.h>

#include <algorithm>

namespace logwright::logging {
namespace {

Dialect read_dialect(const Section& section, std::string_view key, Dialect fallback) {
  const std::optional<std::string> name = section.string(key);
  const std::optional<Dialect> dialect = name ? parse_dialect(*name) : fallback;
  if (!dialect) {
    section.fail(key,
                 "must be literal, slf4j, log4j2, message-format, printf or another dialect that "
                 "docs/configuration.md lists");
  }
  return *dialect;
}

// Nothing for "argument".
std::optional<Level> read_level(const Section& section, std::string_view key) {
  const std::string name = section.string(key).value_or("");
  const std::optional<Level> level = parse_level(name);
  if (!level && name != "argument")
    section.fail(key, "must be trace, debug, info, warn, error, fatal or argument");
  return level;
}

ThrowablePosition read_position(const Section& section, ThrowablePosition fallback) {
  const std::optional<std::string> name = section.string("throwable");
  if (!name) return fallback;
  if (*name != "first" && *name != "last") section.fail("throwable", "must be first or last");
  return *name == "first" ? ThrowablePosition::kFirst : ThrowablePosition::kLast;
}

std::string required_string(const Section& section, std::string_view key) {
  std::string value = section.string(key).value_or("");
  if (value.empty()) section.fail(key, "is missing");
  return value;
}

// The first name that the table gives for a level is the one to write.
void prefer(std::string& spelling, const std::string& name) {
  if (spelling.empty()) spelling = name;
}

class ApiReader {
 public:
  explicit ApiReader(const Section& section) : section_(section) {}

  Api read() && {
    section_.allow_only({"name",
                         "types",
                         "shaded",
                         "static",
                         "mixin",
                         "prefix",
                         "dialect",
                         "argument-dialect",
                         "throwable",
                         "throwable-text",
                         "throwable-with-arguments",
                         "levels",
                         "methods",
                         "variants",
                         "guards",
                         "level-type",
                         "constants",
                         "fluent",
                         "factories",
                         "backends",
                         "lombok",
                         "declaration"});
    read_settings();
    read_levels();
    read_methods();
    read_guards_and_constants();
    if (const auto fluent = section_.table("fluent")) read_fluent(*fluent);
    read_surroundings();
    if (api_.types.empty()) section_.fail("types", "is missing; name the logger's class or interface");
    if (api_.methods.empty() && api_.fluent.starts.empty()) {
      section_.fail("methods", "is missing; give it, or 'levels'");
    }
    return std::move(api_);
  }

 private:
  void read_settings() {
    api_.name = required_string(section_, "name");
    api_.types = section_.strings("types");
    api_.shaded = section_.string("shaded").value_or("");
    api_.is_static = section_.boolean("static").value_or(false);
    api_.mixin = section_.boolean("mixin").value_or(false);
    api_.prefix = section_.string("prefix").value_or("");
    api_.dialect = read_dialect(section_, "dialect", Dialect::kLiteral);
    api_.argument_dialect = read_dialect(section_, "argument-dialect", api_.dialect);
    api_.throwable = read_position(section_, ThrowablePosition::kLast);
    api_.throwable_text = section_.string("throwable-text").value_or("");
    api_.throwable_with_arguments = section_.boolean("throwable-with-arguments").value_or(false);
    api_.level_type = section_.string("level-type").value_or("");
    api_.lombok = section_.string("lombok").value_or("");
  }

  void add_method(const std::string& name, const LogMethod& method) {
    api_.methods[name] = method;
    if (!method.text.empty() || method.bundle_key) return;
    prefer(method.level ? api_.spellings[*method.level].method : api_.level_method, name);
  }

  void add_guard(const std::string& name, std::optional<Level> level) {
    api_.guards[name] = level;
    prefer(level ? api_.spellings[*level].guard : api_.level_guard, name);
  }

  void add_constant(const std::string& name, Level level) {
    api_.level_constants[name] = level;
    if (!absl::ascii_isdigit(name.front())) prefer(api_.spellings[level].constant, name);
  }

  // `levels = ["info"]` stands for the method `info`, the guard `isInfoEnabled` and the constant `INFO`.
  void read_levels() {
    for (const std::string& name : section_.strings("levels")) {
      const std::optional<Level> level = parse_level(name);
      if (!level) section_.fail("levels", "may list only trace, debug, info, warn, error and fatal");
      add_method(name, {level, api_.dialect, api_.throwable});
      if (!section_.is_table("guards") || section_.table("guards")->boolean("usual").value_or(true)) {
        add_guard("is" + absl::AsciiStrToUpper(name.substr(0, 1)) + name.substr(1) + "Enabled", level);
      }
      if (!api_.level_type.empty()) add_constant(absl::AsciiStrToUpper(name), *level);
    }
  }

  LogMethod read_method(const Section& details) const {
    details.allow_only({"level", "dialect", "throwable", "skip", "text", "bundle-key"});
    return {.level = read_level(details, "level"),
            .dialect = read_dialect(details, "dialect", api_.dialect),
            .throwable = read_position(details, api_.throwable),
            .skip = static_cast<int>(details.integer("skip").value_or(0)),
            .text = details.string("text").value_or(""),
            .bundle_key = details.boolean("bundle-key").value_or(false)};
  }

  void read_methods() {
    if (const auto methods = section_.table("methods")) {
      for (const std::string& name : methods->keys()) {
        add_method(name, methods->is_table(name)
                             ? read_method(*methods->table(name))
                             : LogMethod{read_level(*methods, name), api_.dialect, api_.throwable});
      }
    }
    const ByName<LogMethod> plain = api_.methods;
    for (const Section& variant : section_.tables("variants")) {
      variant.allow_only({"suffix", "dialect", "throwable"});
      for (const auto& [name, method] : plain) {
        api_.methods[name + required_string(variant, "suffix")] = {
            method.level, read_dialect(variant, "dialect", api_.dialect),
            read_position(variant, api_.throwable)};
      }
    }
  }

  void read_guards_and_constants() {
    if (const auto guards = section_.table("guards")) {
      for (const std::string& name : guards->keys()) {
        if (name != "usual") add_guard(name, read_level(*guards, name));
      }
    }
    if (const auto constants = section_.table("constants")) {
      for (const std::string& name : constants->keys()) {
        const std::optional<Level> level = read_level(*constants, name);
        if (!level || name.empty()) constants->fail(name, "must be a level");
        add_constant(name, *level);
      }
    }
  }

  void read_fluent(const Section& section) {
    section.allow_only(
        {"types", "starts", "emit", "emit-printf", "cause", "message", "argument", "prefixes", "suffixes"});
    Fluent& fluent = api_.fluent;
    fluent.types = section.strings("types");
    fluent.emit = required_string(section, "emit");
    fluent.emit_printf = section.string("emit-printf").value_or("");
    fluent.cause = section.string("cause").value_or("");
    fluent.message = section.string("message").value_or("");
    fluent.argument = section.string("argument").value_or("");
    fluent.prefixes = section.strings("prefixes");
    if (const auto starts = section.table("starts")) {
      for (const std::string& name : starts->keys()) {
        const std::optional<Level> level = fluent.starts[name] = read_level(*starts, name);
        if (level) prefer(api_.spellings[*level].start, name);
      }
    }
    if (const auto suffixes = section.table("suffixes")) {
      for (const std::string& name : suffixes->keys()) fluent.suffixes[name] = *suffixes->string(name);
    }
  }

  void read_surroundings() {
    for (const Section& factory : section_.tables("factories")) {
      factory.allow_only({"type", "methods", "dialect", "prefix", "canonical-names"});
      for (const std::string& method : factory.strings("methods")) {
        api_.factories.push_back(
            {required_string(factory, "type"), method,
             factory.string("dialect") ? std::optional(read_dialect(factory, "dialect", {})) : std::nullopt,
             factory.string("prefix").value_or(""), factory.boolean("canonical-names").value_or(false)});
      }
    }
    for (const Section& backend : section_.tables("backends")) {
      backend.allow_only({"type", "dialect"});
      api_.backends.push_back(
          {backend.string("type").value_or(""), read_dialect(backend, "dialect", api_.dialect)});
    }
    if (const auto declaration = section_.table("declaration")) {
      declaration->allow_only({"imports", "type", "initializer"});
      api_.declaration = {declaration->strings("imports"), required_string(*declaration, "type"),
                          required_string(*declaration, "initializer")};
    }
  }

  const Section& section_;
  Api api_;
};

}  // namespace

Api read_api(const Section& section) { return ApiReader(section).read(); }

}  // namespace logwright::logging
