#include "suggest/samples.h"

#include <algorithm>

#include "java/names.h"

namespace logwright::suggest {

std::vector<Sample> samples_of(const Document& document) {
  std::vector<Sample> samples;
  const java::SourceFile& file = document.file();
  if (document.logs().calls().empty() || file.is_generated()) return samples;
  for (const java::Member& member : file.members()) {
    const auto calls = document.logs().calls_in(member.code);
    if (calls.empty() || member.kind == java::MemberKind::kField ||
        member.kind == java::MemberKind::kEnumConstant)
      continue;
    const Outline outline = document.outline(member);
    for (const java::LogCall& call : calls) {
      if (!java::one_of(file.tokens()[call.tokens.first - 1], {"{", "}", ";", ":"})) continue;
      const std::string pattern = call.message.pattern();
      uint64_t words = 0;
      for (const std::string_view word : java::split_words(pattern))
        words = mix_hash(words, model::word_key(word));
      const Signatures signatures = outline.signatures(outline.gap_after(call.tokens.first - 1));
      samples.push_back({&document,
                         &member,
                         &call,
                         {mix_hash(words, model::folded_hash(member.name)),
                          mix_hash(mix_hash(words, signatures[4]), signatures[5])}});
    }
  }
  return samples;
}

Cut cut_out(const java::SourceFile& file, const java::Member& member, java::TokenRange statement) {
  const java::Tokens& tokens = file.tokens();
  const uint32_t start = tokens.begin(member.tokens.first);
  const std::string_view text = file.text_of(member.tokens);
  return {std::string(text.substr(0, tokens.begin(statement.first) - start))
              .append(text.substr(tokens.end(statement.last - 1) - start)),
          statement.first - 1 - member.tokens.first};
}

const java::Slot* slot_after(const java::Method& method, uint32_t token) {
  const auto slot = std::ranges::find(method.slots(), token, &java::Slot::token);
  return slot == method.slots().end() ? nullptr : &*slot;
}

}  // namespace logwright::suggest
