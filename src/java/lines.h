#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace logwright::java {

// The lines of a text, which end in LF, CR or CR LF (JLS 3.4) and count from 1.
class Lines {
 public:
  explicit Lines(std::string_view text);

  uint32_t count() const { return starts_.size() - 1; }
  uint32_t line_of(uint32_t offset) const;
  // Line count() + 1 starts at the end of the text.
  uint32_t start(uint32_t line) const { return starts_[line - 1]; }
  // Without its ending.
  std::string_view text(uint32_t line) const;

 private:
  std::string_view text_;
  std::vector<uint32_t> starts_;
};

}  // namespace logwright::java
