#include "logmap/probing/text.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace logwright::logmap::probing {
namespace {

using logging::Template;

bool is_word_byte(char byte) {
  return is_letter(byte) || is_digit(byte) || static_cast<unsigned char>(byte) >= 0x80;
}

// What two texts start or end with, in whole words.
template <typename Iterator>
std::size_t shared_length(Iterator first, Iterator last, Iterator other_first, Iterator other_last) {
  auto [stop, other_stop] = std::mismatch(first, last, other_first, other_last);
  if (stop == last && other_stop == other_last) return last - first;
  while (stop != first && is_word_byte(*(stop - 1))) --stop;
  return stop - first;
}

// A template that fits all that either does.
Template generalize(const Template& left, const Template& right) {
  if (left == right) return left;
  const std::size_t variables = std::min(left.variables().size(), right.variables().size());
  Template out;
  std::size_t same = 0;
  for (; same < variables && left.texts()[same] == right.texts()[same]; ++same) {
    out.append(left.texts()[same]);
    out.append(left.variables()[same]);
  }
  const std::string_view one = left.texts()[same];
  const std::string_view other = right.texts()[same];
  const std::size_t prefix = shared_length(one.begin(), one.end(), other.begin(), other.end());
  out.append(one.substr(0, prefix));
  const auto tail = [&](const Template& whole) {
    return std::string_view(whole.texts().back()).substr(whole.variables().size() == same ? prefix : 0);
  };
  const std::string_view end = tail(left);
  const std::size_t suffix =
      shared_length(end.rbegin(), end.rend(), tail(right).rbegin(), tail(right).rend());
  if (out.is_constant() || prefix > 0) out.append(logging::Variable{"java.lang.String"});
  out.append(end.substr(end.size() - suffix));
  return out;
}

}  // namespace

std::optional<std::string> Text::constant() const {
  if (alternatives_.size() != 1 || !alternatives_[0].is_constant()) return std::nullopt;
  return alternatives_[0].texts()[0];
}

bool Text::has_words() const {
  return !empty() && std::ranges::all_of(alternatives_, [](const Template& one) {
    return one.is_constant() || one.has_words();
  });
}

bool Text::has_any_words() const { return std::ranges::any_of(alternatives_, &Template::has_words); }

bool Text::is_open() const {
  return std::ranges::any_of(alternatives_, [](const Template& one) {
    return !one.is_constant() && std::ranges::all_of(one.texts(), &std::string::empty);
  });
}

Incomplete Text::incomplete() const {
  if (lost_ != Incomplete::kNo) return lost_;
  const auto may_hide_words = [](const logging::Variable& variable) {
    return variable.type.empty() || contains(variable.type, ".") || is_upper(variable.type[0]);
  };
  for (const Template& one : alternatives_) {
    if (one.has_words() || std::ranges::none_of(one.variables(), may_hide_words)) continue;
    const bool whole =
        opaque_ == Incomplete::kReference || opaque_ == Incomplete::kBundle || one.variables().size() == 1;
    return whole && opaque_ != Incomplete::kNo ? opaque_ : Incomplete::kNoWords;
  }
  return Incomplete::kNo;
}

void Text::append(const Text& other) {
  derive_from(other);
  if (other.alternatives_.size() == 1) {
    for (Template& alternative : alternatives_) alternative.append(other.alternatives_[0]);
    return;
  }
  if (alternatives_.size() * other.alternatives_.size() > kMostAlternatives) {
    Text merged = other;
    merged.collapse();
    return append(merged);
  }
  const auto starts = std::exchange(alternatives_, {});
  for (const Template& start : starts) {
    for (const Template& end : other.alternatives_) {
      Template joined = start;
      joined.append(end);
      add(std::move(joined));
    }
  }
}

void Text::unite(const Text& other) {
  derive_from(other);
  for (const Template& alternative : other.alternatives_) add(alternative);
}

void Text::add(Template alternative) {
  const auto same_text = [&](const Template& known) {
    return std::ranges::equal(known.texts(), alternative.texts());
  };
  if (std::ranges::any_of(alternatives_, same_text)) return;
  const bool merged = lost_ == Incomplete::kAlternatives && alternatives_.size() == 1;
  if (merged && alternatives_[0].fits(alternative.str())) return;
  alternatives_.push_back(std::move(alternative));
  if (alternatives_.size() > kMostAlternatives) collapse();
}

void Text::open_end(Incomplete lost) {
  transform([](Template one) {
    if (one.is_constant() || !one.texts().back().empty()) one.append(logging::Variable{"java.lang.String"});
    return one;
  });
  if (opaque_ == Incomplete::kNo) opaque_ = Incomplete::kBuilder;
  mark(lost);
}

void Text::collapse() {
  if (alternatives_.size() < 2) return;
  for (std::size_t index = 1; index < alternatives_.size(); ++index) {
    alternatives_[0] = generalize(alternatives_[0], alternatives_[index]);
  }
  alternatives_.resize(1);
  mark(Incomplete::kAlternatives);
}

void Text::transform(absl::FunctionRef<Template(const Template&)> change) {
  for (const Template& alternative : std::exchange(alternatives_, {})) add(change(alternative));
}

void Text::mark(Incomplete why) {
  if (lost_ == Incomplete::kNo) lost_ = why;
}

void Text::derive_from(const Text& other) {
  mark(other.lost_);
  holes_ |= other.holes_;
  if (opaque_ == Incomplete::kNo) opaque_ = other.opaque_;
}

Text Text::as_variable(logging::Variable variable) const {
  const Incomplete why = lost_ != Incomplete::kNo ? lost_ : opaque_;
  Text text(std::move(variable), why != Incomplete::kNo ? why : Incomplete::kObject);
  text.holes_ = holes_;
  return text;
}

Template map_texts(const Template& source,
                   absl::FunctionRef<std::string(std::string_view, bool, bool)> change) {
  Template out;
  for (std::size_t index = 0; index < source.texts().size(); ++index) {
    if (index > 0) out.append(source.variables()[index - 1]);
    out.append(change(source.texts()[index], index == 0, index + 1 == source.texts().size()));
  }
  return out;
}

}  // namespace logwright::logmap::probing
