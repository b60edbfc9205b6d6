// A sample is a method with one logging statement taken out (FastLog's protocol). Its other statements,
// their guards and the emptied block stay.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "suggest/site.h"

namespace logwright::suggest {

struct Sample {
  const Document* document = nullptr;
  const java::Member* member = nullptr;
  const java::LogCall* call = nullptr;
  // Two samples that share either are near-duplicates: the same words in a method of the same name, or
  // between the same statements.
  std::array<uint64_t, 2> identities{};
};

// A statement that is the whole body of a branch, without braces, gives no sample: it follows no slot.
std::vector<Sample> samples_of(const Document& document);

// A member's text without some statement of it.
struct Cut {
  std::string text;
  uint32_t token = 0;  // of that text: the one that the statement followed
};
Cut cut_out(const java::SourceFile& file, const java::Member& member, java::TokenRange statement);

const java::Slot* slot_after(const java::Method& method, uint32_t token);

}  // namespace logwright::suggest
