// Each piece is compressed by itself, in parallel. Gzip members and Zstandard frames can both be joined end
// to end (RFC 1952, RFC 8878).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace logwright::synth {

enum class Compression : uint8_t { kNone, kGzip, kZstd };

// "", ".gz" or ".zst".
std::string_view file_suffix(Compression compression);

// Replaces `bytes` with their compressed form.
void compress(Compression compression, std::string& bytes);

}  // namespace logwright::synth
