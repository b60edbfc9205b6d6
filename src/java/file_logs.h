#pragma once

#include <span>
#include <vector>

#include "java/log_call.h"
#include "java/source_file.h"

namespace logwright::java {

// A file's logging statements, and the APIs of its loggers.
class FileLogs {
 public:
  FileLogs(const SourceFile& file, const logging::ApiTable& table, const LogCallReader& reader);

  const SourceFile& file() const { return file_; }
  // In the order of the text.
  const std::vector<LogCall>& calls() const { return calls_; }
  std::span<const LogCall> calls_in(TokenRange range) const;
  // The fields that have a logger's type, whatever their names.
  const std::vector<std::string_view>& logger_fields() const { return logger_fields_; }
  // The API of the file's first logger; null if it has none of a known API.
  const logging::Api* api() const { return api_; }

 private:
  const SourceFile& file_;
  std::vector<std::string_view> logger_fields_;
  std::vector<LogCall> calls_;
  const logging::Api* api_ = nullptr;
};

// The API of a logger whose type `file` writes this way, or null.
const logging::Api* api_of_type(const logging::ApiTable& table, const SourceFile& file,
                                std::string_view type);

// The API of the `log` field that Lombok adds to a type, or null.
const logging::Api* lombok_api(const logging::ApiTable& table, const SourceFile& file, const Type& type);

}  // namespace logwright::java
