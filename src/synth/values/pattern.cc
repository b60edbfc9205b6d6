#include "synth/values/pattern.h"

#include <fmt/format.h>

#include <array>
#include <span>

#include "base/text.h"
#include "synth/values/format.h"

namespace logwright::synth {
namespace {

constexpr uint64_t kIdSpread = 64;
constexpr uint64_t kSeedSpread = 0xd1342543de82ef95;

using PartLookup = absl::FunctionRef<Pattern(std::string_view)>;

// The first `wanted` outside all braces.
std::size_t find_outside_braces(std::string_view text, char wanted) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == wanted && depth == 0) return at;
    depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
  }
  return std::string_view::npos;
}

Pattern parse_braces(std::string_view text, PartLookup part) {
  using Kind = Pattern::Kind;
  if (find_outside_braces(text, '|') != std::string_view::npos) {
    Pattern choice{.kind = Kind::kChoice};
    for (std::size_t bar = 0; bar != std::string_view::npos; text.remove_prefix(bar + 1)) {
      bar = find_outside_braces(text, '|');
      choice.parts.push_back(parse_pattern(text.substr(0, bar), part));
    }
    return choice;
  }
  const auto number = [](std::string_view digits) { return parse_number<uint64_t>(digits).value(); };
  if (text == "name") return {.kind = Kind::kName};
  if (text == "n") return {.kind = Kind::kRound};
  if (text == "now") return {.kind = Kind::kNow};
  if (text == "u") return {.kind = Kind::kUniqueHex};
  if (text == "id") return {.kind = Kind::kId};
  if (consume_prefix(text, "id~")) return {.kind = Kind::kId, .low = number(text), .high = kIdSpread};
  if (consume_prefix(text, "id:")) return {.kind = Kind::kId, .low = number(text)};
  if (consume_prefix(text, "@")) return part(text);
  if (consume_prefix(text, "d")) return {.kind = Kind::kDigits, .low = number(text)};
  if (consume_prefix(text, "x")) return {.kind = Kind::kHex, .low = number(text)};
  const Kind kind = consume_prefix(text, "~") ? Kind::kSkewed : Kind::kUniform;
  const std::vector<std::string_view> ends = split(text, '-');
  return {.kind = kind, .low = number(ends.at(0)), .high = number(ends.at(1))};
}

void write_decimal(uint64_t number, std::string& out) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

void write_hex_digits(uint64_t bits, uint64_t count, std::string& out) {
  std::array<char, 16> digits{};
  for (uint64_t at = 0; at < count; ++at, bits >>= 4) digits[at] = "0123456789abcdef"[bits & 15];
  out.append(digits.data(), count);
}

// A permutation of the 32-bit numbers: each step can be undone.
uint32_t scramble(uint32_t value, uint64_t key) {
  value = (value + static_cast<uint32_t>(key)) * 0x9e3779b1U;
  value = (value ^ (value >> 15) ^ static_cast<uint32_t>(key >> 32)) * 0x85ebca6bU;
  return value ^ (value >> 13);
}

}  // namespace

Pattern parse_pattern(std::string_view text, PartLookup part) {
  Pattern all{.kind = Pattern::Kind::kAll};
  while (!text.empty()) {
    const bool braced = consume_prefix(text, "{");
    const std::size_t end = std::min(braced ? find_outside_braces(text, '}') : text.find('{'), text.size());
    all.parts.push_back(braced ? parse_braces(text.substr(0, end), part)
                               : Pattern::literal(text.substr(0, end)));
    text = text.substr(end + (braced ? 1 : 0));
  }
  all.simplify();
  return all;
}

bool Pattern::is_unique() const {
  if (kind == Kind::kId || kind == Kind::kUniqueHex) return true;
  return (kind == Kind::kAll || kind == Kind::kField) && std::ranges::any_of(parts, &Pattern::is_unique);
}

uint64_t Pattern::largest() const {
  if (kind == Kind::kUniform || kind == Kind::kSkewed) return high;
  if (kind == Kind::kId) return std::max<uint64_t>(low, 1000000);
  if (kind == Kind::kNow) return INT64_MAX;
  uint64_t most = parse_number<uint64_t>(text).value_or(0);
  for (const std::string& each : texts ? *texts : std::vector<std::string>()) {
    most = std::max(most, parse_number<uint64_t>(each).value_or(0));
  }
  for (const Pattern& part : parts) most = std::max(most, part.largest());
  return most;
}

void Pattern::fill_name(std::string_view name) {
  if (kind == Kind::kName) *this = literal(name);
  for (Pattern& part : parts) part.fill_name(name);
}

void Pattern::simplify() {
  for (Pattern& part : parts) part.simplify();
  const auto is_text = [](const Pattern& part) { return part.kind == Kind::kText; };
  if (kind == Kind::kChoice && std::ranges::all_of(parts, is_text)) {
    std::vector<std::string> all(parts.size());
    std::ranges::transform(parts, all.begin(), &Pattern::text);
    *this = one_of(std::move(all));
  }
  if (kind != Kind::kAll) return;
  std::vector<Pattern> flat;
  for (Pattern& part : parts) {
    for (Pattern& piece : part.kind == Kind::kAll ? std::span(part.parts) : std::span(&part, 1)) {
      if (is_text(piece) && !flat.empty() && is_text(flat.back())) {
        flat.back().text += piece.text;
      } else if (!is_text(piece) || !piece.text.empty()) {
        flat.push_back(std::move(piece));
      }
    }
  }
  *this = flat.empty()       ? Pattern()
          : flat.size() == 1 ? std::move(flat.front())
                             : of(Kind::kAll, std::move(flat));
}

void Pattern::write(const Draw& draw, std::string& out) const {
  Random random(mix_hash(draw.dataset * kSeedSpread + draw.variable, draw.sequence));
  write(draw, random, out);
}

void Pattern::write(const Draw& draw, Random& random, std::string& out) const {
  switch (kind) {
    case Kind::kText:
    case Kind::kName:
      out += text;
      break;
    case Kind::kUniform:
      return write_decimal(random.between(low, high), out);
    case Kind::kSkewed:
      return write_decimal(random.skewed(low, high), out);
    case Kind::kDigits:
      for (uint64_t digit = 0; digit < low; ++digit) out += static_cast<char>('0' + random.below(10));
      break;
    case Kind::kHex:
      for (uint64_t done = 0; done < low; done += 16) {
        write_hex_digits(random.next(), std::min<uint64_t>(low - done, 16), out);
      }
      break;
    case Kind::kId: {
      const uint64_t own = mix_hash(draw.dataset, draw.variable);
      const uint64_t first = low == 0 ? 10000 + own % 890000 : low;
      return write_decimal(first + (high == 0 ? draw.sequence : draw.sequence * high + own % high), out);
    }
    case Kind::kUniqueHex:
      return write_hex_digits(scramble(draw.sequence, mix_hash(draw.dataset, draw.variable)), 8, out);
    case Kind::kRound:
      return write_decimal(draw.round + 1, out);
    case Kind::kNow:
      return write_decimal(std::max<int64_t>(draw.time_ms - static_cast<int64_t>(random.skewed(0, 60000)), 0),
                           out);
    case Kind::kAll:
      for (const Pattern& part : parts) {
        if (part.kind == Kind::kText) {
          out += part.text;
        } else {
          part.write(draw, random, out);
        }
      }
      break;
    case Kind::kTexts:
      out += random.pick(*texts);
      break;
    case Kind::kChoice:
      return random.pick(parts).write(draw, random, out);
    case Kind::kSetting: {
      Random constant(mix_hash(~draw.dataset, draw.variable));
      return parts.front().write(draw, constant, out);
    }
    case Kind::kField: {
      Draw inner = draw;
      inner.variable = draw.variable == high ? low : mix_hash(draw.variable, low);
      const std::size_t start = out.size();
      parts.front().write(inner, out);
      return apply_format(text, start, out);
    }
  }
}

}  // namespace logwright::synth
