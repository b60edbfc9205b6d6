// The part of TextReader that reads what `invokedynamic` makes: concatenations, records' texts and suppliers.
#include <algorithm>

#include "logmap/probing/naming.h"
#include "logmap/probing/text_reader.h"

namespace logwright::logmap::probing {

using jvm::Opcode;

// In a recipe of StringConcatFactory, U+0001 stands for the next operand and U+0002 for the next constant.
Text TextReader::read_recipe(const Call& call) {
  const jvm::ConstantPool& pool = *call.frame->pool;
  const std::vector<std::uint16_t> constants =
      pool.dynamic_call(call.frame->code()[call.at].index()).arguments;
  const std::string recipe = constants.empty() ? std::string(call.types.size(), '\1')
                                               : jvm::to_utf8(pool.constant(constants[0]).text);
  Text text("");
  std::size_t operands = 0;
  std::size_t used = 1;
  for (std::string_view rest = recipe; !rest.empty();) {
    const std::size_t mark = std::min(rest.find_first_of("\1\2"), rest.size());
    if (mark > 0) {
      text.append(Text(rest.substr(0, mark)));
    } else if (rest[0] == '\1') {
      text.append(operand(call.argument(operands++)));
    } else if (used < constants.size()) {
      text.append(text_of_constant(pool.constant(constants[used++]), {}).value_or(Text("")));
    }
    rest.remove_prefix(std::max<std::size_t>(mark, 1));
  }
  return text;
}

// The arguments of ObjectMethods are the record's class, its components' names, and a getter for each.
Text TextReader::read_record(const Call& call) {
  const jvm::ConstantPool& pool = *call.frame->pool;
  const jvm::DynamicCall site = pool.dynamic_call(call.frame->code()[call.at].index());
  if (site.bootstrap.owner != "java/lang/runtime/ObjectMethods" || site.arguments.size() < 2) {
    return variable(call.result(), Incomplete::kCall);
  }
  logging::Template text(jvm::to_utf8(jvm::simple_name(pool.class_name(site.arguments[0]))) + "[");
  for (std::size_t index = 2; index < site.arguments.size(); ++index) {
    const jvm::MemberRef component = pool.method_handle(site.arguments[index]).member;
    const std::string name = jvm::to_utf8(component.name);
    text.append((index > 2 ? ", " : "") + name + "=");
    text.append(logging::Variable{jvm::java_type_name(component.descriptor), name});
  }
  text.append("]");
  return Text(text);
}

Text TextReader::read_supplier(const Ref& origin, Position position) {
  Text text;
  for (const Ref& source : tracer_.deep_origins(origin)) {
    const std::optional<jvm::Lambda> lambda = source.op() == Opcode::kInvokedynamic
                                                  ? source.frame->pool->lambda(source.instruction().index())
                                                  : std::nullopt;
    if (lambda && lambda->body.member.name == "toString" && source.instruction().pops == 1) {
      text.unite(read(Call::of(source)->argument(0), position));
    } else if (const Frame* frame = tracer_.supplier(source)) {
      text.unite(read_all(Tracer::results(*frame), position));
    } else if (lambda) {
      const std::string receiver =
          source.instruction().pops == 1 ? expression_of(tracer_, source.operand(0)) : "";
      const jvm::MemberRef& body = lambda->body.member;
      text.unite({{jvm::java_type_name(jvm::return_type(body.descriptor)),
                   (receiver.empty() ? "" : receiver + ".") + jvm::to_utf8(body.name) + "()"},
                  Incomplete::kCall});
    } else {
      text.unite({{"java.lang.Object", expression_of(tracer_, source)}, Incomplete::kCall});
      text.add_holes(hole(source));
    }
  }
  return text;
}

}  // namespace logwright::logmap::probing
