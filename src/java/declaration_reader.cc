#include "java/declaration_reader.h"

#include "base/error.h"
#include "java/names.h"

namespace logwright::java {
namespace {

constexpr int kMaxTypeNesting = 200;

class DeclarationReader {
 public:
  DeclarationReader(const Tokens& tokens, const std::string& path) : tokens_(tokens), path_(path) {}

  SourceFile::Declarations read() {
    result_.types.emplace_back().body = {0, tokens_.size()};
    read_members(0, tokens_.size(), 0);
    return std::move(result_);
  }

 private:
  // The first token from `at` that is one of `stops` and in no bracket, or `end`.
  uint32_t find(uint32_t at, uint32_t end, std::string_view stops) const {
    for (; at < end; at = tokens_.skip(at)) {
      if (std::ranges::any_of(stops, [&](char stop) { return tokens_.is(at, stop); })) return at;
    }
    return end;
  }

  // Steps over `<…>`, if type arguments or parameters start here.
  uint32_t skip_angles(uint32_t at) const {
    if (!tokens_.is(at, '<')) return at;
    int depth = 0;
    for (uint32_t next = at; next < tokens_.size(); next = tokens_.skip(next)) {
      depth += static_cast<int>(tokens_.is(next, '<')) - static_cast<int>(tokens_.is(next, '>'));
      if (depth == 0) return next + 1;
      if (tokens_.is(next, ';') || tokens_.is(next, '=') || tokens_.is(next, '{')) break;
    }
    return at;
  }

  // A block that is never closed, as in code that is being typed, runs to the end.
  uint32_t block_end(uint32_t open, uint32_t end) const {
    return tokens_.partner(open) > open ? tokens_.partner(open) + 1 : end;
  }

  Modifiers read_modifiers(uint32_t& at) const {
    Modifiers modifiers;
    for (;; ++at) {
      const std::string_view word = tokens_[at];
      if (word == "@" && tokens_[at + 1] != "interface") {
        for (++at; tokens_.is(at + 1, '.');) at += 2;
        modifiers.annotations.push_back(tokens_[at]);
        if (tokens_.is(at + 1, '(')) at = tokens_.partner(at + 1);
      } else if (word == "non" && tokens_.is(at + 1, '-')) {
        at += 2;
      } else if (one_of(word, {"static", "final", "public", "protected", "private"})) {
        modifiers.is_static |= word == "static";
        modifiers.is_final |= word == "final";
        modifiers.is_public |= word == "public";
        modifiers.is_protected |= word == "protected";
        modifiers.is_private |= word == "private";
      } else if (!one_of(word, {"abstract", "default", "synchronized", "native", "transient", "volatile",
                                "strictfp", "sealed", "@"})) {
        return modifiers;
      }
    }
  }

  std::string read_type(uint32_t& at) const {
    const uint32_t first = at;
    for (at = skip_angles(at + 1); tokens_.is(at, '.'); at = skip_angles(at + 1)) read_modifiers(++at);
    std::string type = tokens_.join({first, at});
    for (read_modifiers(at); tokens_.is(at, '[') || tokens_[at] == "..."; read_modifiers(at)) {
      type += "[]";
      at = tokens_.skip(at);
    }
    return type;
  }

  void add(Member member) {
    result_.types[member.owner].members.push_back(result_.members.size());
    result_.members.push_back(std::move(member));
  }

  void read_members(uint32_t at, uint32_t end, uint32_t owner) {
    if (++depth_ > kMaxTypeNesting) throw Error("{}: classes nest over {} deep", path_, kMaxTypeNesting);
    while (at < end) at = std::max(read_member(at, end, owner), at + 1);
    --depth_;
  }

  uint32_t read_member(uint32_t at, uint32_t end, uint32_t owner) {
    Member member{.owner = owner, .tokens = {at, at}};
    member.modifiers = read_modifiers(at);
    const std::string_view word = tokens_[at];
    if (word == "package" || word == "import") return read_directive(at, end);
    if (one_of(word, {"class", "interface", "enum"}) ||
        (word == "record" && tokens_.is_identifier(at + 1) && tokens_.is(skip_angles(at + 2), '('))) {
      return read_type_declaration(at, end, owner, std::move(member.modifiers));
    }
    const bool in_interface = result_.types[owner].kind == TypeKind::kInterface;
    member.modifiers.is_public |= in_interface && !member.modifiers.is_private;
    if (word == "{") {
      member.kind = MemberKind::kInitializer;
      return read_body(std::move(member), at, end);
    }
    member.is_generic = word == "<";
    at = skip_angles(at);
    read_modifiers(at);
    if (tokens_.kind(at) > TokenKind::kKeyword) return tokens_.skip(at);
    if (tokens_.is_identifier(at) && (tokens_.is(at + 1, '(') || tokens_.is(at + 1, '{'))) {
      member.kind = MemberKind::kConstructor;
    } else {
      member.type = read_type(at);
      if (!tokens_.is_identifier(at)) return at;
      member.kind = tokens_.is(at + 1, '(') ? MemberKind::kMethod : MemberKind::kField;
    }
    if (member.kind == MemberKind::kField) {
      member.modifiers.is_static |= in_interface;
      member.modifiers.is_final |= in_interface;
      return read_fields(member, at, end);
    }
    member.name = tokens_[at];
    member.has_parameters = !tokens_.is(at + 2, ')');
    member.declares_exceptions = tokens_[tokens_.skip(at + 1)] == "throws";
    const bool is_element = tokens_[tokens_.skip(at + 1)] == "default";
    return read_body(std::move(member), find(at, end, is_element ? ";" : "{;"), end);
  }

  uint32_t read_body(Member member, uint32_t at, uint32_t end) {
    const uint32_t last = tokens_.is(at, '{') ? block_end(at, end) : std::min(at + 1, end);
    if (tokens_.is(at, '{')) member.code = {at, last};
    member.tokens.last = last;
    add(std::move(member));
    return last;
  }

  uint32_t read_fields(const Member& shared, uint32_t at, uint32_t end) {
    const uint32_t last = find(at, end, ";");
    while (at < last) {
      Member field = shared;
      field.name = tokens_[at];
      field.tokens.last = std::min(last + 1, end);
      if (tokens_.is(at + 1, '[')) field.type += "[]";
      at = find(at, last, "=,");
      const uint32_t value = at + 1;
      // A comma ends an initialiser only before another declarator, and not in `new HashMap<K, V>()`.
      const auto ends_value = [&](uint32_t comma) {
        return tokens_.is(comma, ',') && tokens_.is_identifier(comma + 1) &&
               one_of(tokens_[comma + 2], {"=", ",", ";", "["});
      };
      if (tokens_.is(at, '=')) {
        while (at < last && !ends_value(at)) at = std::max(skip_angles(at), tokens_.skip(at));
        field.code = {value, std::min(at, last)};
      }
      add(std::move(field));
      ++at;
    }
    return last + 1;
  }

  uint32_t read_directive(uint32_t at, uint32_t end) {
    const uint32_t last = find(at, end, ";");
    const bool is_static = tokens_[at + 1] == "static";
    std::string name = tokens_.join({at + (is_static ? 2 : 1), last});
    if (tokens_[at] == "package") {
      result_.package = std::move(name);
      result_.package_tokens = {at, last + 1};
    } else {
      result_.imports.push_back({std::move(name), is_static, {at, last + 1}});
    }
    return last + 1;
  }

  uint32_t read_type_declaration(uint32_t at, uint32_t end, uint32_t outer, Modifiers modifiers) {
    const std::string_view word = tokens_[at];
    const TypeKind kind = word == "class"    ? TypeKind::kClass
                          : word == "enum"   ? TypeKind::kEnum
                          : word == "record" ? TypeKind::kRecord
                                             : TypeKind::kInterface;
    const uint32_t open = find(at, end, "{");
    if (open == end) return end;
    modifiers.is_static |= kind != TypeKind::kClass || result_.types[outer].kind == TypeKind::kInterface;
    const uint32_t index = result_.types.size();
    const TokenRange body = {open, block_end(open, end)};
    result_.types.push_back({kind, tokens_[at + 1], std::move(modifiers), outer, {}, body, {}});

    at = skip_angles(at + 2);
    if (tokens_.is(at, '(')) {
      read_components(at, index);
      at = tokens_.skip(at);
    }
    while (at < open && tokens_[at] != "permits") {
      read_modifiers(++at);
      if (at < open) result_.types[index].supers.push_back(read_type(at));
    }
    const uint32_t close = tokens_.partner(open) > open ? body.last - 1 : end;
    read_members(kind == TypeKind::kEnum ? read_constants(open + 1, close, index) : open + 1, close, index);
    return body.last;
  }

  void read_components(uint32_t open, uint32_t owner) {
    for (uint32_t at = open + 1; at < tokens_.partner(open); at += 2) {
      Member field{.owner = owner, .tokens = {at, at}};
      field.modifiers = read_modifiers(at);
      field.modifiers.is_private = field.modifiers.is_final = true;
      field.type = read_type(at);
      field.name = tokens_[at];
      field.tokens.last = at + 1;
      add(std::move(field));
    }
  }

  // Returns the token after the constants.
  uint32_t read_constants(uint32_t at, uint32_t end, uint32_t owner) {
    const uint32_t last = find(at, end, ";");
    for (TokenRange range : tokens_.split({at, last}, ',')) {
      Member constant{.kind = MemberKind::kEnumConstant, .owner = owner};
      constant.modifiers = read_modifiers(range.first);
      if (range.empty()) continue;
      constant.modifiers.is_static = true;
      constant.name = tokens_[range.first];
      const uint32_t open = find(range.first, range.last, "{");
      constant.tokens = {range.first, open};
      constant.code = {range.first + 1, open};
      if (open < range.last) {
        result_.types.push_back({.kind = TypeKind::kConstantBody,
                                 .name = constant.name,
                                 .modifiers = {.is_static = true},
                                 .outer = owner,
                                 .body = {open, range.last}});
        read_members(open + 1, range.last - 1, result_.types.size() - 1);
      }
      add(std::move(constant));
    }
    return last + 1;
  }

  const Tokens& tokens_;
  const std::string& path_;
  SourceFile::Declarations result_;
  int depth_ = 0;
};

}  // namespace

SourceFile::Declarations read_declarations(const Tokens& tokens, const std::string& path) {
  return DeclarationReader(tokens, path).read();
}

}  // namespace logwright::java
