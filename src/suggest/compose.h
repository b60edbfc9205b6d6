// FastLog's second stage: what the statement at a slot says.
#pragma once

#include <vector>

#include "model/networks.h"
#include "suggest/site.h"

namespace logwright::suggest {

struct Draft {
  java::Message message;
  float score = 0;  // what it is ranked by
};

// Up to `count` different messages, the best first, which does not depend on `count`. `beam` is the width
// of the search.
std::vector<Draft> compose(const model::Networks& networks, const Site& site, const java::Slot& slot,
                           std::size_t count, std::size_t beam);

// How alike two messages are, from 0 to 1, by the words, values and pairs of them that they share.
float message_likeness(const java::Message& first, const java::Message& second);

}  // namespace logwright::suggest
