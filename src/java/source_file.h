// A Java file and its declarations, read from its tokens. Code inside members is not looked at.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "java/tokens.h"

namespace logwright::java {

struct Modifiers {
  bool is_static = false;
  bool is_final = false;
  bool is_public = false;
  bool is_protected = false;
  bool is_private = false;
  std::vector<std::string_view> annotations;  // simple names

  bool has(std::string_view annotation) const;
};

// A record's components are private final fields, and its compact constructor is a constructor.
enum class MemberKind : uint8_t { kField, kMethod, kConstructor, kInitializer, kEnumConstant };

struct Member {
  MemberKind kind = MemberKind::kField;
  std::string_view name;
  std::string type;  // of a field, or what a method returns
  Modifiers modifiers;
  uint32_t owner = 0;  // index of its type
  TokenRange tokens;   // the whole declaration
  TokenRange code;     // the body with its braces, or the initialiser; empty if there is none
  bool has_parameters = false;
  bool is_generic = false;
  bool declares_exceptions = false;
};

// kImplicit holds what stands outside any class: a bare method, or a compact source file (JLS 7.3).
enum class TypeKind : uint8_t { kImplicit, kClass, kInterface, kEnum, kRecord, kConstantBody };

struct Type {
  TypeKind kind = TypeKind::kImplicit;
  std::string_view name;
  Modifiers modifiers;
  uint32_t outer = 0;               // index of the enclosing type; 0 at the top level
  std::vector<std::string> supers;  // as written, the superclass first
  TokenRange body;                  // with its braces
  std::vector<uint32_t> members;
};

class SourceFile {
 public:
  // Throws Error if the text is larger, or its classes nest deeper, than any real source.
  SourceFile(std::string path, std::string text);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;

  const std::string& path() const { return path_; }
  std::string_view text() const { return text_; }
  const Tokens& tokens() const { return tokens_; }

  // Type 0 is the implicit one.
  const std::vector<Type>& types() const { return declarations_.types; }
  const std::vector<Member>& members() const { return declarations_.members; }
  const std::string& package() const { return declarations_.package; }

  struct Import {
    std::string name;  // ends in `.*` if on demand
    bool is_static = false;
    TokenRange tokens;
  };
  const std::vector<Import>& imports() const { return declarations_.imports; }
  TokenRange package_tokens() const { return declarations_.package_tokens; }

  // Whether statements can stand in this member: it has a body, or an initialiser with a block.
  bool holds_statements(const Member& member) const;
  // The first such member that has any of these tokens, or null.
  const Member* member_around(TokenRange range) const;
  std::string_view text_of(TokenRange range) const;
  // `Outer.Inner.method`, with `<init>` and `<clinit>` for constructors and initialisers.
  std::string display_name(const Member& member) const;
  // Whether a tool wrote the file, by its leading comment or an annotation.
  bool is_generated() const;

  struct Declarations {
    std::string package;
    TokenRange package_tokens;
    std::vector<Import> imports;
    std::vector<Type> types;
    std::vector<Member> members;
  };

 private:
  std::string path_;
  std::string text_;
  Tokens tokens_;
  Declarations declarations_;
};

}  // namespace logwright::java
