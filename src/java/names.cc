#include "java/names.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <vector>

namespace logwright::java {
namespace {

std::vector<std::string> lower_words(std::string_view name) {
  std::vector<std::string> words;
  for (const std::string_view word : split_words(name))
    words.push_back(absl::AsciiStrToLower(std::string(word)));
  return words;
}

bool has_any(const std::vector<std::string>& words, std::initializer_list<std::string_view> wanted) {
  return std::ranges::any_of(words, [&](const std::string& word) { return one_of(word, wanted); });
}

}  // namespace

absl::InlinedVector<std::string_view, 8> split_words(std::string_view text) {
  absl::InlinedVector<std::string_view, 8> words;
  const auto run = [&](std::size_t at, char low, char high) {
    while (at < text.size() && text[at] >= low && text[at] <= high) ++at;
    return at;
  };
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = run(at, '0', '9');
    if (end == at) {
      const std::size_t capitals = run(at, 'A', 'Z');
      end = run(capitals, 'a', 'z');
      const bool plural = end == capitals + 1 && text[capitals] == 's';
      if (capitals > at + 1 && end > capitals && !plural) end = capitals - 1;
    }
    if (end > at) words.push_back(text.substr(at, end - at));
    at = std::max(end, at + 1);
  }
  return words;
}

std::string simple_type(std::string_view type) {
  std::string_view name = type.substr(0, type.find_first_of("<[|"));
  if (name.ends_with("...")) name.remove_suffix(3);
  name.remove_prefix(name.find_last_of(". ") + 1);
  return std::string(name) + (type.ends_with("]") || type.ends_with("...") ? "[]" : "");
}

bool is_primitive_type(std::string_view type) {
  return one_of(type, {"int", "long", "boolean", "double", "float", "short", "byte", "char"});
}

bool is_throwable_type(std::string_view type) {
  const std::string name = simple_type(type);
  return name.ends_with("Exception") ||
         one_of(name,
                {"Throwable", "AssertionError", "OutOfMemoryError", "LinkageError", "StackOverflowError",
                 "NoClassDefFoundError", "UnsatisfiedLinkError", "NoSuchMethodError"});
}

bool is_logger_name(std::string_view name) {
  const auto words = split_words(name);
  if (words.empty()) return false;
  const std::string last = absl::AsciiStrToLower(std::string(words.back()));
  const std::string first = absl::AsciiStrToLower(std::string(words.front()));
  return last == "log" || last.ends_with("logger") || first == "logger";
}

bool is_accessor_name(std::string_view name) {
  const std::vector<std::string> words = lower_words(name);
  if (words.size() == 1) {
    return one_of(name, {"size",      "length", "name",     "id",        "type",    "ordinal", "topic",
                         "partition", "offset", "host",     "port",      "path",    "uri",     "address",
                         "status",    "state",  "code",     "version",   "message", "cause",   "key",
                         "value",     "index",  "position", "remaining", "capacity"});
  }
  if (words.empty()) return false;
  if (one_of(name, {"toMillis", "toSeconds", "intValue", "longValue"})) return true;
  // These getters advance, create, block or hand over a resource.
  if (has_any(words, {"and",      "or",      "next",       "new",     "create",    "stream",
                      "reader",   "writer",  "connection", "session", "instance",  "lock",
                      "now",      "bytes",   "content",    "body",    "entity",    "object",
                      "long",     "int",     "short",      "char",    "double",    "float",
                      "byte",     "boolean", "string",     "result",  "unchecked", "uninterruptibly",
                      "canonical"}) &&
      !one_of(words.back(), {"id", "name", "count", "size", "length", "type"})) {
    return false;
  }
  if (has_any(words, {"and", "or", "next", "new", "create", "generate", "allocate"})) return false;
  return one_of(words[0], {"get", "is", "has"});
}

bool is_secret_name(std::string_view name, bool cryptographic) {
  const std::vector<std::string> words = lower_words(name);
  if (words.empty()) return false;
  // `passwordFile` and `tokenCount` are about a secret, and hold none.
  if (words.size() > 1 && one_of(words.back(), {"file", "path", "count", "size", "type", "kind", "expiry",
                                                "timeout", "enabled", "algorithm", "index", "ttl"})) {
    return false;
  }
  for (const std::string& word : words) {
    for (const std::string_view stem :
         {"passw", "passphrase", "passcode", "secret", "credential", "apikey"}) {
      if (word.find(stem) != std::string::npos) return true;
    }
    if (word.ends_with("token") || word.ends_with("tokens")) return true;
  }
  if (has_any(words, {"pwd", "pw", "cred", "creds", "jwt", "bearer", "authorization", "cookie", "cookies",
                      "otp", "totp", "cvv", "ssn", "mnemonic", "plaintext"}) ||
      one_of(words.back(), {"pass", "pin", "auth"}) ||
      (has_any(words, {"auth"}) && has_any(words, {"header", "code", "data", "string", "info"}))) {
    return true;
  }
  return has_any(words, {"key", "keys"}) &&
         (cryptographic ||
          has_any(words,
                  {"api",        "access", "private",  "priv",         "signing", "sign",      "encryption",
                   "decryption", "master", "session",  "shared",       "auth",    "license",   "aes",
                   "rsa",        "hmac",   "ssh",      "crypto",       "cipher",  "symmetric", "app",
                   "account",    "client", "consumer", "subscription", "admin",   "aws",       "enc",
                   "pair",       "spec",   "material", "bytes"}));
}

bool is_cryptographic_name(std::string_view name) {
  const std::vector<std::string> words = lower_words(name);
  return std::ranges::any_of(words, [](const std::string& word) {
    return word.find("crypt") != std::string::npos || word.starts_with("authenticat") ||
           one_of(word, {"cipher", "sign", "signer", "signature", "hmac", "mac", "auth", "login", "keystore",
                         "aes", "rsa", "secret", "password", "credentials", "vault", "token"});
  });
}

}  // namespace logwright::java
