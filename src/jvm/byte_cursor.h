#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace logwright::jvm {

// Bytes that do not follow the class file or zip format.
class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Reads foreign bytes. Every read is bounds-checked and throws FormatError past the end.
class ByteCursor {
 public:
  explicit ByteCursor(std::string_view bytes, std::uint64_t position = 0) : bytes_(bytes) { skip(position); }

  std::size_t position() const { return position_; }
  bool at_end() const { return position_ == bytes_.size(); }

  std::string_view take(std::uint64_t count) {
    if (count > bytes_.size() - position_) {
      throw FormatError("the data ends too early");
    }
    const std::string_view taken(bytes_.data() + position_, count);
    position_ += count;
    return taken;
  }
  void skip(std::uint64_t count) { take(count); }

  // Big-endian, as in class files.
  std::uint8_t u1() { return big_endian<std::uint8_t>(); }
  std::uint16_t u2() { return big_endian<std::uint16_t>(); }
  std::uint32_t u4() { return big_endian<std::uint32_t>(); }
  std::uint64_t u8() { return big_endian<std::uint64_t>(); }

  // Little-endian, as in zip files.
  template <typename T>
  T little_endian() {
    const std::string_view bytes = take(sizeof(T));
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < sizeof(T); ++i) {
      value |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << (8 * i);
    }
    return static_cast<T>(value);
  }

 private:
  template <typename T>
  T big_endian() {
    std::uint64_t value = 0;
    for (const char byte : take(sizeof(T))) {
      value = (value << 8U) | static_cast<std::uint8_t>(byte);
    }
    return static_cast<T>(value);
  }

  std::string_view bytes_;
  std::size_t position_ = 0;
};

}  // namespace logwright::jvm
