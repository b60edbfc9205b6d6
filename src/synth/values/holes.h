// Decides how each run-time value of a template is made up, from its type, its name and the words around it.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <optional>
#include <string>
#include <vector>

#include "jvm/program.h"
#include "logmap/statement.h"
#include "synth/values/lexicon.h"
#include "synth/values/subject.h"

namespace logwright::synth {

struct Hole {
  enum class Source : uint8_t { kPattern, kException, kExceptionMessage, kExceptionClass };

  Source source = Source::kPattern;
  Pattern pattern;
  uint64_t variable = 0;  // the same for all holes that name one thing
  uint64_t root = 0;      // likewise, for the variable that the expression starts from
  std::string format;     // a printf conversion to apply to the pattern's text
  std::string type;       // of an exception
  Words stem;             // what it names, for --session
  Words type_stem;
  bool unique = false;  // no two sequences have the same value
  bool is_session = false;
};

class HoleMaker {
 public:
  HoleMaker(const jvm::Program& program, const logmap::Statements& statements, const Lexicon& lexicon);

  std::vector<Hole> holes(const logmap::Statement& statement, const logging::Template& text) const;

 private:
  enum class Shape : uint8_t { kNumber, kReal, kText };

  struct Context {
    Words before;
    Words after;
    bool hex = false;
    bool setting = false;  // it is the value of a property
  };

  // A variable has one rule throughout its class, even where only one statement's words explain it.
  void learn(const logmap::Statement& statement, const logging::Template& text);
  Hole make(const logging::Variable& variable, const Context& context, const Words& owner, int depth) const;
  Pattern by_type(const logging::Variable& variable, const Subject& subject, const Context& context,
                  int depth) const;
  // What the class itself says of how it prints (objects.cc).
  std::optional<Pattern> by_class(jvm::ClassId type, int depth) const;
  std::optional<Pattern> by_to_string(jvm::MethodId to_string, jvm::ClassId type, int depth) const;
  static Pattern identity_form(std::string_view type);
  Pattern by_words(Shape shape, const Words& words, const Context& context) const;
  const Pattern* by_name(Shape shape, const Words& words) const;
  const Pattern* by_context(Shape shape, const Context& context) const;
  Pattern list_of(Words words, const Context& context) const;
  static Subject subject_in(const logging::Variable& variable, const Context& context, const Words& owner);
  const Pattern* by_unit(Shape shape, const Context& context) const;
  static Shape shape_of(std::string_view type);
  static Context context_of(const logging::Template& text, std::size_t variable);

  const jvm::Program& program_;
  const Lexicon& lexicon_;
  absl::flat_hash_map<std::string, Context> contexts_;  // by class and expression
  absl::flat_hash_set<std::string> namesakes_;          // those that share a statement with their like
};

}  // namespace logwright::synth
