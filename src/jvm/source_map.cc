#include "jvm/source_map.h"

#include "base/text.h"

namespace logwright::jvm {

std::uint32_t source_line(const Class& type, std::uint32_t line) {
  std::string_view map = type.attributes.find(type.pool, "SourceDebugExtension");
  const std::size_t stratum = map.find("*S KotlinDebug");
  if (stratum == std::string_view::npos) return line;
  // Each row is `input[#file][,repeat]:output[,length]`.
  for (const std::string_view row : split(map.substr(stratum), '\n')) {
    const std::vector<std::string_view> sides = split(row, ':');
    if (sides.size() != 2) continue;
    const auto count_in = [](std::string_view side) {
      return contains(side, ",") ? parse_number<std::uint32_t>(after_last(side, ",")).value_or(1) : 1;
    };
    const auto input = parse_number<std::uint32_t>(sides[0].substr(0, sides[0].find_first_of("#,")));
    const auto output = parse_number<std::uint32_t>(sides[1].substr(0, sides[1].find(',')));
    if (input && output && line >= *output && line - *output < count_in(sides[0]) * count_in(sides[1]))
      return *input;
  }
  return line;
}

}  // namespace logwright::jvm
