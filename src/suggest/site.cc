#include "suggest/site.h"

namespace logwright::suggest {
namespace {

template <typename T>
const T& nothing() {
  static const T empty;
  return empty;
}

}  // namespace

std::unique_ptr<Site::Bare> Site::make_bare(const Surroundings& surroundings, const std::string& text) {
  if (surroundings.context != Context::kMethod) return nullptr;
  auto bare = std::make_unique<Bare>(surroundings.workspace.language(), text);
  return bare->file.members().empty() ? nullptr : std::move(bare);
}

Site::Site(const Surroundings& surroundings, const java::Member& member)
    : Site(surroundings, member, std::string(surroundings.document.file().text_of(member.tokens))) {}

Site::Site(const Surroundings& surroundings, const java::Member& member, std::string text)
    : bare_(make_bare(surroundings, text)),
      document_(bare_ ? bare_->document : surroundings.document),
      neighbourhood_(surroundings.context == Context::kProject ? surroundings.neighbourhood
                                                               : nothing<Neighbourhood>()),
      others_(neighbourhood_, document_.file().path()),
      method_(surroundings.workspace.language(),
              surroundings.context == Context::kProject ? surroundings.workspace.project()
                                                        : nothing<java::Project>(),
              document_.logs(), bare_ ? bare_->file.members()[0] : member, std::move(text)),
      outline_(method_.tokens(), {0, method_.tokens().size()}, member.name, method_.logs(),
               method_.language().reader) {
  own_.add(outline_, method_.logs());
  std::vector<const Remembered*> logs;
  logs.reserve(own_.logs.size());
  for (const Remembered& log : own_.logs) logs.push_back(&log);
  own_index_ = LogIndex(std::move(logs));
  if (log_count(Context::kFile) > 0) {
    own_in_file_.add(document_.outline(member), document_.logs().calls_in(member.code));
  }
}

std::vector<java::Argument> Site::arguments(const java::Slot& slot) const {
  const std::scoped_lock lock(mutex_);
  if (!arguments_) arguments_.emplace(method_);
  return arguments_->at(slot);
}

java::Logger Site::logger(const java::Slot& slot) const {
  return java::find_logger(method_, java::Scope(method_), slot, neighbourhood_.habits());
}

std::size_t Site::log_count(Context ring) const {
  if (ring == Context::kMethod) return own_.logs.size();
  if (ring == Context::kProject) return others_.log_count();
  return document_.digest().logs.size() - document_.logs_of(method_.member()).size();
}

std::vector<Neighbour> Site::nearest(Context ring, const Fingerprint& query, std::size_t count) const {
  if (log_count(ring) == 0) return {};
  if (ring == Context::kMethod) return own_index_.nearest(query, count);
  if (ring == Context::kProject) return others_.nearest(query, count);
  return document_.index().nearest(query, count, document_.logs_of(method_.member()));
}

Tally Site::tally(Context ring, model::Key signature) const {
  if (log_count(ring) == 0) return {};
  if (ring == Context::kMethod) return own_.tally(signature);
  if (ring == Context::kProject) return others_.tally(signature);
  const Tally all = document_.digest().tally(signature);
  const Tally own = own_in_file_.tally(signature);
  return {all.logged - own.logged, all.gaps - own.gaps};
}

}  // namespace logwright::suggest
