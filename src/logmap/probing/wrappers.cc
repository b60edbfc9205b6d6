#include "logmap/probing/wrappers.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <set>

#include "base/parallel.h"
#include "base/text.h"

namespace logwright::logmap::probing {
namespace {

using jvm::MethodId;

constexpr int kMostLayers = 8;
constexpr std::size_t kMostImplementers = 200;

bool has_phrase(const logging::Template& text) {
  return text.has_words() &&
         std::ranges::any_of(text.texts(), [](const std::string& part) { return contains(part, " "); });
}

}  // namespace

Wrappers::Wrappers(const ProbeContext& context, const CallIndex& index, const std::vector<Forward>& direct)
    : context_(context) {
  std::vector<Forward> fresh = direct;
  for (int layer = 0; layer < kMostLayers && !fresh.empty(); ++layer)
    fresh = read_callers(index, link_declarations(admit(fresh)));
  confirm();
}

// Adds forwards to their methods, and returns the methods that changed.
std::vector<MethodId> Wrappers::admit(const std::vector<Forward>& forwards) {
  std::map<MethodId, Entry> grown;
  for (const Forward& forward : forwards) {
    const MethodId method = forward.location.method;
    const auto old = entries_.find(method);
    std::vector<Forward>& list =
        grown.try_emplace(method, old == entries_.end() ? Entry() : old->second).first->second.forwards;
    std::erase_if(list, [&](const Forward& known) { return known.location == forward.location; });
    list.push_back(forward);
  }
  std::vector<std::pair<MethodId, Entry>> work(grown.begin(), grown.end());
  parallel_for(work.size(), [&](std::size_t index) {
    auto& [method, entry] = work[index];
    std::ranges::sort(entry.forwards, {}, &Forward::location);
    entry.behaviour = behaviour_of(context_, method, entry.forwards);
    // Beside a call that passes the message on as it is, one that comments on it is a statement of its own.
    const bool has_plain = !std::ranges::all_of(entry.forwards, &Forward::own_words);
    const bool is_logger = entry.behaviour.only_logs || has_logger_name(context_, method);
    const auto is_own = [&](const Forward& one) {
      return one.own_words && (one.marks(is_logger) < 2 || (has_plain && !one.tagged));
    };
    if (std::erase_if(entry.forwards, is_own) > 0) entry.behaviour = {};
  });
  std::vector<MethodId> changed;
  const auto signature = [](const Entry& entry) {
    std::uint64_t holes = 0;
    for (const Forward& forward : entry.forwards) holes |= forward.holes;
    return holes;
  };
  for (auto& [method, entry] : work) {
    if (entry.forwards.empty()) continue;
    if (signature(entry) != signature(entries_[method])) changed.push_back(method);
    entries_[method] = std::move(entry);
  }
  return changed;
}

// Returns the methods by which the changed candidates can be called: themselves and what they implement.
std::vector<MethodId> Wrappers::link_declarations(const std::vector<MethodId>& changed) {
  const jvm::Program& program = context_.program;
  std::set<MethodId> declarations;
  for (const MethodId id : changed) {
    const jvm::Method& method = program[id];
    if (method.access.is_static() || method.access.is_private()) continue;
    for (const jvm::ClassId super : program.supertypes(method.owner)) {
      const MethodId declared = program.declared_method(super, method.name, method.descriptor);
      if (!declared || program[declared].has_code()) continue;
      std::vector<MethodId>& list = overriders_[declared];
      if (std::ranges::find(list, id) == list.end()) list.push_back(id);
      declarations.insert(declared);
    }
  }
  std::vector<MethodId> called = changed;
  for (const MethodId declared : declarations) {
    dispatches_[declared] = mostly_wraps(declared);
    if (dispatches_[declared]) called.push_back(declared);
  }
  return called;
}

// One listener that happens to log does not make a logger of its interface.
bool Wrappers::mostly_wraps(MethodId declaration) const {
  const jvm::Program& program = context_.program;
  const jvm::Method& declared = program[declaration];
  const std::vector<jvm::ClassId> types = program.self_and_subtypes(declared.owner);
  if (types.size() > kMostImplementers) return false;
  const std::size_t bodies = std::ranges::count_if(types, [&](jvm::ClassId type) {
    const MethodId method = program.declared_method(type, declared.name, declared.descriptor);
    return method && jvm::decode(program, method).size() > 1;
  });
  const std::vector<MethodId>& wrapping = overriders_.at(declaration);
  const std::size_t loggers =
      std::ranges::count_if(wrapping, [&](MethodId method) { return acts_as_logger(method); });
  return wrapping.size() == bodies ||
         (loggers > 0 && (3 * wrapping.size() >= bodies || has_logger_name(context_, declaration)));
}

std::vector<MethodId> Wrappers::implementations(MethodId called) const {
  if (entries_.contains(called)) return {called};
  const auto dispatches = dispatches_.find(called);
  if (dispatches == dispatches_.end() || !dispatches->second) return {};
  std::vector<MethodId> found = overriders_.at(called);
  std::erase_if(found, [&](MethodId method) { return !entries_.contains(method); });
  return found;
}

Wrappers::Caller Wrappers::read_caller(Tracer& tracer, const CallSite& site, MethodId called) const {
  Caller caller{site.location, called};
  const Frame& frame = tracer.start(site.location.method);
  if (site.is_reference || !frame.is_live(site.location.instruction)) return caller;
  std::uint64_t holes = 0;
  std::size_t rank = SIZE_MAX;
  for (const MethodId method : implementations(called)) {
    for (const Forward& forward : entries_.at(method).forwards) {
      holes |= forward.holes;
      rank = std::min(rank, forward.rank);
    }
  }
  const Call call(frame, site.location.instruction);
  TextReader reader(tracer, context_.bundles);
  Text passed("");
  std::uint32_t slot = call.has_receiver() ? 1 : 0;
  for (std::size_t index = 0; index < call.types.size() && slot < 64;
       slot += jvm::slots_of(call.types[index++])) {
    if ((holes >> slot & 1U) == 0) continue;
    const Ref argument = call.argument(index);
    if (!argument.type.starts_with('[')) passed.append(reader.message(argument));
    // Values that a caller lists are arguments of its own; only an array that it hands on is a hole.
    if (argument.type.starts_with('[')) passed.add_holes(reader.hole(argument));
  }
  const bool adapts = context_.catalog.is_adapter(context_.program[site.location.method].owner);
  if (passed.has_any_words()) caller.evidence = Evidence::kWords;
  if (adapts || std::ranges::any_of(passed.alternatives(), has_phrase)) caller.evidence = Evidence::kPhrase;
  caller.forward = as_forward(context_, tracer, site.location, passed);
  if (caller.forward) {
    caller.forward->via = called;
    caller.forward->rank = rank;
  }
  return caller;
}

std::vector<Forward> Wrappers::read_callers(const CallIndex& index, const std::vector<MethodId>& called) {
  const jvm::Program& program = context_.program;
  const absl::flat_hash_set<MethodId> wanted(called.begin(), called.end());
  std::vector<std::string_view> names(called.size());
  std::ranges::transform(called, names.begin(), [&](MethodId method) { return program[method].name; });
  const auto is_wanted = [&](const jvm::MemberRef& target) {
    return wanted.contains(program.resolve_method(target)) && !context_.catalog.classify(target).logs();
  };
  const std::vector<User> classes = index.users_of(names, is_wanted);
  std::vector<std::vector<Caller>> found(classes.size());
  parallel_for(classes.size(), [&](std::size_t task) {
    Tracer tracer(program);
    for (const CallSite& site : find_call_sites(tracer, classes[task])) {
      const bool makes_lambda = site.is_reference && source_method_name(site.target.name) != site.target.name;
      if (!makes_lambda)
        found[task].push_back(read_caller(tracer, site, program.resolve_method(site.target)));
    }
  });
  std::vector<Forward> forwards;
  for (const std::vector<Caller>& list : found) {
    for (const Caller& caller : list) {
      if (caller.forward) forwards.push_back(*caller.forward);
      callers_[caller.location] = caller;
    }
  }
  return forwards;
}

bool Wrappers::forwards_at(jvm::Location location) const {
  const auto entry = entries_.find(location.method);
  return entry != entries_.end() && std::ranges::find(entry->second.forwards, location, &Forward::location) !=
                                        entry->second.forwards.end();
}

// A `warn` that also counts its calls is no less a logger.
bool Wrappers::acts_as_logger(MethodId method) const {
  return entries_.at(method).behaviour.only_logs || has_logger_name(context_, method);
}

MethodId Wrappers::target(const jvm::MemberRef& called) const {
  const std::vector<MethodId> found = implementations(context_.program.resolve_method(called));
  const auto order = [&](MethodId method) {
    const Entry& entry = entries_.at(method);
    // An implementation that calls the interface again only decorates another.
    return std::tuple(bool(entry.forwards[0].via) && !context_.program[entry.forwards[0].via].has_code(),
                      !entry.behaviour.only_logs, entry.forwards[0].rank, method);
  };
  return found.empty() ? MethodId() : *std::ranges::min_element(found, {}, order);
}

bool Wrappers::is_transparent(MethodId wrapper, int depth) const {
  const Entry& entry = entries_.at(wrapper);
  return entry.behaviour.logs_once && depth < kMostLayers &&
         std::ranges::all_of(entry.forwards, [&](const Forward& forward) {
           if (!forward.via) return true;
           const jvm::Method& via = context_.program[forward.via];
           return is_transparent(target({context_.program[via.owner].name, via.name, via.descriptor}),
                                 depth + 1);
         });
}

std::vector<std::string_view> Wrappers::names() const {
  std::vector<std::string_view> names;
  names.reserve(entries_.size());
  for (const auto& [method, entry] : entries_) names.push_back(context_.program[method].name);
  return names;
}

}  // namespace logwright::logmap::probing
