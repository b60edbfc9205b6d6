#pragma once

#include <compare>
#include <cstdint>
#include <utility>
#include <vector>

namespace logwright {

// A typed handle into an owning table: `using MethodId = Id<struct MethodTag>`. The default is "none".
template <typename Tag>
struct Id {
  static constexpr uint32_t kNone = UINT32_MAX;
  uint32_t value = kNone;

  constexpr Id() = default;
  constexpr explicit Id(std::size_t index) : value(static_cast<uint32_t>(index)) {}
  constexpr explicit operator bool() const { return value != kNone; }
  friend constexpr auto operator<=>(Id, Id) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, Id id) {
    return Hash::combine(std::move(hash), id.value);
  }
};

// The ids from `first` up to, but without, `last`.
template <typename IdType>
struct IdRange {
  uint32_t first = 0;
  uint32_t last = 0;

  struct Iterator {
    uint32_t value;
    IdType operator*() const { return IdType(value); }
    Iterator& operator++() {
      ++value;
      return *this;
    }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {first}; }
  Iterator end() const { return {last}; }
  std::size_t size() const { return last - first; }
};

// A vector that is indexed by one kind of id.
template <typename IdType, typename T>
class IdVector : public std::vector<T> {
  using Base = std::vector<T>;

 public:
  using Base::Base;
  decltype(auto) operator[](IdType id) { return Base::operator[](id.value); }
  decltype(auto) operator[](IdType id) const { return Base::operator[](id.value); }
  IdRange<IdType> ids() const { return {0, static_cast<uint32_t>(Base::size())}; }
  IdType add(T item) {
    Base::push_back(std::move(item));
    return IdType(Base::size() - 1);
  }
};

}  // namespace logwright
