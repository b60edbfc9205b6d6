// The words of the pattern languages, for layout_parser.cc.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "logging/layout.h"

namespace logwright::logging {

using FieldKind = LayoutField::Kind;

struct LayoutWord {
  std::string_view spellings;
  FieldKind kind;
};

inline constexpr std::string_view kNoTraceWords = "nopex nopexception";
inline constexpr std::array kLayoutWords{
    LayoutWord{"n", FieldKind::kText},
    LayoutWord{kNoTraceWords, FieldKind::kText},
    LayoutWord{"d date", FieldKind::kDate},
    LayoutWord{"p le level", FieldKind::kLevel},
    LayoutWord{"c lo logger", FieldKind::kLogger},
    LayoutWord{"C class", FieldKind::kClass},
    LayoutWord{"M method", FieldKind::kMethod},
    LayoutWord{"F file", FieldKind::kFile},
    LayoutWord{"L line", FieldKind::kLine},
    LayoutWord{"l location", FieldKind::kGroup},
    LayoutWord{"t tn thread threadName", FieldKind::kThread},
    LayoutWord{"T tid threadId", FieldKind::kThreadId},
    LayoutWord{"pid processId", FieldKind::kProcessId},
    LayoutWord{"r relative", FieldKind::kUptime},
    LayoutWord{"m msg message", FieldKind::kMessage},
    LayoutWord{"ex exception throwable xEx xException xThrowable rEx rException rThrowable wEx wex",
               FieldKind::kTrace},
    LayoutWord{"X mdc MDC x NDC K map marker markerSimpleName kvp", FieldKind::kContext},
    LayoutWord{"highlight style clr black red green yellow blue magenta cyan white gray boldRed "
               "boldGreen boldYellow boldBlue boldMagenta boldCyan boldWhite",
               FieldKind::kGroup},
    LayoutWord{"enc encode", FieldKind::kJson},
    LayoutWord{"notEmpty varsNotEmpty variablesNotEmpty", FieldKind::kOptional},
};

// The pattern that a name such as ISO8601 stands for; anything else is a pattern already.
inline std::string_view named_date_pattern(std::string_view name, LayoutFamily family) {
  constexpr std::string_view kPlain = "yyyy-MM-dd HH:mm:ss,SSS";
  if (name == "ISO8601") {
    return family == LayoutFamily::kLog4j2 ? "yyyy-MM-dd'T'HH:mm:ss,SSS" : kPlain;
  }
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kNamed{{
      {"", kPlain},
      {"DEFAULT", kPlain},
      {"ABSOLUTE", "HH:mm:ss,SSS"},
      {"DATE", "dd MMM yyyy HH:mm:ss,SSS"},
      {"COMPACT", "yyyyMMddHHmmssSSS"},
      {"ISO8601_BASIC", "yyyyMMdd'T'HHmmss,SSS"},
      {"ISO8601_PERIOD", "yyyy-MM-dd'T'HH:mm:ss.SSS"},
      {"ISO8601_OFFSET_DATE_TIME_HHMM", "yyyy-MM-dd'T'HH:mm:ss,SSSXX"},
      {"ISO8601_OFFSET_DATE_TIME_HHCMM", "yyyy-MM-dd'T'HH:mm:ss,SSSXXX"},
  }};
  for (const auto& [known, pattern] : kNamed) {
    if (known == name) {
      return family == LayoutFamily::kLogback ? kPlain : pattern;
    }
  }
  return name;
}

}  // namespace logwright::logging
