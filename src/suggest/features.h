// The features that the locator and the composer share.
#pragma once

#include <string>

#include "model/rows.h"
#include "suggest/site.h"

namespace logwright::suggest {

// Groups counts and distances: 0 to 4 stand alone, and the groups then grow by half.
int coarse(int64_t count);
// Groups likenesses, which are mostly small.
int coarse_likeness(float likeness);

enum class Role : uint8_t { kKeyword, kCall, kType, kConstant, kSelector, kVariable, kString, kNumber };

// Whether a token gets rows. Punctuation is a feature of the next row instead, and `this.` and modifiers
// say nothing.
bool is_content(const java::Tokens& tokens, uint32_t token);
Role role_of(const java::Tokens& tokens, uint32_t token);
// The last few marks of punctuation before a token.
std::string punctuation_before(const java::Tokens& tokens, uint32_t token);

// The statement of the method that has this token, or null.
const java::LogCall* log_at(const java::Method& method, uint32_t token);

// Adds to the last row what encloses a slot and what stands beside it.
void add_structure(model::Rows& rows, const Site& site, const java::Slot& slot);

}  // namespace logwright::suggest
