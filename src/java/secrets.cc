#include "java/secrets.h"

#include <algorithm>

#include "base/text.h"
#include "java/names.h"

namespace logwright::java {
namespace {

constexpr int kMaxFieldDepth = 4;

// Whether a value of this type holds the text that it was made from.
bool is_textual(std::string_view type) {
  return one_of(simple_type(type), {"",           "String", "CharSequence", "StringBuilder", "StringBuffer",
                                    "Object",     "byte[]", "char[]",       "String[]",      "URI",
                                    "URL",        "List",   "Set",          "Map",           "Optional",
                                    "Properties", "Entry",  "HashMap",      "ArrayList",     "Collection"});
}

bool takes_secret(std::string_view method) {
  const auto words = split_words(method);
  return !words.empty() &&
         one_of(words[0],
                {"set", "with", "verify", "check", "validate", "hash", "encode", "parse", "revoke"}) &&
         is_secret_name(method);
}

// Whether a method shows that its `key` is one to look something up by.
bool looks_up_by_key(const Method& method) {
  const auto is_lookup = [](std::string_view name) {
    const auto words = split_words(name);
    return !words.empty() &&
           one_of(words[0], {"get", "put", "set", "remove", "delete", "contains", "has", "compute", "find",
                             "lookup", "load", "evict", "invalidate", "lock", "unlock"});
  };
  const Tokens& tokens = method.tokens();
  for (uint32_t token = 0; token < tokens.size(); ++token) {
    if (one_of(tokens[token], {"getKey", "keySet", "value"})) return true;
    if (tokens[token] == "key" && tokens.is(token - 1, '(') && is_lookup(tokens[token - 2])) return true;
  }
  return is_lookup(method.member().name);
}

bool is_quoted_or_constant(const Tokens& tokens, uint32_t token) { return !is_lower(tokens[token][0]); }

}  // namespace

Secrets::Secrets(const Method& method)
    : method_(method),
      is_cryptographic_(is_cryptographic_name(method.member().name) ||
                        is_cryptographic_name(method.owner().name)) {
  const Tokens& tokens = method.tokens();
  for (uint32_t token = 0; token < tokens.size(); ++token) {
    is_cryptographic_ |= one_of(tokens[token], {"Cipher", "Mac", "SecretKeySpec", "KeyFactory", "Signature"});
  }
  for (const SourceFile::Import& import : method.file().imports()) {
    is_cryptographic_ |= import.name.starts_with("javax.crypto.") || import.name == "java.security.Key";
  }
  find_holders();
  method.root().for_each([&](Node node) {
    if (node.kind() != "record_declaration" && node.kind() != "class_declaration") return;
    for (uint32_t token = node.tokens().first; token < node.tokens().last; ++token) {
      if (!tokens.is_identifier(token) || !would_print(tokens[token], tokens[token], method.file())) continue;
      secret_types_.push_back(node.field("name").text());
      return;
    }
  });
  for (const Local& local : method.locals()) {
    if (would_print_variable(local.name, local.type, method.file()) || is_made_from_secret(local) ||
        is_handed_a_secret(local)) {
      secret_locals_.push_back(local.name);
    }
  }
}

// Names that the file's code shows to stand for a secret or to contain one.
void Secrets::find_holders() {
  const SourceFile& file = method_.file();
  const Tokens& tokens = method_.tokens();
  const auto is_secret_at = [&](uint32_t token) { return is_secret_word(tokens, token); };
  for (uint32_t token = 0; token < tokens.size(); ++token) {
    if (!tokens.is_identifier(token)) continue;
    const std::string_view next = tokens[token + 2];
    // `password = value;` and `setPassword(value)`
    const bool is_stored =
        (tokens.is(token - 1, '=') && tokens.is(token + 1, ';') && is_secret_at(token - 2)) ||
        (tokens.is(token - 1, '(') && tokens.is(token + 1, ')') && takes_secret(tokens[token - 2]));
    // `settings.get("password")`
    const bool is_looked_up =
        tokens.is(token + 1, '.') && tokens.is(token + 3, '(') &&
        (next.starts_with("get") || one_of(next, {"put", "setProperty", "containsKey", "remove"})) &&
        is_secret_at(token + 4) && is_quoted_or_constant(tokens, token + 4);
    if (is_stored || is_looked_up) holders_.push_back(tokens[token]);
    if (tokens.is(token + 1, '.') && is_secret_at(token + 2)) owners_.push_back(tokens[token]);
  }
  const auto is_bare_key = [](const Local& local) { return local.name == "key" && local.type == "String"; };
  if (std::ranges::any_of(method_.locals(), is_bare_key) && !looks_up_by_key(method_))
    holders_.emplace_back("key");
  for (const Member& field : file.members()) {
    if (field.kind != MemberKind::kField || !is_textual(field.type)) continue;
    for (uint32_t token = field.code.first; token < field.code.last && field.code.size() > 1; ++token) {
      if (is_secret_word(file.tokens(), token)) holders_.push_back(field.name);
    }
  }
}

bool Secrets::is_secret_word(const Tokens& tokens, uint32_t token) const {
  const bool is_name = tokens.is_identifier(token) ||
                       (tokens.kind(token) == TokenKind::kString && !contains(tokens[token], " "));
  return is_name && is_secret(tokens[token]);
}

// `void setPassword(String value)`
bool Secrets::is_handed_a_secret(const Local& local) const {
  return local.kind == LocalKind::kParameter && is_textual(local.type) &&
         takes_secret(method_.member().name) &&
         std::ranges::count(method_.locals(), LocalKind::kParameter, &Local::kind) == 1;
}

bool Secrets::holds_secret(std::string_view variable) const {
  return is_secret(variable) || std::ranges::count(holders_, variable) > 0;
}

bool Secrets::would_print_variable(std::string_view name, std::string_view type,
                                   const SourceFile& file) const {
  if (would_print(name, type, file)) return true;
  if (is_primitive_type(type)) return false;
  // What the toString of a library's class prints is not known.
  return holds_secret(name) ||
         (std::ranges::count(owners_, name) > 0 && !method_.project().find_type(file, type));
}

bool Secrets::is_secret(std::string_view name) const { return is_secret_name(name, is_cryptographic_); }

bool Secrets::is_made_from_secret(const Local& local) const {
  const Tokens& tokens = method_.tokens();
  const bool is_built = !local.values.empty() && tokens[local.values[0].first] == "new" &&
                        !method_.project().find_type(method_.file(), local.type);
  if (!is_textual(local.type) && !is_built) return false;
  const auto is_secret_token = [&](uint32_t token) {
    const std::string_view text = tokens[token];
    if (is_secret_word(tokens, token)) return true;
    if (!tokens.is_identifier(token)) return false;
    // One named part of something that contains a secret is no secret.
    const bool is_part = tokens.is(token + 1, '.') && !is_secret(text) &&
                         tokens[token + 2].starts_with("get") && tokens[token + 2] != "getBytes" &&
                         tokens[token + 2] != "getValue" &&
                         (tokens[token + 2].size() > 3 || tokens.kind(token + 4) == TokenKind::kString);
    if (!is_part && (holds_secret(text) || std::ranges::count(secret_locals_, text) > 0)) return true;
    if (local.kind == LocalKind::kPattern && is_upper(text[0]) && type_prints(text, method_.file(), 0))
      return true;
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
  // A variable of an interface or a base class prints what its subtypes do.
  for (const Type& other : declaration.file->types()) {
    const auto is_this = [&](const std::string& super) {
      return simple_type(super) == declaration.type->name;
    };
    prints = prints || (std::ranges::any_of(other.supers, is_this) &&
                        declaration_prints({declaration.file, &other}, depth + 1));
  }
  return known_[declaration.type] = prints;
}

}  // namespace logwright::java
