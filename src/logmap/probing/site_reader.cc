#include "logmap/probing/site_reader.h"

#include <algorithm>
#include <set>

namespace logwright::logmap::probing {
namespace {

constexpr std::size_t kLevelsOfASwitch = 4;

// A wrapper that switches on a level takes the branches of the levels that it was given. If it was given none
// that is constant, the level is not known.
Reading choose_branches(std::vector<Reading> branches, const Levels& hint) {
  const auto misses_hint = [&](const Reading& branch) {
    return std::ranges::find(hint, branch.messages.front().level) == hint.end();
  };
  if (!std::ranges::all_of(branches, misses_hint)) std::erase_if(branches, misses_hint);
  std::set<logging::Level> levels;
  for (const Reading& branch : branches) {
    for (const Message& message : branch.messages) levels.insert(message.level);
  }
  Reading reading;
  for (Reading& branch : branches) {
    if (hint.empty() && levels.size() >= kLevelsOfASwitch) {
      branch.level_known = false;
      for (Message& message : branch.messages) message.level = logging::Level::kInfo;
    }
    reading.merge(branch);
  }
  return reading;
}

}  // namespace

// A call inside a logging method of an API, or inside the static twin that Scala gives such a method.
bool SiteReader::is_adapter_call(const CallSite& site) const {
  const jvm::Method& caller = context_.program[site.location.method];
  const bool twin = caller.access.is_static() && caller.name == site.target.name &&
                    caller.descriptor == site.target.descriptor && site.target.owner.ends_with('$');
  return twin ||
         context_.catalog.classify({context_.program[caller.owner].name, caller.name, caller.descriptor})
             .logs();
}

void SiteReader::read_again_in_depth(Finding& finding, Read read) {
  if (tracer_.is_exhausted()) finding.reading.text.mark(Incomplete::kEffort);
  if (finding.reading.text.has_words() || !context_.program.is_own(finding.location.method)) return;
  CallReader reader(context_, tracer_, true);
  Reading again = read(reader, Call(tracer_.start(finding.location.method), finding.location.instruction));
  if (tracer_.is_exhausted()) again.text.mark(Incomplete::kEffort);
  if (again.text.has_any_words()) finding.reading = std::move(again);
}

void SiteReader::read_api_call(const CallSite& site) {
  using Kind = LogCall::Kind;
  const auto [method, at] = site.location;
  const ApiCall known = context_.catalog.classify(site.target);
  if (!known.logs() && known.kind != ApiCall::Kind::kGuard) {
    if (!site.is_reference) harvest_.calls.push_back({site.location, Kind::kPlumbing});
    return;
  }
  if (known.logs() && is_adapter_call(site)) return harvest_.calls.push_back({site.location, Kind::kForward});
  const Frame& frame = tracer_.start(method);
  if (!frame.is_live(at) || (site.is_reference && !known.logs())) return;
  const Call call(frame, at);
  CallReader reader(context_, tracer_, false);
  if (!known.logs()) {
    const Levels levels = reader.levels(call, known);
    return harvest_.calls.push_back(
        {site.location, Kind::kGuard, {}, levels.size() == 1 ? std::optional(levels[0]) : std::nullopt});
  }

  Reading reading = site.is_reference ? reader.read_reference(call, known) : reader.read(call, known);
  if (context_.catalog.is_adapter(context_.program[method].owner) && !reading.text.has_words()) {
    return harvest_.calls.push_back({site.location, Kind::kForward});
  }
  if (std::optional<Forward> forward = as_forward(context_, tracer_, site.location, reading.text)) {
    forward->rank = context_.catalog.rank(*known.api);
    harvest_.forwards.push_back(*forward);
  }
  Finding& finding =
      harvest_.findings.emplace_back(make_finding(context_.program, frame, at, std::move(reading)));
  if (!site.is_reference)
    read_again_in_depth(finding,
                        [&](CallReader& deeper, const Call& again) { return deeper.read(again, known); });
}

// Follows a call through the layers of wrappers down to the logging API.
Reading SiteReader::read_through(const Wrappers& wrappers, CallReader& reader, const Call& call,
                                 jvm::MethodId wrapper, Levels hint) {
  if (hint.empty() && call.op != jvm::Opcode::kInvokedynamic) hint = reader.level_argument(call);
  if (const jvm::MethodId exact = tracer_.exact_target(call); wrappers.all().contains(exact)) wrapper = exact;
  const Frame* frame = tracer_.enter(wrapper, call.operands(), call.frame);
  if (frame == nullptr) return {};
  std::vector<Reading> branches;
  for (const Forward& forward : wrappers.all().at(wrapper).forwards) {
    if (!frame->is_live(forward.location.instruction)) continue;
    const Call inner(*frame, forward.location.instruction);
    Reading branch = forward.via ? read_through(wrappers, reader, inner, wrappers.target(inner.target), hint)
                                 : reader.read(inner, context_.catalog.classify(inner.target), hint);
    if (branch.api != nullptr) branches.push_back(std::move(branch));
  }
  return choose_branches(std::move(branches), hint);
}

void SiteReader::read_wrapper_call(const CallSite& site, const Wrappers& wrappers) {
  using Kind = LogCall::Kind;
  const auto [method, at] = site.location;
  const jvm::MethodId wrapper = wrappers.target(site.target);
  const bool transparent = wrappers.is_transparent(wrapper);
  if (is_adapter_call(site) || wrappers.forwards_at(site.location)) {
    return harvest_.calls.push_back({site.location, transparent ? Kind::kForward : Kind::kForwardCall});
  }
  const Frame& frame = tracer_.start(method);
  if (!frame.is_live(at)) return;
  const auto read = [&](CallReader& reader, const Call& call) {
    return read_through(wrappers, reader, call, wrapper, {});
  };
  CallReader reader(context_, tracer_, false);
  Reading reading = read(reader, Call(frame, at));
  if (reading.api == nullptr) return;  // with these arguments the wrapper does not log
  Finding& finding =
      harvest_.findings.emplace_back(make_finding(context_.program, frame, at, std::move(reading)));
  read_again_in_depth(finding, read);
  if (site.is_reference && !finding.reading.text.has_words())
    finding.reading.text.mark(Incomplete::kReference);
  finding.kind = transparent || site.is_reference ? Kind::kStatement : Kind::kWrapperCall;
}

}  // namespace logwright::logmap::probing
