#include "logmap/probe.h"

#include <algorithm>

#include "base/parallel.h"
#include "logmap/probing/assemble.h"
#include "logmap/probing/wrappers.h"

namespace logwright::logmap::probing {
namespace {

using Kind = LogCall::Kind;

// What one class contributes.
struct Harvest {
  std::vector<Finding> findings;
  std::vector<LogCall> calls;
  std::vector<Forward> forwards;
};

// Reads a call, and reads it again in depth if that gave no words.
template <typename Read>
Reading read_thoroughly(const ProbeContext& context, Tracer& tracer, jvm::Location location, Reading first,
                        Read read) {
  if (first.api == nullptr || first.text.has_words()) return first;
  CallReader reader(context, tracer, true);
  Reading second = read(reader, Call(tracer.start(location.method), location.instruction));
  return second.text.has_any_words() ? second : first;
}

void read_api_call(const ProbeContext& context, Tracer& tracer, const CallSite& site, Harvest& harvest) {
  const auto [method, at] = site.location;
  const ApiCall known = context.catalog.classify(site.target);
  const Frame& frame = tracer.start(method);
  if (!frame.is_live(at) || (site.is_reference && !known.logs())) return;
  const Call call(frame, at);
  CallReader reader(context, tracer, false);
  if (known.kind == ApiCall::Kind::kGuard) {
    const std::vector<logging::Level> levels = reader.levels(call, known);
    harvest.calls.push_back(
        {site.location, Kind::kGuard, {}, levels.size() == 1 ? std::optional(levels[0]) : std::nullopt});
    return;
  }
  if (!known.logs()) return harvest.calls.push_back({site.location, Kind::kPlumbing});

  const jvm::Method& caller = context.program[method];
  const jvm::Class& type = context.program[caller.owner];
  Reading reading = site.is_reference ? reader.read_reference(call, known) : reader.read(call, known);
  const bool implements_api = context.catalog.classify({type.name, caller.name, caller.descriptor}).logs();
  if (implements_api || (context.catalog.is_adapter(caller.owner) && !reading.text.has_words())) {
    return harvest.calls.push_back({site.location, Kind::kForward});
  }
  if (std::optional<Forward> forward = as_forward(tracer, site.location, reading.text)) {
    forward->rank = context.catalog.rank(*known.api);
    harvest.forwards.push_back(*forward);
  }
  Finding finding = make_finding(frame, at, std::move(reading));
  if (!site.is_reference && type.origin == jvm::Origin::kOwn) {
    finding.reading =
        read_thoroughly(context, tracer, site.location, std::move(finding.reading),
                        [&](CallReader& deeper, const Call& again) { return deeper.read(again, known); });
  }
  harvest.findings.push_back(std::move(finding));
}

// Follows a call through the layers of wrappers down to the logging API.
Reading read_through(const ProbeContext& context, const Wrappers& wrappers, Tracer& tracer,
                     CallReader& reader, const Call& call, jvm::MethodId wrapper,
                     std::optional<logging::Level> hint) {
  const bool is_reference = call.op == jvm::Opcode::kInvokedynamic;
  if (const std::optional<logging::Level> named =
          hint || is_reference ? std::nullopt : reader.level_argument(call))
    hint = named;
  const Frame* frame = tracer.enter(wrapper, call.operands(), call.frame);
  if (frame == nullptr) return {};
  std::vector<Reading> branches;
  for (const Forward& forward : wrappers.all().at(wrapper).forwards) {
    if (!frame->is_live(forward.location.instruction)) continue;
    const Call inner(*frame, forward.location.instruction);
    Reading branch = forward.via ? read_through(context, wrappers, tracer, reader, inner,
                                                wrappers.target(inner.target), hint)
                                 : reader.read(inner, context.catalog.classify(inner.target), hint);
    if (branch.api != nullptr) branches.push_back(std::move(branch));
  }
  // A wrapper that switches on a level takes the branch of the level that it was given.
  const auto fits_hint = [&](const Reading& branch) { return branch.messages.front().level == hint; };
  const bool chooses = std::ranges::any_of(branches, fits_hint);
  Reading reading;
  for (const Reading& branch : branches) {
    if (!chooses || fits_hint(branch)) reading.merge(branch);
  }
  return reading;
}

void read_wrapper_call(const ProbeContext& context, const Wrappers& wrappers, Tracer& tracer,
                       const CallSite& site, Harvest& harvest) {
  const auto [method, at] = site.location;
  const jvm::MethodId wrapper = wrappers.target(site.target);
  const bool transparent = wrappers.is_transparent(wrapper);
  const jvm::Method& caller = context.program[method];
  const bool adapts =
      context.catalog.classify({context.program[caller.owner].name, caller.name, caller.descriptor}).logs();
  if (adapts || wrappers.forwards_at(site.location)) {
    return harvest.calls.push_back({site.location, transparent ? Kind::kForward : Kind::kForwardCall});
  }
  const Frame& frame = tracer.start(method);
  if (!frame.is_live(at)) return;
  const auto read = [&](CallReader& reader, const Call& call) {
    return read_through(context, wrappers, tracer, reader, call, wrapper, {});
  };
  CallReader reader(context, tracer, false);
  Finding finding = make_finding(frame, at, read(reader, Call(frame, at)));
  if (finding.reading.api == nullptr) return;  // these arguments never reach the logger
  finding.reading = read_thoroughly(context, tracer, site.location, std::move(finding.reading), read);
  if (site.is_reference && !finding.reading.text.has_words())
    finding.reading.text.mark(Incomplete::kReference);
  finding.kind = transparent || site.is_reference ? Kind::kStatement : Kind::kWrapperCall;
  harvest.findings.push_back(std::move(finding));
}

// Calls `read` for the wanted sites of some classes, in parallel, and adds what it finds to `all` in order.
void harvest_sites(const jvm::Program& program, const std::vector<jvm::ClassId>& classes,
                   absl::FunctionRef<bool(const jvm::MemberRef&)> wanted,
                   absl::FunctionRef<void(Tracer&, const CallSite&, Harvest&)> read, Harvest& all) {
  std::vector<Harvest> parts(classes.size());
  parallel_for(classes.size(), [&](std::size_t task) {
    Tracer tracer(program);
    for (const CallSite& site : find_call_sites(tracer, classes[task], wanted))
      read(tracer, site, parts[task]);
  });
  for (Harvest& part : parts) {
    std::ranges::move(part.findings, std::back_inserter(all.findings));
    std::ranges::move(part.calls, std::back_inserter(all.calls));
    std::ranges::move(part.forwards, std::back_inserter(all.forwards));
  }
}

Statements find_statements(const jvm::Program& program, const logging::ApiTable& apis) {
  const Catalog catalog(program, apis);
  const Bundles bundles(program);
  const ProbeContext context{program, catalog, bundles};
  const CallIndex index(program);

  Harvest all;
  harvest_sites(
      program, index.callers_of(catalog.names()),
      [&](const jvm::MemberRef& target) { return catalog.classify(target).kind != ApiCall::Kind::kNone; },
      [&](Tracer& tracer, const CallSite& site, Harvest& part) {
        read_api_call(context, tracer, site, part);
      },
      all);

  const Wrappers wrappers(context, index, all.forwards);
  std::erase_if(all.findings, [&](const Finding& finding) {
    const bool forwards = wrappers.forwards_at(finding.location);
    if (forwards) all.calls.push_back({finding.location, Kind::kForward});
    return forwards;
  });
  const std::vector<std::string_view> names = wrappers.names();
  const absl::flat_hash_set<std::string_view> is_name(names.begin(), names.end());
  harvest_sites(
      program, index.callers_of(names),
      [&](const jvm::MemberRef& target) {
        return is_name.contains(target.name) && wrappers.target(target) &&
               catalog.classify(target).kind == ApiCall::Kind::kNone;
      },
      [&](Tracer& tracer, const CallSite& site, Harvest& part) {
        read_wrapper_call(context, wrappers, tracer, site, part);
      },
      all);

  std::erase_if(all.findings, [&](const Finding& finding) {
    const bool in_library = !program.is_own(finding.location.method);
    if (in_library && finding.kind == Kind::kStatement)
      all.calls.push_back({finding.location, Kind::kPlumbing});
    return in_library;
  });
  std::vector<Wrapper> listed;
  listed.reserve(wrappers.all().size());
  for (const auto& [method, entry] : wrappers.all())
    listed.push_back({method, wrappers.is_transparent(method)});
  return assemble(program, std::move(all.findings), std::move(all.calls), std::move(listed));
}

}  // namespace
}  // namespace logwright::logmap::probing

namespace logwright::logmap {

Statements probe(const jvm::Program& program, const logging::ApiTable& apis) {
  return probing::find_statements(program, apis);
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
