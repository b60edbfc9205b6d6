#include "synth/values/holes.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace logwright::synth {
namespace {

using RuleKind = Lexicon::Kind;

constexpr std::string_view kWholeTypes =
    " int long short byte Integer Long Short Byte AtomicInteger AtomicLong LongAdder BigInteger Number ";
constexpr std::string_view kRealTypes = " float double Float Double BigDecimal ";
constexpr std::string_view kPlainTypes = " String Object CharSequence StringBuilder StringBuffer Optional  ";
constexpr std::string_view kListNouns = " list set collection iterable queue deque seq vector ";
constexpr std::string_view kLinkWords = " is was to of the a an as with for at in on by from be ";

constexpr std::string_view kUnits =
    " ms msec msecs millis milliseconds ns seconds secs sec minutes bytes kb mb gb percent ";

bool is_plural(std::string_view word) {
  return word.size() > 3 && word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us") &&
         !is_among(" does exists this ", word);
}

std::string_view simple_type(std::string_view type) { return after_last(type, ".$"); }

// Whether the type says nothing of what a value stands for.
bool is_plain(std::string_view type) {
  const std::string_view simple = simple_type(type);
  return is_among(kWholeTypes, simple) || is_among(kRealTypes, simple) || is_among(kPlainTypes, simple);
}

Words owner_of(const logmap::Statement& statement) {
  return lower_case_words(simple_type(statement.class_name));
}

// Whether the text ends as "io.buffer.size = " or "io.buffer.size is set to " do.
bool names_property(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  if (text.ends_with(" set to")) return true;
  if (!text.ends_with('=')) return false;
  const std::string_view key = after_last(text.substr(0, text.find_last_not_of(" =") + 1), " ,(");
  return contains(key, ".") && is_lower(key.front());
}

bool is_throwable(std::string_view type) {
  return type.ends_with("Exception") || type == "java.lang.Throwable" ||
         (type.starts_with("java.") && type.ends_with("Error"));
}

Hole::Source source_of(const logging::Variable& variable) {
  const std::string_view name = variable.name;
  if (is_throwable(variable.type) || contains(name, "stringifyException(")) {
    return Hole::Source::kException;
  }
  const Words root = lower_case_words(name.substr(0, name.find('.')));
  const bool of_exception = !root.empty() && contains(name, ".") &&
                            (is_among(" t th ex exc exception error err cause throwable ", root.back()) ||
                             (root.back().size() <= 4 && root.back().ends_with('e') && root.size() == 1 &&
                              !is_among(" file node type name line page rule ", root.back())));
  if (name.ends_with("getLocalizedMessage()") || (of_exception && name.ends_with("getMessage()"))) {
    return Hole::Source::kExceptionMessage;
  }
  if (of_exception && contains(name, "getClass()")) return Hole::Source::kExceptionClass;
  return of_exception && name.ends_with(".toString()") && is_among(" e t ex ioe ", root.back())
             ? Hole::Source::kException
             : Hole::Source::kPattern;
}

std::string scope_key(const logmap::Statement& statement, const logging::Variable& variable) {
  return fmt::format("{} {} {}", statement.class_name, variable.type, variable.name);
}

}  // namespace

HoleMaker::HoleMaker(const jvm::Program& program, const logmap::Statements& statements,
                     const Lexicon& lexicon)
    : program_(program), lexicon_(lexicon) {
  for (const logmap::Statement& statement : statements.all()) learn(statement, statement.text());
}

HoleMaker::Shape HoleMaker::shape_of(std::string_view type) {
  if (is_among(kWholeTypes, simple_type(type))) return Shape::kNumber;
  return is_among(kRealTypes, simple_type(type)) ? Shape::kReal : Shape::kText;
}

HoleMaker::Context HoleMaker::context_of(const logging::Template& text, std::size_t variable) {
  Context context{.before = lower_case_words(text.texts()[variable]),
                  .hex = text.texts()[variable].ends_with("0x")};
  while (!context.before.empty() &&
         (context.before.back() == "0x" || is_among(kLinkWords, context.before.back()))) {
    context.before.pop_back();
  }
  context.setting = names_property(text.texts()[variable]);
  const std::string& after = text.texts()[variable + 1];
  const std::size_t start = after.find_first_not_of(' ');
  if (start < after.size() && is_letter(after[start])) context.after = {lower_case_words(after).front()};
  if (start < after.size() && after[start] == '%') context.after = {"percent"};
  return context;
}

void HoleMaker::learn(const logmap::Statement& statement, const logging::Template& text) {
  const auto variables = text.variables();
  std::vector<uint64_t> keys;
  for (std::size_t index = 0; index < variables.size(); ++index) {
    const logging::Variable& variable = variables[index];
    const Context context = context_of(text, index);
    keys.push_back(key_of(subject_in(variable, context, owner_of(statement)).words));
    if (variable.name.empty()) continue;
    const auto [known, fresh] = contexts_.emplace(scope_key(statement, variable), context);
    if (!fresh && by_context(shape_of(variable.type), known->second) == nullptr) known->second = context;
    for (std::size_t other = 0; other < index; ++other) {
      if (keys[other] == keys[index] && variables[other].name != variable.name &&
          is_plain(variables[other].type) == is_plain(variable.type)) {
        namesakes_.insert(scope_key(statement, variable));
      }
    }
  }
}

std::vector<Hole> HoleMaker::holes(const logmap::Statement& statement, const logging::Template& text) const {
  std::vector<Hole> holes;
  const Words owner = owner_of(statement);
  for (const logging::Variable& variable : text.variables()) {
    const std::size_t index = holes.size();
    const std::string key = scope_key(statement, variable);
    const auto known = contexts_.find(key);
    Context context = known == contexts_.end() ? context_of(text, index) : known->second;
    context.hex = text.texts()[index].ends_with("0x");
    Hole hole = make(variable, context, owner, 0);
    if (namesakes_.contains(key)) hole.variable = stable_hash(key);
    if (variable.name.empty()) hole.variable = stable_hash(statement.id, index);

    holes.push_back(std::move(hole));
  }
  // A prefix may be empty, but a whole message may not.
  const auto is_blank = [](const Hole& hole) {
    return hole.source == Hole::Source::kPattern && hole.pattern.is_blank();
  };
  if (!holes.empty() && !text.has_words() && std::ranges::all_of(holes, is_blank)) {
    holes.back().pattern = *lexicon_.exactly(RuleKind::kText, "message");
  }
  return holes;
}

Subject HoleMaker::subject_in(const logging::Variable& variable, const Context& context, const Words& owner) {
  Subject subject = subject_of(variable);
  subject.hex |= context.hex;
  if (is_plain(variable.type)) {
    subject.type.clear();
  } else if (says_little(subject.words)) {
    subject.words = subject.type;
  }
  if (subject.words == Words{"id"}) {
    // Whose id it is stands just before it, or else it is that of the class.
    Words before = context.before;
    if (!before.empty() && before.back() == "id") before.pop_back();
    const Words& whose = before.empty() ? owner : before;
    if (!whose.empty()) subject.words.insert(subject.words.begin(), whose.back());
  }
  return subject;
}

Hole HoleMaker::make(const logging::Variable& variable, const Context& context, const Words& owner,
                     int depth) const {
  const Subject subject = subject_in(variable, context, owner);
  Hole hole{.source = source_of(variable),
            .variable = subject.computed || subject.words.empty() ? stable_hash(variable.name)
                                                                  : key_of(subject.words),
            .root = key_of(subject.root),
            .format = subject.hex && variable.format.empty() ? "%x" : variable.format,
            .type = is_throwable(variable.type) ? variable.type : "",
            .stem = stem_of(subject.words),
            .type_stem = stem_of(subject.type)};
  if (hole.source != Hole::Source::kPattern) return hole;
  hole.pattern = subject.hex ? by_words(Shape::kNumber, subject.words, context)
                             : by_type(variable, subject, context, depth);
  const Words& named = says_little(hole.stem) || hole.stem == Words{"name"} ? context.before : hole.stem;
  const bool owned = named.size() > 1 && named.back() == "name";
  hole.pattern.fill_name(named.empty() ? "item" : named[named.size() - (owned ? 2 : 1)]);
  hole.pattern.simplify();
  hole.unique = hole.pattern.is_unique();
  const bool is_setting =
      context.setting || (!hole.stem.empty() && is_among(" enabled enable disabled ", hole.stem.back()));
  if (is_setting && !hole.unique) hole.pattern = Pattern::of(Pattern::Kind::kSetting, {hole.pattern});
  return hole;
}

Pattern HoleMaker::by_type(const logging::Variable& variable, const Subject& subject, const Context& context,
                           int depth) const {
  const std::string_view simple = simple_type(variable.type);
  if (is_among(" boolean Boolean AtomicBoolean ", simple)) return Pattern::one_of({"true", "false"});
  if (is_among(" char Character ", simple)) return Pattern::one_of({"a", "d", "r", "w"});
  if (simple == "byte[]") return identity_form("[B");
  if (const Shape shape = shape_of(variable.type); shape != Shape::kText) {
    Pattern pattern = by_words(shape, subject.words, context);
    const uint64_t largest = is_among(" byte Byte ", simple)                   ? INT8_MAX
                             : is_among(" short Short ", simple)               ? INT16_MAX
                             : is_among(" int Integer AtomicInteger ", simple) ? INT32_MAX
                                                                               : INT64_MAX;
    if (pattern.largest() <= largest) return pattern;
    if (largest == INT32_MAX && pattern.is_unique()) return {.kind = Pattern::Kind::kId};
    return {.kind = Pattern::Kind::kSkewed, .low = 1, .high = std::min<uint64_t>(largest, 4096)};
  }
  if (is_among(" File Path ", simple)) {
    const Pattern* folder = lexicon_.exactly(RuleKind::kText, "dir");
    if (by_name(Shape::kText, subject.words) == folder || by_context(Shape::kText, context) == folder)
      return *folder;
  }
  if (const Pattern* rule = lexicon_.exactly(RuleKind::kType, simple)) return *rule;

  std::string internal = variable.type;
  std::ranges::replace(internal, '.', '/');
  if (const jvm::ClassId type = program_.find_class(internal)) {
    if (std::optional<Pattern> pattern = by_class(type, depth)) return std::move(*pattern);
  }
  const std::string_view noun = subject.type.empty() ? std::string_view() : subject.type.back();
  if (simple.ends_with("[]") || is_among(kListNouns, noun)) return list_of(subject.words, context);
  if (is_among(" map properties hashtable ", noun)) {
    return Pattern::of(
        Pattern::Kind::kAll,
        {Pattern::literal("{"), *lexicon_.exactly(RuleKind::kText, "key"), Pattern::literal("="),
         *lexicon_.exactly(RuleKind::kText, "value"), Pattern::literal("}")});
  }
  const bool type_tells = !is_among(kPlainTypes, simple) && by_name(Shape::kText, subject.words) == nullptr;
  return by_words(Shape::kText, type_tells ? subject.type : subject.words, context);
}

const Pattern* HoleMaker::by_name(Shape shape, const Words& words) const {
  const std::span<const std::string> all(words);
  if (shape == Shape::kText) {
    const Pattern* rule = lexicon_.ending(RuleKind::kText, all);
    return rule != nullptr ? rule : lexicon_.ending(RuleKind::kNumber, all);
  }
  for (std::size_t end = words.size(); end > 0; --end) {
    const Pattern* rule =
        lexicon_.ending(shape == Shape::kReal ? RuleKind::kReal : RuleKind::kNumber, all.first(end));
    // `blockReports` is no block, so a word before the last one cannot make an id.
    if (rule != nullptr && (end == words.size() || !rule->is_unique())) return rule;
  }
  return nullptr;
}

const Pattern* HoleMaker::by_unit(Shape shape, const Context& context) const {
  if (context.after.empty()) return nullptr;
  const std::string& unit = context.after.front();
  if (is_among(kUnits, unit)) return by_name(shape, context.after);
  if (shape != Shape::kNumber || !is_plural(unit)) return nullptr;
  const Pattern* own = by_name(shape, context.after);
  return own != nullptr && own->kind == Pattern::Kind::kSkewed ? own : by_name(shape, {"count"});
}

const Pattern* HoleMaker::by_context(Shape shape, const Context& context) const {
  if (const Pattern* rule = by_unit(shape, context)) return rule;
  if (shape == Shape::kText) return by_name(shape, context.before);
  return lexicon_.ending(shape == Shape::kReal ? RuleKind::kReal : RuleKind::kNumber, context.before);
}

Pattern HoleMaker::by_words(Shape shape, const Words& words, const Context& context) const {
  const Pattern* named = by_name(shape, words);
  // A unit says more of a quantity than its name does, though not of an id or a setting.
  const bool quantity = named != nullptr && named->kind == Pattern::Kind::kSkewed;
  if (const Pattern* rule = quantity ? by_unit(shape, context) : nullptr) return *rule;
  if (named != nullptr) return *named;
  if (shape == Shape::kText && !words.empty() && is_plural(words.back())) return list_of(words, context);
  if (const Pattern* rule = by_context(shape, context)) return *rule;
  return lexicon_.fallback(shape == Shape::kText   ? RuleKind::kText
                           : shape == Shape::kReal ? RuleKind::kReal
                                                   : RuleKind::kNumber);
}

Pattern HoleMaker::list_of(Words words, const Context& context) const {
  if (words.size() > 1 && is_among(kListNouns, words.back())) words.pop_back();
  if (!words.empty() && words.back().ends_with("sses")) words.back().pop_back();
  if (!words.empty() && (words.back().ends_with('s') || words.back().ends_with("sse")))
    words.back().pop_back();
  const Pattern* rule = by_name(Shape::kText, words);
  if (rule == nullptr) rule = by_context(Shape::kText, context);
  Pattern item = rule != nullptr ? *rule : lexicon_.fallback(RuleKind::kText);
  if (!words.empty()) item.fill_name(words.back());
  Pattern more;
  if (!item.is_unique()) {
    more = Pattern::of(Pattern::Kind::kChoice,
                       {{}, Pattern::of(Pattern::Kind::kAll, {Pattern::literal(", "), item})});
  }
  return Pattern::of(Pattern::Kind::kAll, {Pattern::literal("["), item, more, Pattern::literal("]")});
}

}  // namespace logwright::synth
