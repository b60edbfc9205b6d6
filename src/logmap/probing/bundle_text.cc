// The part of TextReader that takes texts from resource bundles.
#include "base/text.h"
#include "logmap/probing/catalog.h"
#include "logmap/probing/naming.h"
#include "logmap/probing/text_reader.h"

namespace logwright::logmap::probing {
namespace {

// Tomcat has a manager for each package, and other projects have copied the class.
bool is_string_manager(std::string_view owner) { return owner.ends_with("/StringManager"); }

// `_fr` for `Locale.FRENCH`. Any other locale is taken to be English.
std::string language_suffix(const Ref& locale) {
  if (locale.op() != jvm::Opcode::kGetstatic || locale.member().owner != "java/util/Locale") return {};
  for (const auto& [start, suffix] :
       {std::pair("FR", "_fr"), {"GERMAN", "_de"}, {"ITAL", "_it"}, {"JAPAN", "_ja"}, {"KOREA", "_ko"}}) {
    if (locale.member().name.starts_with(start)) return suffix;
  }
  return {};
}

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
    const std::string language = language_suffix(call->argument(1));
    if (!is_string_manager(call->target.owner)) return *name + language;
    return (call->types[0] == "Ljava/lang/Class;" ? name->substr(0, name->rfind('.')) : *name) +
           ".LocalStrings" + language;
  }
  return std::nullopt;
}

// Where the code does not show which bundle it uses, it is one that lies beside the code.
std::optional<std::string> TextReader::find_beside(const Frame& frame, const std::string& key) const {
  std::optional<std::string> text;
  for (const Frame* user = &frame; !text && user != nullptr; user = user->parent) {
    text = bundles_.find_near(jvm::package_of(tracer_.program().class_of(user->method).name), key);
  }
  return text;
}

Text TextReader::look_up(const Text& keys, const std::optional<std::string>& bundle, const Frame& frame,
                         bool key_is_default) {
  Text texts;
  texts.derive_from(keys);
  for (const logging::Template& key : keys.alternatives()) {
    std::optional<std::string> text;
    if (key.is_constant()) text = bundle ? bundles_.find(*bundle, key.str()) : find_beside(frame, key.str());
    if (text) {
      texts.add(logging::Template(*text));
    } else if (key_is_default || contains(key.str(), " ")) {  // as in gettext, a sentence is its own key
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
  const std::optional<Ref> first = call.types.empty() ? std::nullopt : tracer_.only_origin(call.argument(0));
  if (!first || contains(call.target.name, "Propert")) return std::nullopt;
  // The key and its values may travel in an object: `localize(factory.getMessage("disk.full", name))`.
  if (call.types.size() == 1 && !is_text_type(call.types[0])) {
    const Tracer::Step step(tracer_);
    const auto takes_key = [](const Call& maker) { return maker.argument(0).op() == jvm::Opcode::kLdc; };
    const Refs origins = step ? tracer_.deep_origins(*first, takes_key) : Refs();
    const std::optional<Call> maker = origins.size() == 1 ? Call::of(origins[0]) : std::nullopt;
    return maker ? read_keyed_call(*maker) : std::nullopt;
  }
  if (first->constant().kind != jvm::Constant::Kind::kString) return std::nullopt;
  const std::string key = jvm::to_utf8(first->constant().text);
  std::optional<std::string> text = bundles_.find_near(jvm::package_of(call.target.owner), key);
  if (!text) text = find_beside(*first->frame, key);
  // A settings file has keys too, but its values are seldom sentences.
  if (!text || !contains(*text, " ")) return std::nullopt;
  return format_by_placeholders(*text, arguments_from(call, 1)).value_or(Text(*text));
}

}  // namespace logwright::logmap::probing
