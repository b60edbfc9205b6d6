// The part of TextReader that takes texts from resource bundles.
#include "base/text.h"
#include "logmap/probing/naming.h"
#include "logmap/probing/text_reader.h"

namespace logwright::logmap::probing {
namespace {

// Tomcat has a manager for each package, and other projects have copied the class.
bool is_string_manager(std::string_view owner) { return owner.ends_with("/StringManager"); }

}  // namespace

std::optional<std::string> TextReader::bundle_name(const Ref& bundle) {
  if (static_type(tracer_, bundle) == "Ljava/lang/String;") return name_given_by(bundle);
  const auto opens_bundle = [](const Call& call) {
    return call.is("java/util/ResourceBundle", "getBundle") || is_string_manager(call.target.owner);
  };
  for (const Ref& origin : tracer_.deep_origins(bundle, opens_bundle, true)) {
    const std::optional<Call> call = Call::of(origin);
    const std::optional<std::string> name =
        call && opens_bundle(*call) ? name_given_by(call->argument(0)) : std::nullopt;
    if (!name) continue;
    if (!is_string_manager(call->target.owner)) return name;
    return (call->types[0] == "Ljava/lang/Class;" ? name->substr(0, name->rfind('.')) : *name) +
           ".LocalStrings";
  }
  return std::nullopt;
}

Text TextReader::look_up(const Text& keys, const std::optional<std::string>& bundle, const Frame& frame,
                         bool key_is_default) {
  Text texts;
  texts.derive_from(keys);
  for (const logging::Template& key : keys.alternatives()) {
    std::optional<std::string> text;
    if (key.is_constant() && bundle) text = bundles_.find(*bundle, key.str());
    // Where the code does not show which bundle it is, it is one that lies beside the code.
    for (const Frame* user = &frame; key.is_constant() && !bundle && !text && user != nullptr;
         user = user->parent) {
      text =
          bundles_.find_in_package(jvm::package_of(tracer_.program().class_of(user->method).name), key.str());
    }
    if (text) {
      texts.add(logging::Template(*text));
    } else if (key_is_default) {
      texts.add(key);
    } else {
      texts.unite({{"java.lang.String", key.is_constant() ? key.str() : ""}, Incomplete::kBundle});
    }
  }
  return texts;
}

std::optional<Text> TextReader::read_bundle_call(const Call& call) {
  const bool manager = is_string_manager(call.target.owner);
  if (call.target.name != "getString" || !call.has_receiver() ||
      (!manager && !call.target.owner.ends_with("ResourceBundle"))) {
    return std::nullopt;
  }
  const Text pattern = look_up(message(call.argument(0)), bundle_name(call.receiver()), *call.frame, false);
  return call.types.size() > 1 ? apply_pattern(pattern, arguments_from(call, 1)) : pattern;
}

// A project's own way to its messages, such as `Messages.get("disk.full", name)`, where its code is missing
// or too involved: the key is in a bundle beside the caller or the callee.
std::optional<Text> TextReader::read_keyed_call(const Call& call) {
  const std::optional<Ref> first = call.types.empty() || call.types[0] != "Ljava/lang/String;"
                                       ? std::nullopt
                                       : tracer_.only_origin(call.argument(0));
  if (!first || first->constant().kind != jvm::Constant::Kind::kString ||
      call.returns() != "Ljava/lang/String;" || contains(call.target.name, "Propert")) {
    return std::nullopt;
  }
  const std::string key = jvm::to_utf8(first->constant().text);
  std::optional<std::string> text = bundles_.find_in_package(jvm::package_of(call.target.owner), key);
  if (!text) text = look_up(Text(key), std::nullopt, *first->frame, false).constant();
  // A settings file has keys too, but its values are seldom sentences.
  if (!text || !contains(*text, " ")) return std::nullopt;
  const bool printf = contains(*text, "%s") || contains(*text, "%d");
  return format(printf ? logging::Dialect::kPrintf : logging::Dialect::kMessageFormat, Text(*text),
                arguments_from(call, 1))
      .text;
}

}  // namespace logwright::logmap::probing
