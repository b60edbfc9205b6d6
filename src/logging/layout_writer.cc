#include "logging/layout_writer.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "base/escape.h"

namespace logwright::logging {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

// The offset of the character that is `count` characters after `offset`.
std::size_t skip_characters(std::string_view text, std::size_t offset, std::size_t count) {
  for (; offset < text.size() && (count > 0 || !starts_character(text[offset])); ++offset) {
    count -= starts_character(text[offset]) ? 1U : 0U;
  }
  return offset;
}

// Pads or cuts what `out` holds from `start` on.
void fit_to_width(const LayoutField& field, std::size_t start, std::string& out) {
  const auto width =
      static_cast<std::size_t>(std::ranges::count_if(std::string_view(out).substr(start), starts_character));
  if (field.max_width != 0 && width > field.max_width) {
    if (field.keep_start) {
      out.resize(skip_characters(out, start, field.max_width));
    } else {
      out.erase(start, skip_characters(out, start, width - field.max_width) - start);
    }
  } else if (width < field.min_width) {
    out.insert(field.pad_right ? out.size() : start, field.min_width - width, ' ');
  }
}

std::optional<std::string> text_at_site(const LayoutField& field, const RecordSite& site,
                                        LayoutFamily family) {
  const std::string unknown = family == LayoutFamily::kLog4j2 ? "" : "?";
  switch (field.kind) {
    case LayoutField::Kind::kText:
    case LayoutField::Kind::kContext:
      return field.text;
    case LayoutField::Kind::kLevel:
      return std::string(family == LayoutFamily::kLogback && site.level == "FATAL" ? "ERROR" : site.level);
    case LayoutField::Kind::kLogger:
      return abbreviate_name(site.logger, field.text, family);
    case LayoutField::Kind::kClass:
      return abbreviate_name(site.class_name, field.text, family);
    case LayoutField::Kind::kMethod:
      return std::string(site.method);
    case LayoutField::Kind::kFile:
      return site.file.empty() ? unknown : std::string(site.file);
    case LayoutField::Kind::kLine:
      return site.line == 0 ? unknown : fmt::to_string(site.line);
    default:
      return std::nullopt;
  }
}

// Directly inside kOptional a settled value stays a field of its own, as it counts as a value.
std::vector<LayoutField> bind_fields(std::span<const LayoutField> fields, const RecordSite& site,
                                     LayoutFamily family, bool optional) {
  std::vector<LayoutField> bound;
  for (const LayoutField& field : fields) {
    std::optional<std::string> text = text_at_site(field, site, family);
    if (!text) {
      bound.push_back(field);
      bound.back().children =
          bind_fields(field.children, site, family, optional || field.kind == LayoutField::Kind::kOptional);
      continue;
    }
    fit_to_width(field, 0, *text);
    if (optional && field.kind != LayoutField::Kind::kText) {
      bound.push_back({.kind = LayoutField::Kind::kContext, .text = std::move(*text)});
    } else if (!bound.empty() && bound.back().kind == LayoutField::Kind::kText) {
      bound.back().text += *text;
    } else {
      bound.push_back({.text = std::move(*text)});
    }
  }
  return bound;
}

}  // namespace

std::vector<LayoutField> bind_layout(const Layout& layout, const RecordSite& site) {
  return bind_fields(layout.fields, site, layout.family, false);
}

bool LayoutWriter::write(std::span<const LayoutField> bound, const RecordValues& record, std::string& out) {
  bool any_value = false;
  for (const LayoutField& field : bound) {
    if (field.kind == LayoutField::Kind::kText) {
      out += field.text;
      continue;
    }
    const std::size_t start = out.size();
    any_value |= write_value(field, record, out);
    if (field.min_width != 0 || field.max_width != 0) {
      fit_to_width(field, start, out);
    }
  }
  return any_value;
}

bool LayoutWriter::write_value(const LayoutField& field, const RecordValues& record, std::string& out) {
  const auto text = [&](std::string_view value) {
    out += value;
    return !value.empty();
  };
  const auto number = [&](int64_t value) {
    const fmt::format_int digits(value);
    return text({digits.data(), digits.size()});
  };
  const std::size_t start = out.size();
  switch (field.kind) {
    case LayoutField::Kind::kDate:
      dates_[field.date].write(record.time_ms, out);
      return true;
    case LayoutField::Kind::kThread:
      return text(record.thread);
    case LayoutField::Kind::kThreadId:
      return number(record.thread_id);
    case LayoutField::Kind::kProcessId:
      return number(record.process_id);
    case LayoutField::Kind::kUptime:
      return number(record.uptime_ms);
    case LayoutField::Kind::kMessage:
      return text(record.message);
    case LayoutField::Kind::kTrace:
      return text(record.trace);
    case LayoutField::Kind::kExceptionClass:
      return text(record.exception_class);
    case LayoutField::Kind::kExceptionMessage:
      return text(record.exception_message);
    case LayoutField::Kind::kGroup:
      return write(field.children, record, out);
    case LayoutField::Kind::kJson: {
      std::string raw;
      const bool any_value = write(field.children, record, raw);
      append_json_string(out, raw);
      out.erase(start, 1).pop_back();  // the quotes are the pattern's business
      return any_value;
    }
    case LayoutField::Kind::kOptional:
      if (!write(field.children, record, out)) {
        out.resize(start);
      }
      return out.size() > start;
    default:
      return text(field.text);
  }
}

}  // namespace logwright::logging
