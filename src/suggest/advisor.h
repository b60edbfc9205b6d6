// The two questions that users ask: what would you log in this method, and what is missing in this file?
#pragma once

#include <absl/functional/function_ref.h>

#include <vector>

#include "suggest/settings.h"
#include "suggest/suggestion.h"

namespace logwright::suggest {

class Advisor {
 public:
  Advisor(const model::Networks& networks, const Settings& settings, std::size_t beam = kDefaultBeam)
      : networks_(networks), settings_(settings), beam_(beam) {}

  // The `count` best suggestions for the method around a line, however unsure. With `here`, they are all
  // for the slot that follows that line's code. Throws Error, without the file's name, if there is no such
  // method or slot.
  std::vector<Suggestion> at_line(const Surroundings& surroundings, uint32_t line, bool here,
                                  std::size_t count) const;

  // The `count` best for the slot that follows a line's code, or, as after a `return`, for the last one
  // before that. They have no confidence, since the locator is not asked. Throws like at_line.
  std::vector<Suggestion> near_line(const Surroundings& surroundings, uint32_t line, std::size_t count) const;

  // The confident suggestions for those members of the file that `wanted` accepts, the surest first. A block
  // gets at most one, and none if it has a statement already.
  std::vector<Suggestion> confident(const Surroundings& surroundings,
                                    absl::FunctionRef<bool(const java::Member&)> wanted) const;

 private:
  // Several drafts for each slot, the best first.
  std::vector<Suggestion> confident_in(const Surroundings& surroundings, const java::Member& member) const;

  const model::Networks& networks_;
  const Settings& settings_;
  std::size_t beam_;
};

// The edits of several suggestions for one file, sorted, with a field or an import that they share once.
std::vector<java::Edit> merged_edits(const std::vector<Suggestion>& suggestions);

}  // namespace logwright::suggest
