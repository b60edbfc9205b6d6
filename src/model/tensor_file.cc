#include "model/tensor_file.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json_writer.h"

namespace logwright::model {

static_assert(std::endian::native == std::endian::little);

TensorFile::TensorFile(std::string_view bytes, std::string name) : name_(std::move(name)) {
  uint64_t length = UINT64_MAX;
  if (bytes.size() >= sizeof(length)) std::memcpy(&length, bytes.data(), sizeof(length));
  bytes.remove_prefix(std::min(bytes.size(), sizeof(length)));
  if (length > bytes.size()) throw Error("{}: is not a safetensors file", name_);
  const std::string_view data = bytes.substr(length);
  try {
    const nlohmann::json header = nlohmann::json::parse(bytes.substr(0, length));
    for (const auto& [key, value] : header.items()) {
      if (key == "__metadata__") {
        value.get_to(metadata_);
        continue;
      }
      const auto [begin, end] = value.at("data_offsets").get<std::array<uint64_t, 2>>();
      if (begin > end || end > data.size()) throw Error("{}: is cut short in tensor '{}'", name_, key);
      tensors_[key] = {value.at("dtype"), value.at("shape").at(0), data.substr(begin, end - begin)};
    }
  } catch (const nlohmann::json::exception&) {
    throw Error("{}: is not a safetensors file: its header is damaged", name_);
  }
}

std::string TensorFile::metadata(const std::string& key) const {
  const auto found = metadata_.find(key);
  return found == metadata_.end() ? "" : found->second;
}

const TensorFile::Entry& TensorFile::find(const std::string& tensor) const {
  const auto found = tensors_.find(tensor);
  if (found == tensors_.end()) throw Error("{}: has no tensor '{}'", name_, tensor);
  return found->second;
}

std::string_view TensorFile::checked(const std::string& tensor, std::string_view dtype, std::size_t width,
                                     std::size_t count) const {
  const Entry& entry = find(tensor);
  const bool is_aligned = reinterpret_cast<uintptr_t>(entry.data.data()) % width == 0;
  if (entry.dtype != dtype || !is_aligned || entry.rows == 0 || entry.rows > entry.data.size() ||
      (count != 0 && entry.data.size() != count * width)) {
    throw Error("{}: tensor '{}' has the wrong type or size", name_, tensor);
  }
  return entry.data;
}

std::string TensorWriter::bytes() const {
  // The format allows no padding between tensors, so the widest come first to keep each aligned.
  std::vector<Vector> vectors = vectors_;
  std::ranges::stable_sort(vectors, std::greater{}, [](const Vector& vector) {
    return vector.data.size() / std::max<std::size_t>(vector.count, 1);
  });
  std::string header;
  JsonWriter json(header);
  json.begin_object().key("__metadata__").begin_object();
  for (const auto& [key, value] : metadata_) json.field(key, value);
  json.end_object();
  std::size_t offset = 0;
  for (const Vector& vector : vectors) {
    json.key(vector.name)
        .begin_object()
        .field("dtype", vector.dtype)
        .array("shape", std::array{vector.count});
    json.array("data_offsets", std::array{offset, offset + vector.data.size()}).end_object();
    offset += vector.data.size();
  }
  json.end_object();
  header.resize((header.size() + 7) / 8 * 8, ' ');

  const uint64_t length = header.size();
  std::string bytes(reinterpret_cast<const char*>(&length), sizeof(length));
  bytes.reserve(sizeof(length) + length + offset);
  bytes += header;
  for (const Vector& vector : vectors) bytes += vector.data;
  return bytes;
}

}  // namespace logwright::model
