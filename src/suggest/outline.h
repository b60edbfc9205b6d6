// A member as a flat run of segments (a statement, a block's header, a closing brace) with gaps between
// them. It is read from tokens alone, so a whole project can be compared with a slot. Logging statements
// and their guards are left out: a gap looks the same whether or not it is logged.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "java/log_call.h"
#include "model/rows.h"

namespace logwright::suggest {

// Ways in which two gaps can be the same, from their shape alone to the exact statement before.
inline constexpr std::size_t kSignatures = 10;
using Signatures = std::array<model::Key, kSignatures>;

struct Term {
  model::Key key;
  float weight;
  bool is_in_code = true;  // otherwise only the statement's own message has it
};
// The names around a gap: a unit vector, sorted by key.
using Fingerprint = std::vector<Term>;

// Whether the code around the gap has this word.
bool has_term(const Fingerprint& fingerprint, model::Key key);

class Outline {
 public:
  // `logs` are those in `range`, which is a member named `name`.
  Outline(const java::Tokens& tokens, java::TokenRange range, std::string_view name,
          std::span<const java::LogCall> logs, const java::LogCallReader& reader);

  struct Segment {
    java::TokenRange tokens;
    uint32_t header = 0;  // the segment that opens the block around the gap after this one
    model::Key kind = 0;  // its keyword, or whether it assigns or calls
    model::Key callee = 0;
    model::Key exact = 0;
  };
  // Gap i follows segment i.
  const std::vector<Segment>& segments() const { return segments_; }
  // The gap in which a statement that follows this token lies.
  uint32_t gap_after(uint32_t token) const;
  // The segment that has this token, or the next one.
  uint32_t segment_of(uint32_t token) const;

  Signatures signatures(uint32_t gap) const;
  // With `message`, its words count as names around the gap.
  Fingerprint fingerprint(uint32_t gap, const java::Message* message = nullptr) const;

 private:
  void add_segment(java::TokenRange range, std::vector<uint32_t>& open);

  const java::Tokens& tokens_;
  std::string_view name_;
  std::vector<Segment> segments_;
};

}  // namespace logwright::suggest
