#include "logmap/probe.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/parallel.h"
#include "logmap/probing/site_reader.h"
#include "logmap/probing/unseen_loggers.h"

namespace logwright::logmap::probing {
namespace {

class Probe {
 public:
  Probe(const jvm::Program& program, const logging::ApiTable& apis)
      : program_(program), catalog_(program, apis), bundles_(program), index_(program) {}

  Statements run() && {
    warnings_ = warn_of_unseen_loggers(context_, index_);
    read_sites(
        index_.users_of(catalog_.names(), [&](const jvm::MemberRef& target) { return is_api(target); }),
        [&](SiteReader& reader, const CallSite& site) { reader.read_api_call(site); });
    std::vector<Wrapper> wrappers = replace_wrappers_by_callers();
    std::erase_if(all_.findings, [&](const Finding& finding) {
      const bool in_library = !program_.is_own(finding.location.method);
      if (in_library && finding.kind == LogCall::Kind::kStatement)
        all_.calls.push_back({finding.location, LogCall::Kind::kPlumbing});
      return in_library;
    });
    return assemble(program_, std::move(all_.findings), std::move(all_.calls), std::move(wrappers),
                    std::move(warnings_));
  }

 private:
  bool is_api(const jvm::MemberRef& target) const {
    return catalog_.classify(target).kind != ApiCall::Kind::kNone;
  }

  std::vector<Wrapper> replace_wrappers_by_callers() {
    const Wrappers wrappers(context_, index_, all_.forwards);
    std::erase_if(all_.findings, [&](const Finding& finding) {
      const bool forwards = wrappers.forwards_at(finding.location);
      if (forwards) all_.calls.push_back({finding.location, LogCall::Kind::kForward});
      return forwards;
    });
    const auto is_wrapper = [&](const jvm::MemberRef& target) {
      return wrappers.target(target) && !is_api(target);
    };
    read_sites(index_.users_of(wrappers.names(), is_wrapper),
               [&](SiteReader& reader, const CallSite& site) { reader.read_wrapper_call(site, wrappers); });
    std::vector<Wrapper> listed;
    listed.reserve(wrappers.all().size());
    for (const auto& [method, entry] : wrappers.all())
      listed.push_back({method, wrappers.is_transparent(method)});
    return listed;
  }

  // Reads the sites of each class in parallel, and keeps the results in the order of the classes.
  void read_sites(const std::vector<User>& classes,
                  absl::FunctionRef<void(SiteReader&, const CallSite&)> read) {
    std::vector<Harvest> parts(classes.size());
    std::vector<std::vector<jvm::MethodId>> damaged(classes.size());
    parallel_for(classes.size(), [&](std::size_t task) {
      Tracer tracer(program_);
      SiteReader reader(context_, tracer, parts[task]);
      for (const CallSite& site : find_call_sites(tracer, classes[task], &damaged[task])) read(reader, site);
    });
    for (std::size_t task = 0; task < classes.size(); ++task) {
      std::ranges::move(parts[task].findings, std::back_inserter(all_.findings));
      std::ranges::move(parts[task].calls, std::back_inserter(all_.calls));
      std::ranges::move(parts[task].forwards, std::back_inserter(all_.forwards));
      for (const jvm::MethodId method : damaged[task]) {
        const std::string warning = fmt::format("{}: the bytecode of {} is damaged; skipped",
                                                program_.containers()[program_.class_of(method).container],
                                                program_.display_name(method));
        if (std::ranges::find(warnings_, warning) == warnings_.end()) warnings_.push_back(warning);
      }
    }
  }

  const jvm::Program& program_;
  const Catalog catalog_;
  const Bundles bundles_;
  const ProbeContext context_{program_, catalog_, bundles_};
  const CallIndex index_;
  Harvest all_;
  std::vector<std::string> warnings_;
};

}  // namespace
}  // namespace logwright::logmap::probing

namespace logwright::logmap {

Statements probe(const jvm::Program& program, const logging::ApiTable& apis) {
  return probing::Probe(program, apis).run();
}

std::vector<logging::Template> returned_templates(const jvm::Program& program, jvm::MethodId method) {
  probing::Tracer tracer(program);
  const probing::Bundles bundles(program);
  probing::TextReader reader(tracer, bundles);
  probing::Text text;
  for (const probing::Ref& result : probing::Tracer::results(tracer.start(method)))
    text.unite(reader.message(result));
  if (text.is_open()) return {};
  return {text.alternatives().begin(), text.alternatives().end()};
}

}  // namespace logwright::logmap
