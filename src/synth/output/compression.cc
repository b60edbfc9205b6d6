#include "synth/output/compression.h"

#include <libdeflate.h>
#include <zstd.h>

#include <memory>

#include "base/error.h"

namespace logwright::synth {
namespace {

constexpr int kGzipLevel = 3;
constexpr int kZstdLevel = 3;

std::string gzip_member(std::string_view bytes) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(kGzipLevel), &libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string out(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()), '\0');
  out.resize(libdeflate_gzip_compress(compressor.get(), bytes.data(), bytes.size(), out.data(), out.size()));
  return out;
}

std::string zstd_frame(std::string_view bytes) {
  std::string out(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), kZstdLevel);
  if (ZSTD_isError(size) != 0) throw Error("cannot compress: {}", ZSTD_getErrorName(size));
  out.resize(size);
  return out;
}

}  // namespace

std::string_view file_suffix(Compression compression) {
  return compression == Compression::kGzip ? ".gz" : compression == Compression::kZstd ? ".zst" : "";
}

void compress(Compression compression, std::string& bytes) {
  if (compression == Compression::kGzip) bytes = gzip_member(bytes);
  if (compression == Compression::kZstd) bytes = zstd_frame(bytes);
}

}  // namespace logwright::synth
