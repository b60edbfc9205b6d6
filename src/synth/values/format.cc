#include "synth/values/format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/escape.h"
#include "base/hash.h"
#include "base/text.h"

namespace logwright::synth {
namespace {

constexpr std::size_t kWidestValue = 200;

std::size_t take_count(std::string_view& text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::size_t count = parse_number<std::size_t>(text.substr(0, end)).value_or(0);
  text.remove_prefix(end);
  return std::min(count, kWidestValue);
}

}  // namespace

void apply_format(std::string_view format, std::size_t start, std::string& out) {
  if (format.size() < 2) return;
  const char conversion = format.back();
  format.remove_prefix(1);
  const std::string_view flags = format.substr(0, format.find_first_not_of("-#+ 0,("));
  format.remove_prefix(flags.size());
  const std::size_t width = take_count(format);
  const std::size_t precision = consume_prefix(format, ".") ? take_count(format) : 6;

  const std::string_view value = std::string_view(out).substr(start);
  if (conversion == 'x' || conversion == 'X') {
    const uint64_t number = parse_number<uint64_t>(value).value_or(stable_hash(value) >> 32);
    out.resize(start);
    std::array<char, 16> digits{};
    out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number, 16).ptr);
    for (std::size_t at = start; conversion == 'X' && at < out.size(); ++at)
      out[at] += is_lower(out[at]) ? 'A' - 'a' : 0;
  } else if (const auto real = conversion == 'f' ? parse_number<double>(value) : std::nullopt) {
    out.resize(start);
    fmt::format_to(std::back_inserter(out), "{:.{}f}", *real, precision);
  }
  if (contains(flags, ",")) {
    const std::size_t end = std::min(out.find_first_not_of("0123456789", start), out.size());
    for (std::size_t at = end; at > start + 3; at -= 3) out.insert(at - 3, 1, ',');
  }
  if (const std::size_t length = out.size() - start; length < width) {
    out.insert(contains(flags, "-") ? out.size() : start, width - length, contains(flags, "0") ? '0' : ' ');
  }
}

std::string harmless(std::string_view text) {
  std::string out;
  for (std::size_t end = 0; (end = text.find_first_of("\n\t")) != std::string_view::npos;) {
    const std::size_t length = end - (text.substr(0, end + 1).ends_with("\r\n") ? 1 : 0);
    out += terminal_text(text.substr(0, length)) + text[end];
    text.remove_prefix(end + 1);
  }
  return out + terminal_text(text);
}

}  // namespace logwright::synth
