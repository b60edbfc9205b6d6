// Reads a zip archive that is already in memory (PKWARE APPNOTE 4.3), Zip64 included. Data may
// precede the archive, as a jmod's header or a launch script does. Entries can be extracted from
// several threads at once. Everything here throws FormatError.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace logwright::jvm {

struct ZipEntry {
  std::string_view name;
  std::uint64_t header_offset = 0;  // in the bytes given, whatever precedes the archive
  std::uint64_t compressed_size = 0;
  std::uint64_t size = 0;
  std::uint32_t crc = 0;
  std::uint16_t method = 0;
  bool encrypted = false;
};

std::vector<ZipEntry> list_zip(std::string_view archive);

// Rejects an entry that cannot be extracted, before anyone allocates `entry.size` bytes for it.
void check_extractable(const ZipEntry& entry);

// Writes `entry.size` bytes to `out` and verifies their checksum.
void extract(std::string_view archive, const ZipEntry& entry, char* out);

}  // namespace logwright::jvm
