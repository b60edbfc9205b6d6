#include "synth/plan/life_cycle.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace logwright::synth {
namespace {

constexpr uint64_t kRecipes = 32;
constexpr std::string_view kBeginningStems =
    "creat,allocat,open,start,accept,receiv,new,regist,submit,establish,initiali,begin,adding,launch";
constexpr std::string_view kEndStems =
    "clos,delet,remov,expir,finish,complet,terminat,stop,cancel,invalidat,kill,unregist,evict,purg";

// Everyday work is logged at INFO, is about the id in most of its lines, and does not repeat itself.
uint64_t typicality(const Walk& walk, const Catalogue& catalogue) {
  std::vector<StatementId> named;
  uint64_t weight = 1;
  for (const Walk::Event& event : walk.events) {
    if (!catalogue.names_session(event.statement) || std::ranges::count(named, event.statement) > 0) continue;
    named.push_back(event.statement);
    if (catalogue.forms(event.statement).front().level >= logging::Level::kInfo) weight = 4;
  }
  const uint64_t percent = 100 * named.size() / walk.events.size();
  return 1 + weight * percent * percent * percent;
}

}  // namespace

Stage stage_of(const Walk& walk, const Catalogue& catalogue) {
  const auto event =
      std::ranges::find_if(walk.events, [&](auto& each) { return catalogue.names_session(each.statement); });
  if (event == walk.events.end()) return Stage::kMiddle;
  for (const std::string& word :
       lower_case_words(catalogue.events()[catalogue.forms(event->statement)[0].event].text)) {
    const auto is_stem = [&](std::string_view stem) { return word.starts_with(stem); };
    if (std::ranges::any_of(split(kBeginningStems, ','), is_stem)) return Stage::kBeginning;
    if (std::ranges::any_of(split(kEndStems, ','), is_stem)) return Stage::kEnd;
  }
  return Stage::kMiddle;
}

Weighted<Recipe> make_recipes(const ExampleSet& normal, const Catalogue& catalogue) {
  Weighted<Recipe> recipes;
  if (catalogue.session_name().empty() || normal.all.empty()) return recipes;
  std::array<Weighted<uint32_t>, 3> by_stage;
  for (uint32_t index = 0; index < normal.all.size(); ++index) {
    const Walk& walk = normal.all[index].walk;
    by_stage[static_cast<std::size_t>(stage_of(walk, catalogue))].add(index, typicality(walk, catalogue));
  }
  Random random(normal.all.front().request.seed);
  for (uint64_t rank = 1; rank <= kRecipes; ++rank) {
    Recipe recipe;
    const auto add = [&](Stage stage) {
      const Weighted<uint32_t>& examples = by_stage[static_cast<std::size_t>(stage)];
      if (examples.empty()) return;
      const uint32_t index = examples.pick(random);
      const auto same_entry = [&](Step step) {
        return normal.all[step.example].walk.entry == normal.all[index].walk.entry;
      };
      if (std::ranges::none_of(recipe, same_entry)) recipe.push_back({index, stage});
    };
    add(Stage::kBeginning);
    for (uint64_t count = random.between(1, 3); count > 0; --count) add(Stage::kMiddle);
    if (recipe.empty() || random.below(3) != 0) add(Stage::kEnd);
    recipes.add(std::move(recipe), 10000 / rank);
  }
  return recipes;
}

}  // namespace logwright::synth
