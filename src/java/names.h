// What Java's naming habits say about an identifier.
#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

namespace logwright::java {

inline bool one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// The runs of ASCII letters or digits in `text`, split at changes of case: `parseHTTPUrl2` gives parse,
// HTTP, Url and 2.
absl::InlinedVector<std::string_view, 8> split_words(std::string_view text);

// `java.util.List<String>` gives `List`; an array keeps its `[]`.
std::string simple_type(std::string_view type);

bool is_primitive_type(std::string_view type);
bool is_throwable_type(std::string_view type);

// `LOG`, `logger`, `auditLog`, `getLogger`.
bool is_logger_name(std::string_view name);

// Whether a call with no arguments and this name can be taken to read a value and change nothing.
bool is_accessor_name(std::string_view name);

// Whether a variable, accessor or type of this name holds a password, token, key or credential. A bare
// `key` is one only in cryptographic code; elsewhere it is the key of a map.
bool is_secret_name(std::string_view name, bool cryptographic = false);

// Whether a class or method of this name deals in secret keys.
bool is_cryptographic_name(std::string_view name);

}  // namespace logwright::java
