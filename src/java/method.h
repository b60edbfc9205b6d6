#pragma once

#include <string>
#include <vector>

#include "java/file_logs.h"
#include "java/project.h"
#include "java/slots.h"

namespace logwright::java {

// What all work on source shares.
struct Language {
  explicit Language(logging::ApiTable table) : apis(std::move(table)), reader(apis) {}

  logging::ApiTable apis;
  LogCallReader reader;
};

// A member that holds statements, parsed. It has a text of its own, which may differ from the file's, as
// when a statement is taken out to make a sample. So whatever looks at the file passes over this member.
class Method {
 public:
  Method(const Language& language, const Project& project, const FileLogs& file_logs, const Member& member,
         std::string text);
  Method(const Method&) = delete;
  Method& operator=(const Method&) = delete;

  const Language& language() const { return language_; }
  const Project& project() const { return project_; }
  const FileLogs& file_logs() const { return file_logs_; }
  const SourceFile& file() const { return file_logs_.file(); }
  const Member& member() const { return member_; }
  const Type& owner() const { return file().types()[member_.owner]; }

  const Tokens& tokens() const { return tokens_; }
  Node root() const { return syntax_.root(); }
  const std::vector<Local>& locals() const { return body_.locals; }
  const std::vector<Slot>& slots() const { return body_.slots; }
  const std::vector<LogCall>& logs() const { return logs_; }

  // The byte of the file at which this member's text starts.
  uint32_t offset() const { return file().tokens().begin(member_.tokens.first); }
  // The file's statements outside this member.
  std::vector<const LogCall*> other_logs() const;
  // The level that the `if` around a slot asks about, where it is a logger's guard.
  std::optional<logging::Level> guard_around(const Slot& slot) const;

 private:
  const Language& language_;
  const Project& project_;
  const FileLogs& file_logs_;
  const Member& member_;
  std::string text_;
  Tokens tokens_;
  Syntax syntax_;
  Body body_;
  std::vector<LogCall> logs_;
};

}  // namespace logwright::java
