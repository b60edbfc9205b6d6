#include "logging/layout.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <fmt/format.h>

#include "base/text.h"

namespace logwright::logging {
namespace {

constexpr std::array kLayoutPresets{
    LayoutPreset{"default", "log4j2:%d %-5p [%t] %c - %m%n"},
    LayoutPreset{"hadoop", "log4j1:%d{ISO8601} %p %c: %m%n"},
    LayoutPreset{"kafka", "log4j1:[%d] %p %m (%c)%n"},
    LayoutPreset{"spark", "log4j2:%d{yy/MM/dd HH:mm:ss} %p %c{1}: %m%n%ex"},
    LayoutPreset{"zookeeper", "log4j1:%d{ISO8601} - %-5p [%t:%C{1}@%L] - %m%n"},
    LayoutPreset{"spring-boot",
                 "logback:%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %5p %pid --- [%15.15t] "
                 "%-40.40logger{39} : %m%n"},
    LayoutPreset{"ecs", R"(log4j2:{"@timestamp":"%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX}","log.level":"%p",)"
                        R"("message":"%enc{%m}{JSON}","ecs.version":"1.2.0",)"
                        R"("process.thread.name":"%enc{%t}{JSON}","log.logger":"%enc{%c}{JSON}")"
                        R"(%notEmpty{,"error.type":"%enc{%ex{short.className}}{JSON}"})"
                        R"(%notEmpty{,"error.message":"%enc{%ex{short.message}}{JSON}"})"
                        R"(%notEmpty{,"error.stack_trace":"%enc{%ex}{JSON}"}}%n)"},
};

using NameParts = std::vector<std::string>;

// Logback: packages shrink to one letter, from the left, until the name fits.
void shrink_to_length(NameParts& parts, std::size_t length, std::size_t target) {
  for (std::size_t i = 0; i + 1 < parts.size() && length > target; ++i) {
    if (parts[i].size() > 1) {
      length -= parts[i].size() - 1;
      parts[i].resize(1);
    }
  }
}

// Log4j 2's `1.`, `1~.2~` or `1.1.*`: a rule for each package, the last of which repeats.
void shrink_by_rules(NameParts& parts, std::string_view precision) {
  std::vector<std::string_view> rules = split(precision, '.');
  if (rules.size() > 1 && rules.back().empty()) rules.pop_back();
  for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
    std::string_view rule = rules[std::min(i, rules.size() - 1)];
    if (rule.starts_with('*')) {
      continue;
    }
    std::size_t keep = 0;
    if (!rule.empty() && is_digit(rule.front())) {
      keep = static_cast<std::size_t>(rule.front() - '0');
      rule.remove_prefix(1);
    }
    if (parts[i].size() > keep) {
      parts[i].resize(keep);
      parts[i] += rule.substr(0, 1);
    }
  }
}

}  // namespace

std::span<const LayoutPreset> layout_presets() { return kLayoutPresets; }

std::string abbreviate_name(std::string_view name, std::string_view precision, LayoutFamily family) {
  const std::vector<std::string_view> whole = split(name, '.');
  NameParts parts(whole.begin(), whole.end());
  const auto keep_last = [&](std::size_t count) {
    parts.erase(parts.begin(), parts.end() - static_cast<std::ptrdiff_t>(std::min(count, parts.size())));
  };
  const std::optional<int> given = parse_number<int>(precision);
  if (!given) {
    if (family == LayoutFamily::kLog4j2 && !precision.empty()) {
      shrink_by_rules(parts, precision);
    }
    return fmt::to_string(fmt::join(parts, "."));
  }
  const int number = *given;
  const auto count = static_cast<std::size_t>(std::llabs(number));
  if (number == 0 && family != LayoutFamily::kLog4j1) {
    keep_last(1);
  } else if (number > 0 && family == LayoutFamily::kLogback) {
    shrink_to_length(parts, name.size(), count);
  } else if (number > 0) {
    keep_last(count);
  } else if (family == LayoutFamily::kLog4j2 && count < parts.size()) {
    keep_last(parts.size() - count);
  }
  return fmt::to_string(fmt::join(parts, "."));
}

}  // namespace logwright::logging
