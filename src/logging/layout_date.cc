#include "logging/layout_date.h"

#include <algorithm>
#include <array>
#include <ctime>

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"

namespace logwright::logging {
namespace {

constexpr std::string_view kDateLetters = "yuYMLdDEHkhKmsSnaXxZz";
constexpr std::array<std::string_view, 12> kMonthNames{"January",   "February", "March",    "April",
                                                       "May",       "June",     "July",     "August",
                                                       "September", "October",  "November", "December"};
constexpr std::array<std::string_view, 7> kDayNames{"Monday", "Tuesday",  "Wednesday", "Thursday",
                                                    "Friday", "Saturday", "Sunday"};

std::string date_part_text(const DateFormat::Part& part, const std::tm& time, int64_t second) {
  const auto number = [&](int64_t value) {
    const fmt::format_int digits(value);
    return std::string(part.count - std::min<std::size_t>(part.count, digits.size()), '0')
        .append(digits.data(), digits.size());
  };
  const auto name = [&](std::string_view full) {
    return std::string(part.count > 3 ? full : full.substr(0, 3));
  };
  switch (part.letter) {
    case 'y':
    case 'u':
    case 'Y':
      return number(part.count == 2 ? time.tm_year % 100 : time.tm_year + 1900);
    case 'M':
    case 'L':
      return part.count > 2 ? name(kMonthNames.at(time.tm_mon)) : number(time.tm_mon + 1);
    case 'd':
      return number(time.tm_mday);
    case 'D':
      return number(time.tm_yday + 1);
    case 'E':
      return name(kDayNames.at((time.tm_wday + 6) % 7));
    case 'H':
      return number(time.tm_hour);
    case 'k':
      return number((time.tm_hour + 23) % 24 + 1);
    case 'h':
      return number((time.tm_hour + 11) % 12 + 1);
    case 'K':
      return number(time.tm_hour % 12);
    case 'm':
      return number(time.tm_min);
    case 's':
      return number(time.tm_sec);
    case 'S':
    case 'n':
      return number(0);
    case 'a':
      return time.tm_hour < 12 ? "AM" : "PM";
    case 'X':
      return "Z";
    case 'x':
      return part.count == 1 ? "+00" : part.count == 2 ? "+0000" : "+00:00";
    case 'Z':
      return "+0000";
    case 'z':
      return "UTC";
    case 'Q':
      return fmt::to_string(second);
    default:
      return {};
  }
}

}  // namespace

DateFormat::DateFormat(std::string_view pattern) {
  if (pattern == "UNIX" || pattern == "UNIX_MILLIS") {
    parts_.push_back({.letter = 'Q', .count = 1});
    if (pattern == "UNIX_MILLIS") {
      parts_.push_back({.letter = 'S', .count = 3});
    }
    return;
  }
  bool quoted = false;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    if (pattern.substr(i).starts_with("''")) {
      ++i;
    } else if (c == '\'') {
      quoted = !quoted;
      continue;
    }
    const char letter = !quoted && is_letter(c) ? c : '\0';
    if (letter != 0 && kDateLetters.find(letter) == std::string_view::npos) {
      throw Error("cannot use the date pattern '{}': '{}' is not a date letter that Logwright knows", pattern,
                  letter);
    }
    if (parts_.empty() || parts_.back().letter != letter) {
      parts_.push_back({.letter = letter});
    }
    ++parts_.back().count;
    if (letter == 0) {
      parts_.back().text += c;
    }
  }
}

void DateWriter::prepare(int64_t second) {
  second_ = second;
  text_.clear();
  fractions_.clear();
  const auto since_1970 = static_cast<std::time_t>(second);
  std::tm time{};
  gmtime_r(&since_1970, &time);
  for (const DateFormat::Part& part : format_->parts()) {
    if (part.letter == 'S' || part.letter == 'n') {
      fractions_.emplace_back(text_.size(), std::min<std::size_t>(part.count, 3));
    }
    text_ += part.letter == 0 ? part.text : date_part_text(part, time, second);
  }
}

void DateWriter::write(int64_t time_ms, std::string& out) {
  if (time_ms / 1000 != second_) {
    prepare(time_ms / 1000);
  }
  const auto ms = static_cast<int>(time_ms % 1000);
  const std::array digits{static_cast<char>('0' + ms / 100), static_cast<char>('0' + ms / 10 % 10),
                          static_cast<char>('0' + ms % 10)};
  const std::size_t start = out.size();
  out += text_;
  for (const auto& [offset, count] : fractions_) {
    std::copy_n(digits.begin(), count, &out[start + offset]);
  }
}

}  // namespace logwright::logging
