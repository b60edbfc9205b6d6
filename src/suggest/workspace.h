// The context of a suggestion: its file, and the files of its project that lie nearest to it.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "java/logger.h"
#include "suggest/memory.h"

namespace logwright::suggest {

// A file and where it logs.
class Document {
 public:
  Document(const java::Language& language, const java::SourceFile& file);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  const java::SourceFile& file() const { return logs_.file(); }
  const java::FileLogs& logs() const { return logs_; }
  const Digest& digest() const { return digest_; }
  const LogIndex& index() const;

  Outline outline(const java::Member& member) const;
  // Which of the digest's logs are in a member.
  java::TokenRange logs_of(const java::Member& member) const;

 private:
  const java::Language& language_;
  java::FileLogs logs_;
  Digest digest_;
  mutable std::once_flag indexed_;
  mutable LogIndex index_;
};

// Files that inform each other's suggestions.
class Neighbourhood {
 public:
  Neighbourhood() = default;
  explicit Neighbourhood(std::vector<const Document*> documents);

  const java::Habits& habits() const { return habits_; }

  // The neighbourhood without one file.
  class View {
   public:
    View(const Neighbourhood& neighbourhood, const std::string& path);
    std::size_t log_count() const { return all_.index_.size() - skipped_.size(); }
    std::vector<Neighbour> nearest(const Fingerprint& query, std::size_t count) const;
    Tally tally(model::Key signature) const;

   private:
    const Neighbourhood& all_;
    const Document* own_ = nullptr;
    java::TokenRange skipped_;
  };

 private:
  std::vector<const Document*> documents_;
  LogIndex index_;
  absl::flat_hash_map<model::Key, Tally> tallies_;  // of the signatures that are logged somewhere
  java::Habits habits_;
};

// May be used from several threads at once.
class Workspace {
 public:
  // `paths` are the project's Java files, sorted.
  Workspace(const java::Language& language, std::vector<std::string> paths);

  const java::Language& language() const { return language_; }
  const java::Project& project() const { return project_; }
  // Null if the file cannot be read.
  const Document* document(std::size_t index) const;

  // The files with logs whose paths are nearest to this one, up to a budget that keeps a cold start short.
  Neighbourhood around(const std::string& path) const;

  // All files, in runs that each hold about that budget.
  struct Run {
    std::vector<const Document*> documents;
  };
  std::vector<Run> runs() const;

 private:
  struct Entry {
    std::once_flag once;
    std::unique_ptr<Document> document;
  };
  const Document* document_with_logs(std::size_t index) const;

  const java::Language& language_;
  java::Project project_;
  mutable std::deque<Entry> entries_;
};

}  // namespace logwright::suggest
