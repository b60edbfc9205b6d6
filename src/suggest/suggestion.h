#pragma once

#include <string>
#include <vector>

#include "java/render.h"
#include "suggest/compose.h"
#include "suggest/locate.h"

namespace logwright::suggest {

inline constexpr std::size_t kDefaultBeam = 10;

// One value serves the terminal, the diff, --apply, SARIF and the editor.
struct Suggestion {
  std::string method;
  uint32_t rank = 1;    // among alternatives, of which one is to be taken
  uint32_t offset = 0;  // the byte just after the token that the statement follows
  logging::Level level = logging::Level::kInfo;
  std::string statement;
  std::vector<java::Edit> edits;
  float confidence = 0;  // that a statement is missing at this place
  java::Message message;
};

// The `count` best suggestions, shared among the positions, which must be sorted as `locate` sorts them.
std::vector<Suggestion> suggest_at(const model::Networks& networks, const Site& site,
                                   const std::vector<Position>& positions, std::size_t count,
                                   std::size_t beam = kDefaultBeam);

}  // namespace logwright::suggest
