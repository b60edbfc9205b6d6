// What an expression such as `Long.toHexString(this.session.getId())` is about: here, "session id".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "logging/template.h"

namespace logwright::synth {

using Words = std::vector<std::string>;

struct Subject {
  Words words;            // empty if the expression says nothing
  Words root;             // of the variable that the expression starts from
  Words type;             // of the type's simple name
  bool computed = false;  // it is arithmetic on what `words` name
  bool hex = false;       // it is printed in hexadecimal
};

// Whether `list`, in which each word stands between spaces, has this one.
bool is_among(std::string_view list, std::string_view word);

Subject subject_of(const logging::Variable& variable);

// Whether a name is as short as `b` or `sd`.
bool says_little(const Words& words);

// `words` without a final "id", so that `block` and `blockId` name one thing.
Words stem_of(Words words);
uint64_t key_of(const Words& words);

}  // namespace logwright::synth
