// The safetensors format, which holds both weights and corpora: the length of a JSON header as 8 bytes,
// the header, then the tensors' bytes, little-endian. Unlike a pickle, such a file cannot run code.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace logwright::model {

template <typename T>
inline constexpr std::string_view kDtype = std::is_same_v<T, float>      ? "F32"
                                           : std::is_same_v<T, int8_t>   ? "I8"
                                           : std::is_same_v<T, uint8_t>  ? "U8"
                                           : std::is_same_v<T, uint16_t> ? "U16"
                                                                         : "U32";

// Refers to the bytes, which must outlive it. Each of its errors names the file.
class TensorFile {
 public:
  TensorFile(std::string_view bytes, std::string name);

  const std::string& name() const { return name_; }
  // Empty if the file does not have it.
  std::string metadata(const std::string& key) const;
  bool has(const std::string& tensor) const { return tensors_.contains(tensor); }
  std::size_t rows(const std::string& tensor) const { return find(tensor).rows; }

  // `count` is how many values there must be; 0 allows any number.
  template <typename T>
  std::span<const T> values(const std::string& tensor, std::size_t count = 0) const {
    const std::string_view data = checked(tensor, kDtype<T>, sizeof(T), count);
    return {reinterpret_cast<const T*>(data.data()), data.size() / sizeof(T)};
  }

 private:
  struct Entry {
    std::string dtype;
    std::size_t rows = 0;
    std::string_view data;
  };
  const Entry& find(const std::string& tensor) const;
  std::string_view checked(const std::string& tensor, std::string_view dtype, std::size_t width,
                           std::size_t count) const;

  std::string name_;
  std::map<std::string, std::string> metadata_;
  std::map<std::string, Entry> tensors_;
};

// Writes vectors. They must outlive it.
class TensorWriter {
 public:
  void set_metadata(const std::string& key, std::string value) { metadata_[key] = std::move(value); }
  template <typename T>
  void add(std::string name, const std::vector<T>& values) {
    vectors_.push_back({std::move(name),
                        kDtype<T>,
                        values.size(),
                        {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}});
  }
  std::string bytes() const;

 private:
  struct Vector {
    std::string name;
    std::string_view dtype;
    std::size_t count;
    std::string_view data;
  };
  std::map<std::string, std::string> metadata_;
  std::vector<Vector> vectors_;
};

}  // namespace logwright::model
