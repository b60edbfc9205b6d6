#include <algorithm>

#include "java/slots.h"

namespace logwright::java {
namespace {

template <typename T>
void keep_common(std::vector<T>& ours, const std::vector<T>& theirs) {
  std::erase_if(ours, [&](const T& item) { return std::ranges::find(theirs, item) == theirs.end(); });
}

}  // namespace

void Facts::join(const Facts& other) {
  if (!other.reachable) return;
  if (!reachable) {
    *this = other;
    return;
  }
  keep_common(assigned, other.assigned);
  keep_common(assigned_fields, other.assigned_fields);
  keep_common(non_null, other.non_null);
  keep_common(null, other.null);
}

void Facts::forget(const std::string& name) {
  const auto outdated = [&](const std::string& text) {
    return text.starts_with(name) && (text.size() == name.size() || text[name.size()] == '.');
  };
  std::erase_if(non_null, outdated);
  std::erase_if(null, outdated);
}

}  // namespace logwright::java
