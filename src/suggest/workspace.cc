#include "suggest/workspace.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/files.h"
#include "base/parallel.h"

namespace logwright::suggest {
namespace {

constexpr std::size_t kNeighbourhoodBytes = std::size_t{4} << 20;
constexpr std::size_t kMostFilesLookedAt = 2000;
constexpr std::size_t kFilesPerBatch = 48;

// What a file takes of a neighbourhood's budget.
std::size_t weight(const Document& document) {
  return document.digest().logs.empty() ? 0 : document.file().text().size();
}

}  // namespace

Document::Document(const java::Language& language, const java::SourceFile& file)
    : language_(language), logs_(file, language.apis, language.reader) {
  if (logs_.calls().empty()) return;
  std::vector<const java::Member*> members;
  for (const java::Member& member : file.members()) {
    if (file.holds_statements(member)) members.push_back(&member);
  }
  std::ranges::sort(members, {}, [](const java::Member* member) { return member->code.first; });
  for (const java::Member* member : members) digest_.add(outline(*member), logs_.calls_in(member->code));
}

Outline Document::outline(const java::Member& member) const {
  return {file().tokens(), member.tokens, member.name, logs_.calls_in(member.tokens), language_.reader};
}

java::TokenRange Document::logs_of(const java::Member& member) const {
  const auto index_of = [&](uint32_t token) {
    const auto first_token = [](const Remembered& log) { return log.call->tokens.first; };
    return static_cast<uint32_t>(std::ranges::lower_bound(digest_.logs, token, {}, first_token) -
                                 digest_.logs.begin());
  };
  return {index_of(member.tokens.first), index_of(member.tokens.last)};
}

const LogIndex& Document::index() const {
  std::call_once(indexed_, [&] {
    std::vector<const Remembered*> logs;
    logs.reserve(digest_.logs.size());
    for (const Remembered& log : digest_.logs) logs.push_back(&log);
    index_ = LogIndex(std::move(logs));
  });
  return index_;
}

Neighbourhood::Neighbourhood(std::vector<const Document*> documents) : documents_(std::move(documents)) {
  std::vector<const Remembered*> logs;
  for (const Document* document : documents_) {
    for (const Remembered& log : document->digest().logs) {
      logs.push_back(&log);
      habits_.add(*log.call);
    }
    if (const logging::Api* api = document->logs().api()) ++habits_.apis[api->name];
    for (const auto& [signature, tally] : document->digest().tallies) {
      if (tally.logged > 0) tallies_[signature].logged += tally.logged;
    }
  }
  index_ = LogIndex(std::move(logs));
  for (const Document* document : documents_) {
    for (const auto& [signature, tally] : document->digest().tallies) {
      if (const auto found = tallies_.find(signature); found != tallies_.end())
        found->second.gaps += tally.gaps;
    }
  }
}

Neighbourhood::View::View(const Neighbourhood& neighbourhood, const std::string& path) : all_(neighbourhood) {
  uint32_t first = 0;
  for (const Document* document : all_.documents_) {
    const auto count = static_cast<uint32_t>(document->digest().logs.size());
    if (document->file().path() == path) {
      own_ = document;
      skipped_ = {first, first + count};
    }
    first += count;
  }
}

std::vector<Neighbour> Neighbourhood::View::nearest(const Fingerprint& query, std::size_t count) const {
  return all_.index_.nearest(query, count, skipped_);
}

Tally Neighbourhood::View::tally(model::Key signature) const {
  const auto found = all_.tallies_.find(signature);
  if (found == all_.tallies_.end()) return {};
  const Tally own = own_ != nullptr ? own_->digest().tally(signature) : Tally{};
  const Tally others = {found->second.logged - own.logged, found->second.gaps - own.gaps};
  return others.logged > 0 ? others : Tally{};
}

Workspace::Workspace(const java::Language& language, std::vector<std::string> paths)
    : language_(language), project_(std::move(paths)), entries_(project_.paths().size()) {}

const Document* Workspace::document(std::size_t index) const {
  Entry& entry = entries_[index];
  std::call_once(entry.once, [&] {
    if (const java::SourceFile* file = project_.file(index))
      entry.document = std::make_unique<Document>(language_, *file);
  });
  return entry.document.get();
}

const Document* Workspace::document_with_logs(std::size_t index) const {
  try {
    return java::LogCallReader::may_log(read_file(project_.paths()[index])) ? document(index) : nullptr;
  } catch (const Error&) {
    return nullptr;
  }
}

Neighbourhood Workspace::around(const std::string& path) const {
  const std::vector<std::string>& paths = project_.paths();
  const auto own = std::ranges::lower_bound(paths, path) - paths.begin();
  std::vector<std::pair<std::ptrdiff_t, std::ptrdiff_t>> distances(paths.size());
  for (std::ptrdiff_t index = 0; index < std::ssize(paths); ++index) {
    const auto shared_end = std::ranges::mismatch(path, paths[index]).in1;
    distances[index] = {std::count(shared_end, path.end(), '/'), std::abs(index - own)};
  }
  std::vector<std::size_t> order(paths.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return distances[index]; });
  order.resize(std::min(order.size(), kMostFilesLookedAt));

  std::vector<const Document*> documents;
  std::size_t bytes = 0;
  for (std::size_t first = 0; first < order.size() && bytes < kNeighbourhoodBytes; first += kFilesPerBatch) {
    std::vector<const Document*> batch(std::min(kFilesPerBatch, order.size() - first));
    parallel_for(batch.size(),
                 [&](std::size_t index) { batch[index] = document_with_logs(order[first + index]); });
    for (const Document* found : batch) {
      if (found == nullptr) continue;
      documents.push_back(found);
      bytes += weight(*found);
    }
  }
  return Neighbourhood(std::move(documents));
}

std::vector<Workspace::Run> Workspace::runs() const {
  std::vector<const Document*> documents(entries_.size());
  parallel_for(documents.size(), [&](std::size_t index) { documents[index] = document(index); });
  std::erase(documents, nullptr);
  std::size_t total = 1;
  for (const Document* found : documents) total += weight(*found);
  std::vector<Run> runs(total / kNeighbourhoodBytes + 1);
  std::size_t bytes = 0;
  for (const Document* found : documents) {
    runs[bytes * runs.size() / total].documents.push_back(found);
    bytes += weight(*found);
  }
  return runs;
}

}  // namespace logwright::suggest
