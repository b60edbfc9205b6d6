#include "synth/plan/composer.h"

#include <algorithm>

namespace logwright::synth {
namespace {

constexpr int kFreshTries = 8;
// One normal sequence in this many heads for a statement chosen evenly, so that rare ones keep coming.
constexpr uint64_t kRarePeriod = 64;
// One in this many of the others is a fresh walk, and the rest are from stock or from a recipe.
constexpr uint64_t kFreshPeriod = 16;
// Past this many sequences there is variety enough, and only one in eight of those walks is still made.
constexpr uint64_t kVariedSequences = 1 << 17;
constexpr uint64_t kLatePeriod = 8;
constexpr std::size_t kMostSpawned = 3;

}  // namespace

bool Composer::compose(uint64_t index, uint64_t room, uint64_t salt, Session& out) {
  Random random(mix_hash(mix_hash(plan_.settings().seed, salt), index));
  const Role role = plan_.role(index);
  walks_afresh_ = role.goal == Goal::kNatural || index < kVariedSequences || random.below(kLatePeriod) == 0;
  out.in_test = role.in_test;
  out.keep_first(0);
  if (!lead(role, room, random, out.add())) return false;
  if (!plan_.recipes().empty()) {
    const Stage stage = stage_of(out.sequences().front().walk, plan_.catalogue());
    add_life_cycle(plan_.recipes().pick(random), stage, room, random, out);
  }
  if (!plan_.settings().session.empty()) add_spawned(room, random, out);
  judge(out);
  return true;
}

// The sequence that gives the session its label.
bool Composer::lead(const Role& role, uint64_t room, Random& random, Sequence& out) {
  if (role.witness != nullptr && role.witness->walk.events.size() <= room) {
    out.walk = role.witness->walk;
    return true;
  }
  if (role.injection) return injected(*role.injection, room, random, out);
  if (role.goal == Goal::kAnomalous)
    return like_any(plan_.examples().anomalous, role.goal, room, random, out.walk);
  return everyday(role.goal, room, random, out.walk);
}

bool Composer::everyday(Goal goal, uint64_t room, Random& random, Walk& out) {
  const Examples& examples = plan_.examples();
  if (goal == Goal::kNatural || random.below(kRarePeriod) != 0) {
    const Routine& routine = plan_.routine();
    if (!routine.stock.empty() && (!walks_afresh_ || random.below(kFreshPeriod) != 0)) {
      out = routine.stock.pick(random);
      if (out.events.size() <= room) return true;
    }
    if (routine.walk(goal, room, random, sampler_, out)) return true;
    if (!plan_.recipes().empty() && follow(plan_.recipes().pick(random).front(), goal, room, random, out)) {
      return true;
    }
  }
  return like_any(examples.normal, goal, room, random, out) ||
         (goal == Goal::kNatural && like_any(examples.anomalous, goal, room, random, out));
}

bool Composer::injected(Injection kind, uint64_t room, Random& random, Sequence& out) {
  const Injector& injector = plan_.injector();
  for (int attempt = 0; attempt < kFreshTries; ++attempt) {
    if (everyday(Goal::kNormal, room, random, out.walk) && injector.inject(kind, room, random, out))
      return true;
  }
  const std::span<const uint32_t> bases = injector.bases(kind);
  const uint64_t first = random.below(bases.size());
  for (std::size_t step = 0; step < bases.size(); ++step) {
    out.walk = plan_.examples().normal.all[bases[(first + step) % bases.size()]].walk;
    if (injector.inject(kind, room, random, out)) return true;
  }
  return false;
}

bool Composer::like(const Example& example, Goal goal, uint64_t room, Random& random, Walk& out) {
  const Catalogue& catalogue = plan_.catalogue();

  logmap::Request request = example.request;
  request.seed = random.next();
  request.attempts = 1;
  if (goal == Goal::kNatural) request.goal = goal;
  if (!catalogue.session_name().empty()) request.entry = example.walk.entry;
  if (walks_afresh_ && sampler_.draw(request, goal, room, out) &&
      (catalogue.session_name().empty() || catalogue.names_session(out))) {
    return true;
  }
  out = example.walk;
  return out.events.size() <= room;
}

bool Composer::follow(Step step, Goal goal, uint64_t room, Random& random, Walk& out) {
  const Example& example = plan_.examples().normal.all[step.example];
  if (goal == Goal::kNatural || random.below(kFreshPeriod) == 0)
    return like(example, goal, room, random, out);
  out = example.walk;
  return out.events.size() <= room;
}

bool Composer::like_any(const ExampleSet& set, Goal goal, uint64_t room, Random& random, Walk& out) {
  const uint64_t first = random.below(set.all.size());
  for (std::size_t step = 0; step < set.all.size(); ++step) {
    if (like(set.all[(first + step) % set.all.size()], goal, room, random, out)) return true;
  }
  return false;
}

// Puts the recipe's other steps around the lead, which takes the place of the first step of its own stage.
void Composer::add_life_cycle(const Recipe& recipe, Stage stage, uint64_t room, Random& random,
                              Session& session) {
  const Sequence& lead = session.sequences().front();
  const jvm::MethodId entry = lead.walk.entry;
  const bool cut = lead.fault && lead.fault->kind == Injection::kCut;
  // Work that failed is as often given up as carried on.
  const bool stops = cut || (plan_.labels().judge(lead.walk) && random.below(2) == 0);
  std::ptrdiff_t earlier = 0;
  bool replaced = false;
  for (const Step& step : recipe) {
    const Example& example = plan_.examples().normal.all[step.example];
    if (step.stage == stage && !std::exchange(replaced, true)) continue;
    if (example.walk.entry == entry || (stops && step.stage >= stage)) continue;
    const uint64_t left = room - session.messages();
    const std::size_t count = session.sequences().size();
    if (left > 0 && follow(step, Goal::kNormal, left, random, session.add().walk)) {
      earlier += step.stage < stage ? 1 : 0;
    } else {
      session.keep_first(count);
    }
  }
  const auto first = session.sequences().begin();
  std::rotate(first, first + 1, first + 1 + earlier);
}

// The threads and tasks that the session's sequences start belong to it too, if they name its id.
void Composer::add_spawned(uint64_t room, Random& random, Session& session) {
  const std::size_t parents = session.sequences().size();
  for (uint32_t parent = 0; parent < parents; ++parent) {
    const std::vector<Walk::Spawn> spawns = session.sequences()[parent].walk.spawns;
    for (const Walk::Spawn& spawn : spawns) {
      const std::size_t count = session.sequences().size();
      const uint64_t left = room - session.messages();
      if (count == parents + kMostSpawned || left == 0 || !plan_.guidance().start_at(spawn.entry).normal)
        continue;
      logmap::Request request = sampler_.request(Goal::kNormal, random.next());
      request.entry = spawn.entry;
      Sequence& child = session.add();
      child.parent = parent;
      child.position = spawn.position;
      if (!sampler_.draw(request, Goal::kNormal, left, child.walk) ||
          !plan_.catalogue().names_session(child.walk))
        session.keep_first(count);
    }
  }
}

void Composer::judge(Session& session) const {
  session.cause.reset();
  for (uint32_t index = 0; index < session.sequences().size() && !session.cause; ++index) {
    const Sequence& sequence = session.sequences()[index];
    if (sequence.fault) {
      session.cause = {index, sequence.fault->event, &Injector::label(sequence.fault->kind)};
    } else if (const std::optional<labels::Cause> cause = plan_.labels().judge(sequence.walk)) {
      session.cause = {index, cause->event, cause->label};
    }
  }
}

}  // namespace logwright::synth
