#include "jvm/zip.h"

#include <algorithm>
#include <memory>

#include <libdeflate.h>

#include "jvm/byte_cursor.h"

namespace logwright::jvm {
namespace {

constexpr std::string_view kLocalHeader = "PK\x03\x04";
constexpr std::string_view kCentralHeader = "PK\x01\x02";
constexpr std::string_view kEndRecord = "PK\x05\x06";
constexpr std::string_view kZip64EndRecord = "PK\x06\x06";
constexpr std::string_view kZip64Locator = "PK\x06\x07";
constexpr std::size_t kEndRecordSize = 22;
constexpr std::size_t kZip64LocatorSize = 20;
constexpr std::size_t kLongestComment = 0xFFFF;
constexpr std::uint32_t kSeeZip64 = 0xFFFFFFFF;
constexpr std::uint16_t kStored = 0;
constexpr std::uint16_t kDeflated = 8;
constexpr std::uint64_t kHighestDeflateRatio = 1032;

struct Directory {
  std::string_view bytes;
  std::uint64_t preamble = 0;  // what the archive's own offsets leave out
};

// The directory that the end record at `end` describes, if that really is an end record.
bool read_end_record(std::string_view archive, std::size_t end, Directory& directory) {
  ByteCursor cursor(archive, end + 12);
  std::uint64_t size = cursor.little_endian<std::uint32_t>();
  std::uint64_t offset = cursor.little_endian<std::uint32_t>();
  if (end >= kZip64LocatorSize && archive.substr(end - kZip64LocatorSize).starts_with(kZip64Locator)) {
    end = archive.rfind(kZip64EndRecord, end - kZip64LocatorSize);
    if (end == std::string_view::npos) {
      return false;
    }
    cursor = ByteCursor(archive, end + 40);
    size = cursor.little_endian<std::uint64_t>();
    offset = cursor.little_endian<std::uint64_t>();
  }
  if (size > end || offset > end - size) {
    return false;
  }
  directory = {archive.substr(end - size, size), end - size - offset};
  return size == 0 ? end == 0 : directory.bytes.starts_with(kCentralHeader);
}

Directory find_directory(std::string_view archive) {
  const std::size_t tail = archive.size() - std::min(archive.size(), kEndRecordSize + kLongestComment);
  Directory directory;
  for (std::size_t end = archive.size(); end >= tail + kEndRecordSize; --end) {
    const std::size_t start = end - kEndRecordSize;
    if (archive.substr(start).starts_with(kEndRecord) && read_end_record(archive, start, directory)) {
      return directory;
    }
  }
  throw FormatError(archive.starts_with(kLocalHeader) ? "the archive is cut short: its directory is missing"
                                                      : "it is not a jar, a class file or a folder");
}

void read_zip64_sizes(std::string_view extra, ZipEntry& entry) {
  ByteCursor fields(extra);
  while (fields.position() + 4 <= extra.size()) {
    const auto id = fields.little_endian<std::uint16_t>();
    ByteCursor field(fields.take(fields.little_endian<std::uint16_t>()));
    if (id == 1) {
      for (std::uint64_t* value : {&entry.size, &entry.compressed_size, &entry.header_offset}) {
        *value = *value == kSeeZip64 ? field.little_endian<std::uint64_t>() : *value;
      }
      return;
    }
  }
}

ZipEntry read_entry(ByteCursor& cursor) {
  if (cursor.take(4) != kCentralHeader) {
    throw FormatError("the archive's directory is damaged");
  }
  ZipEntry entry;
  cursor.skip(4);  // versions
  entry.encrypted = (cursor.little_endian<std::uint16_t>() & 1U) != 0;
  entry.method = cursor.little_endian<std::uint16_t>();
  cursor.skip(4);  // time
  entry.crc = cursor.little_endian<std::uint32_t>();
  entry.compressed_size = cursor.little_endian<std::uint32_t>();
  entry.size = cursor.little_endian<std::uint32_t>();
  const auto name_size = cursor.little_endian<std::uint16_t>();
  const auto extra_size = cursor.little_endian<std::uint16_t>();
  const auto comment_size = cursor.little_endian<std::uint16_t>();
  cursor.skip(8);  // disk and attributes
  entry.header_offset = cursor.little_endian<std::uint32_t>();
  entry.name = cursor.take(name_size);
  const std::string_view extra = cursor.take(extra_size);
  cursor.skip(comment_size);
  if (std::max({entry.size, entry.compressed_size, entry.header_offset}) == kSeeZip64) {
    read_zip64_sizes(extra, entry);
  }
  return entry;
}

void inflate_into(std::string_view compressed, char* out, std::size_t size) {
  thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)>
      decompressor(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (libdeflate_deflate_decompress(decompressor.get(), compressed.data(), compressed.size(), out, size,
                                    nullptr) != LIBDEFLATE_SUCCESS) {
    throw FormatError("its compressed data is damaged");
  }
}

}  // namespace

std::vector<ZipEntry> list_zip(std::string_view archive) {
  const Directory directory = find_directory(archive);
  std::vector<ZipEntry> entries;
  for (ByteCursor cursor(directory.bytes); !cursor.at_end();) {
    entries.push_back(read_entry(cursor));
    entries.back().header_offset += directory.preamble;
  }
  return entries;
}

void check_extractable(const ZipEntry& entry) {
  if (entry.encrypted) {
    throw FormatError("it is encrypted");
  }
  if (entry.method != kStored && entry.method != kDeflated) {
    throw FormatError("it is compressed by a method that Java cannot read");
  }
  const bool plausible = entry.method == kStored ? entry.size == entry.compressed_size
                                                 : entry.size / kHighestDeflateRatio <= entry.compressed_size;
  if (!plausible) {
    throw FormatError("its recorded size is impossible");
  }
}

void extract(std::string_view archive, const ZipEntry& entry, char* out) {
  check_extractable(entry);
  ByteCursor cursor(archive, entry.header_offset);
  if (cursor.take(4) != kLocalHeader) {
    throw FormatError("its header in the archive is damaged");
  }
  cursor.skip(22);  // streamed entries have no sizes here, so the directory's are used
  const auto name_size = cursor.little_endian<std::uint16_t>();
  const auto extra_size = cursor.little_endian<std::uint16_t>();
  cursor.skip(std::size_t{name_size} + extra_size);
  const std::string_view data = cursor.take(entry.compressed_size);
  if (entry.method == kStored) {
    std::ranges::copy(data, out);
  } else {
    inflate_into(data, out, entry.size);
  }
  if (libdeflate_crc32(0, out, entry.size) != entry.crc) {
    throw FormatError("its checksum is wrong");
  }
}

}  // namespace logwright::jvm
