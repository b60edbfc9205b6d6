#include "synth/values/subject.h"

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"

namespace logwright::synth {
namespace {

// Calls that only change how their argument is printed, as do those whose name ends in `String`.
constexpr std::string_view kConversions = " valueOf asList join ";
constexpr std::string_view kSilentSteps =
    " this toString mkString get trim intValue longValue toLowerCase toUpperCase getAbsoluteFile "
    "toAbsolutePath ";
// These need the name before them to mean anything.
constexpr std::string_view kVagueWords = " id name size length path key value type state status count ";
// These add nothing to the name before them.
constexpr std::string_view kFillerWords = " str string obj ref arg ";

std::string without_arguments(std::string_view expression) {
  std::string plain;
  int depth = 0;
  for (const char c : expression) {
    const int step = c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    depth += step;
    if (depth == 0 && step == 0) plain += c;
  }
  return plain;
}

// Where the arguments start of the call that `expression` ends with.
std::size_t last_call_opens(std::string_view expression) {
  int depth = 0;
  for (std::size_t at = expression.ends_with(')') ? expression.size() : 0; at-- > 0;) {
    depth += expression[at] == ')' ? 1 : expression[at] == '(' ? -1 : 0;
    if (depth == 0) return at;
  }
  return std::string_view::npos;
}

Words words_of_step(std::string_view step) {
  Words words = lower_case_words(after_last(step, "$"));
  if (words.size() > 1 && is_among(" get is the m ", words.front())) words.erase(words.begin());
  if (words.empty()) return words;
  // `offsetInBlock` is an offset.
  words.erase(std::find_if(words.begin() + 1, words.end(),
                           [](auto& word) { return is_among(" in of per for to on at ", word); }),
              words.end());
  for (const std::string_view prefix : {"new", "old", "last"}) {  // as in `newlength`
    if (words.size() == 1 && words[0].starts_with(prefix) && words[0].size() >= prefix.size() + 5) {
      words = {std::string(prefix), words[0].substr(prefix.size())};
    }
  }
  if (words.size() > 1 && is_among(kFillerWords, words.back())) words.pop_back();
  return words;
}

}  // namespace

bool is_among(std::string_view list, std::string_view word) {
  return contains(list, " " + std::string(word) + " ");
}

bool says_little(const Words& words) { return words.empty() || (words.size() == 1 && words[0].size() <= 2); }

Subject subject_of(const logging::Variable& variable) {
  Subject subject{.type = lower_case_words(after_last(variable.type, ".$"))};
  std::string_view expression = variable.name;
  for (std::size_t open = 0; (open = last_call_opens(expression)) != std::string_view::npos;) {
    const std::string_view call = after_last(expression.substr(0, open), ".");
    if (!(is_among(kConversions, call) || (call.ends_with("String") && call != "mkString")) ||
        expression[open + 1] == ')')
      break;
    subject.hex |= call == "toHexString" || call == "zxidToString";
    expression = expression.substr(open + 1, expression.size() - open - 2);
    if (expression.starts_with('"')) expression = after_last(expression, " ");  // a separator came first
  }
  // `conf.get("io.file.buffer.size")` is about its key.
  if (const std::size_t quote = expression.find("(\""); quote != std::string_view::npos) {
    subject.words = lower_case_words(split(expression.substr(quote), '"')[1]);
    if (!subject.words.empty()) return subject;
  }
  if (expression.ends_with(".name()")) expression.remove_suffix(7);  // of an enum constant
  std::string chain = without_arguments(expression);
  subject.computed = contains(chain, " ");
  if (contains(chain, " - ") && !chain.ends_with(" - 1")) return subject;
  chain = chain.substr(0, chain.find(' '));

  std::vector<std::string_view> steps = split(chain, '.');
  std::erase_if(steps, [](std::string_view step) { return step.empty() || is_among(kSilentSteps, step); });
  if (steps.empty()) return subject;
  subject.root = words_of_step(steps.front());
  subject.words = words_of_step(steps.back());
  if (expression.ends_with("s.length") && !expression.ends_with("ytes.length")) subject.words = {"count"};
  if (steps.size() > 1 && subject.words.size() == 1 && is_among(kVagueWords, subject.words[0])) {
    const Words owner = words_of_step(steps[steps.size() - 2]);
    if (!says_little(owner)) subject.words.insert(subject.words.begin(), owner.begin(), owner.end());
  }
  return subject;
}

Words stem_of(Words words) {
  if (words.size() > 1 && words.back() == "id") words.pop_back();
  return words;
}

uint64_t key_of(const Words& words) {
  uint64_t key = 0;
  for (const std::string& word : stem_of(words)) key = stable_hash(word, key);
  return key;
}

}  // namespace logwright::synth
