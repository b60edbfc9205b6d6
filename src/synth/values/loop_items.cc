#include "synth/values/loop_items.h"

#include <algorithm>

#include "base/parallel.h"
#include "jvm/code.h"
#include "jvm/descriptor.h"
#include "synth/values/subject.h"

namespace logwright::synth {
namespace {

LoopItems loop_items_of(const jvm::Code& code) {
  std::vector<std::pair<uint32_t, uint32_t>> loops;
  for (uint32_t at = 0; at < code.size(); ++at) {
    if (jvm::names_target(code[at].op) && code[at].index() <= at) loops.emplace_back(code[at].index(), at);
  }
  LoopItems found;
  for (const jvm::LocalVariable& local : code.locals) {
    if (local.begin == 0 || local.type.ends_with("Exception;") || local.type.ends_with("Throwable;"))
      continue;
    const Subject subject =
        subject_of({.type = jvm::java_type_name(local.type), .name = std::string(local.name)});
    found.locals.push_back(key_of(subject.words));
    const auto around = [&](auto loop) { return loop.first < local.begin && local.begin <= loop.second; };
    const auto inside = [&](auto loop) { return local.begin <= loop.first && loop.first < local.end; };
    if (std::ranges::none_of(loops, around) || std::ranges::any_of(loops, inside)) continue;
    found.items.push_back(key_of(subject.words));
    if (!jvm::class_of_type(local.type).empty() && !local.type.starts_with("Ljava/")) {
      found.items.push_back(key_of(subject.type));
    }
  }
  return found;
}

}  // namespace

IdVector<jvm::MethodId, LoopItems> find_loop_items(const logmap::FlowMap& map) {
  IdVector<jvm::MethodId, LoopItems> items(map.program().methods().size());
  parallel_for(items.size(), [&](std::size_t index) {
    const jvm::MethodId method(index);
    if (map.is_kept(method)) items[method] = loop_items_of(jvm::decode(map.program(), method));
  });
  return items;
}

}  // namespace logwright::synth
