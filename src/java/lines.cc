#include "java/lines.h"

#include <algorithm>

namespace logwright::java {

Lines::Lines(std::string_view text) : text_(text), starts_{0} {
  for (uint32_t at = 1; at < text.size(); ++at) {
    if (text[at - 1] == '\n' || (text[at - 1] == '\r' && text[at] != '\n')) starts_.push_back(at);
  }
  starts_.push_back(text.size());
}

uint32_t Lines::line_of(uint32_t offset) const {
  return std::upper_bound(starts_.begin(), starts_.end() - 1, offset) - starts_.begin();
}

std::string_view Lines::text(uint32_t line) const {
  const std::string_view whole = text_.substr(start(line), start(line + 1) - start(line));
  return whole.substr(0, whole.find_last_not_of("\r\n") + 1);
}

}  // namespace logwright::java
