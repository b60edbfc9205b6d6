// Makes the session of one index, as the plan says.
#pragma once

#include "synth/plan/plan.h"

namespace logwright::synth {

// One for each thread.
class Composer {
 public:
  explicit Composer(const Plan& plan) : plan_(plan), sampler_(plan.sampler()) {}

  // Another `salt` gives another session of the same role. False if none has `room` messages or fewer.
  bool compose(uint64_t index, uint64_t room, uint64_t salt, Session& out);

 private:
  bool lead(const Role& role, uint64_t room, Random& random, Sequence& out);
  bool everyday(Goal goal, uint64_t room, Random& random, Walk& out);
  bool injected(Injection kind, uint64_t room, Random& random, Sequence& out);
  // A fresh walk like the example's, or else the example's own.
  bool like(const Example& example, Goal goal, uint64_t room, Random& random, Walk& out);
  bool follow(Step step, Goal goal, uint64_t room, Random& random, Walk& out);
  bool like_any(const ExampleSet& set, Goal goal, uint64_t room, Random& random, Walk& out);
  void add_life_cycle(const Recipe& recipe, Stage stage, uint64_t room, Random& random, Session& session);
  void add_spawned(uint64_t room, Random& random, Session& session);
  void judge(Session& session) const;

  const Plan& plan_;
  Sampler sampler_;
  bool walks_afresh_ = true;  // for the session being made
};

}  // namespace logwright::synth
