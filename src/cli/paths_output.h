// The output of `paths`, as text or JSON. A graph can also be DOT.
#pragma once

#include <span>
#include <string>

#include "logmap/paths/drawing.h"
#include "logmap/paths/log_paths.h"
#include "logmap/paths/ways.h"

namespace logwright::cli {

class PathsOutput {
 public:
  PathsOutput(const logmap::FlowMap& map, bool as_json) : map_(map), as_json_(as_json) {}

  std::string entries(std::span<const logmap::Start> starts) const;
  std::string paths(jvm::MethodId method, const logmap::LogPaths& found) const;
  std::string count(jvm::MethodId method, const logmap::LogPaths& found) const;
  std::string ways(logmap::StatementId statement, std::span<const logmap::Way> ways) const;
  std::string followers(logmap::StatementId statement, const std::vector<bool>& follows) const;
  std::string dead(logmap::StatementId id, logmap::Reach reason) const;
  std::string graph(const logmap::Drawing& drawing) const;

  // Such as "2 paths" or "at most 1.2e+12 paths".
  static std::string count_text(const logmap::LogPaths& found);

 private:
  std::string signature(jvm::MethodId method) const;
  std::string place(jvm::MethodId method, uint32_t line) const;
  std::string statement_text(logmap::StatementId id) const;
  std::string item_text(const logmap::PathItem& item) const;

  const logmap::FlowMap& map_;
  bool as_json_;
};

std::string dot_graph(const logmap::Drawing& drawing);

}  // namespace logwright::cli
