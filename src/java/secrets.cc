#include "java/secrets.h"

#include <algorithm>

#include "java/names.h"

namespace logwright::java {
namespace {

constexpr int kMaxFieldDepth = 4;

// Whether a value of this type holds the text that it was made from.
bool is_textual(std::string_view type) {
  return one_of(simple_type(type),
                {"", "String", "CharSequence", "StringBuilder", "StringBuffer", "Object", "byte[]", "char[]",
                 "String[]", "URI", "URL", "List", "Set", "Map", "Optional", "Properties"});
}

}  // namespace

Secrets::Secrets(const Method& method)
    : method_(method),
      is_cryptographic_(is_cryptographic_name(method.member().name) ||
                        is_cryptographic_name(method.owner().name)) {
  const Tokens& tokens = method.tokens();
  for (uint32_t token = 0; token < tokens.size(); ++token) {
    is_cryptographic_ |= one_of(tokens[token], {"Cipher", "Mac", "SecretKeySpec", "KeyFactory", "Signature"});
  }
  method.root().for_each([&](Node node) {
    if (node.kind() != "record_declaration" && node.kind() != "class_declaration") return;
    for (uint32_t token = node.tokens().first; token < node.tokens().last; ++token) {
      if (!tokens.is_identifier(token) || !would_print(tokens[token], tokens[token], method.file())) continue;
      secret_types_.push_back(node.field("name").text());
      return;
    }
  });
  for (const Local& local : method.locals()) {
    if (would_print(local.name, local.type, method.file()) || is_made_from_secret(local)) {
      secret_locals_.push_back(local.name);
    }
  }
}

bool Secrets::is_secret(std::string_view name) const { return is_secret_name(name, is_cryptographic_); }

bool Secrets::is_made_from_secret(const Local& local) const {
  if (!is_textual(local.type)) return false;
  const Tokens& tokens = method_.tokens();
  const auto is_secret_token = [&](uint32_t token) {
    const std::string_view text = tokens[token];
    if (tokens.kind(token) == TokenKind::kString)
      return text.find(' ') == std::string_view::npos && is_secret(text);
    if (!tokens.is_identifier(token)) return false;
    if (is_secret(text) || std::ranges::count(secret_locals_, text) > 0) return true;
    return local.type.empty() && std::ranges::any_of(method_.file().members(), [&](const Member& member) {
             return member.name == text && type_prints(member.type, method_.file(), 0);
           });
  };
  for (const TokenRange value : local.values) {
    for (uint32_t token = value.first; token < value.last; ++token) {
      if (is_secret_token(token)) return true;
    }
  }
  // A builder or a collection that a secret is added to.
  for (uint32_t token = local.token; token < tokens.size(); ++token) {
    if (tokens[token] != local.name || !one_of(tokens[token + 2], {"append", "add", "put", "setProperty"}))
      continue;
    for (token += 3; token < tokens.size() && !tokens.is(token, ';'); ++token) {
      if (is_secret_token(token)) return true;
    }
  }
  return false;
}

bool Secrets::would_print(const Local& local) const {
  return std::ranges::count(secret_locals_, local.name) > 0;
}

bool Secrets::would_print(std::string_view name, std::string_view type, const SourceFile& file) const {
  if (type == "boolean" || type == "Boolean") return false;
  return is_secret(name) || type_prints(type, file, 0);
}

bool Secrets::would_print_this() const { return declaration_prints({&method_.file(), &method_.owner()}, 0); }

// Type arguments count too, since collections print their elements.
bool Secrets::type_prints(std::string_view type, const SourceFile& file, int depth) const {
  for (std::size_t at = 0; at < type.size();) {
    const std::size_t end = std::min(type.find_first_of("<>,[]?| ", at), type.size());
    const std::string_view name = type.substr(at, end - at);
    at = end + 1;
    if (name.empty() || is_primitive_type(name) || is_textual(name)) continue;
    if (is_secret(simple_type(name)) || std::ranges::count(secret_types_, name) > 0) return true;
    if (declaration_prints(method_.project().find_type(file, name), depth)) return true;
  }
  return false;
}

bool Secrets::declaration_prints(TypeRef declaration, int depth) const {
  if (!declaration || depth > kMaxFieldDepth) return false;
  if (const auto [entry, is_new] = known_.try_emplace(declaration.type, false); !is_new) return entry->second;

  const std::vector<MemberRef> members = method_.project().members(declaration, *declaration.file);
  const auto to_string = std::ranges::find_if(members, [](MemberRef found) {
    return found.member->name == "toString" && !found.member->has_parameters;
  });
  const Modifiers& modifiers = declaration.type->modifiers;
  bool prints_all =
      to_string == members.end() && (declaration.type->kind == TypeKind::kRecord || modifiers.has("Data") ||
                                     modifiers.has("Value") || modifiers.has("ToString"));
  bool prints = false;
  std::vector<std::string_view> printed;
  if (to_string != members.end()) {
    const Tokens& tokens = to_string->file->tokens();
    for (uint32_t token = to_string->member->code.first; token < to_string->member->code.last; ++token) {
      if (!tokens.is_identifier(token)) continue;
      printed.push_back(tokens[token]);
      prints |= is_secret(tokens[token]);
      prints_all |= tokens[token] == "this" || tokens[token].find("eflection") != std::string_view::npos;
    }
  }
  for (const auto [file, field] : members) {
    if (prints || field->kind != MemberKind::kField || field->modifiers.is_static) continue;
    if (prints_all ? field->modifiers.has("Exclude") : std::ranges::count(printed, field->name) == 0)
      continue;
    prints = is_secret_name(field->name, is_cryptographic_name(declaration.type->name)) ||
             type_prints(field->type, *file, depth + 1);
  }
  return known_[declaration.type] = prints;
}

}  // namespace logwright::java
