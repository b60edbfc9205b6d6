#include <algorithm>

#include "java/names.h"
#include "java/slot_finder.h"

namespace logwright::java {
namespace {

// Which parameter of a lambda receives the failure, by the method that the lambda is passed to.
int failure_parameter(std::string_view method, std::size_t count) {
  if (count == 1 && one_of(method, {"exceptionally", "exceptionallyCompose", "doOnError", "onErrorResume"}))
    return 0;
  if (count == 2 && one_of(method, {"whenComplete", "whenCompleteAsync", "handleAsync",
                                    "setUncaughtExceptionHandler", "setDefaultUncaughtExceptionHandler"})) {
    return 1;
  }
  return -1;
}

}  // namespace

void SlotFinder::lambda(Node node) {
  const Slot outside = here_;
  std::vector<Target> outer_targets = std::exchange(targets_, {});
  ++here_.closure;
  const std::size_t first = body_.locals.size();
  parameters(node.field("parameters"), LocalKind::kLambda);
  for (std::size_t index = first; index < body_.locals.size(); ++index) {
    const Node source = node.parent().parent().field("object");
    if (source.tokens().size() == 1) body_.locals[index].values.push_back(source.tokens());
  }
  const int failure =
      failure_parameter(node.parent().parent().field("name").text(), body_.locals.size() - first);
  if (failure >= 0) {
    body_.locals[first + failure].is_throwable = true;
    body_.locals[first + failure].is_nullable = failure == 1;
  }
  const Node body = node.field("body");
  body.kind() == "block" ? statement(body) : expression(body);
  here_ = outside;
  targets_ = std::move(outer_targets);
}

void SlotFinder::class_body(Node body, bool is_static) {
  const Slot outside = here_;
  std::vector<Target> outer_targets = std::exchange(targets_, {});
  ++here_.closure;
  here_.in_local_class = true;
  std::vector<Node> members = body.children();
  for (const Node part : body.child_of_kind("enum_body_declarations").children()) members.push_back(part);
  const auto lose_surroundings = [&] {
    here_.facts.assigned.clear();
    here_.no_instance = true;
  };
  if (is_static) lose_surroundings();
  parameters(body.parent().field("parameters"), LocalKind::kField);
  for (const Node part : members) {
    if (one_of(part.kind(), {"field_declaration", "constant_declaration"}))
      declaration(part, LocalKind::kField);
  }
  const Slot inside = here_;
  for (const Node part : members) {
    here_ = inside;
    const bool is_static_member = part.kind() == "static_initializer" ||
                                  part.child_of_kind("modifiers").text().find("static") != std::string::npos;
    if (is_static_member) lose_surroundings();
    if (part.field("body").kind().ends_with("_body") && part.kind() != "constructor_declaration") {
      class_body(part.field("body"), part.kind() != "class_declaration");
      continue;
    }
    // An initialiser may run before the fields that follow it, and that of an enum before the static ones.
    if (part.kind() != "method_declaration") {
      std::erase_if(here_.facts.assigned, [&](uint32_t index) {
        const Local& local = body_.locals[index];
        return local.kind == LocalKind::kField &&
               local.token >= (body.kind() == "enum_body" ? body : part).tokens().first;
      });
    }
    member(part);
  }
  here_ = outside;
  targets_ = std::move(outer_targets);
}

}  // namespace logwright::java
