#include "logging/template.h"

#include <algorithm>

namespace logwright::logging {

void Template::append(Variable variable) {
  variables_.push_back(std::move(variable));
  texts_.emplace_back();
}

void Template::append(const Template& other) {
  texts_.back() += other.texts_.front();
  texts_.insert(texts_.end(), other.texts_.begin() + 1, other.texts_.end());
  variables_.insert(variables_.end(), other.variables_.begin(), other.variables_.end());
}

std::string Template::str() const {
  std::string out = texts_.front();
  for (std::size_t index = 1; index < texts_.size(); ++index) out.append(kWildcard).append(texts_[index]);
  return out;
}

bool Template::has_words() const {
  const auto is_letter = [](unsigned char byte) {
    return byte >= 0x80 || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
  };
  return std::ranges::any_of(texts_,
                             [&](const std::string& text) { return std::ranges::any_of(text, is_letter); });
}

bool Template::fits(std::string_view message) const {
  if (is_constant()) return message == texts_.front();
  if (!message.starts_with(texts_.front())) return false;
  message.remove_prefix(texts_.front().size());
  for (std::size_t index = 1; index + 1 < texts_.size(); ++index) {
    const std::size_t found = message.find(texts_[index]);
    if (found == std::string_view::npos) return false;
    message.remove_prefix(found + texts_[index].size());
  }
  return message.ends_with(texts_.back());
}

}  // namespace logwright::logging
