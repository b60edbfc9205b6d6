#include "labels/wording.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.h"

namespace logwright::labels {
namespace {

constexpr std::string_view kFailurePhrases =
    "failed,fail to,fails,failing,failure,error,exception,unable,cannot,can not,cant,could not,couldnt,"
    "not able,invalid,illegal,unexpected,unexpectedly,corrupted,is corrupt,as corrupt,corruption,refused,"
    "refusing,denied,rejected,timed out,lost,broken,aborted,aborting,fatal,mismatch,inconsistent,unreachable,"
    "unauthorized,malformed,giving up,gave up,problem,crashed,unhealthy,out of memory,no space,unsuccessful,"
    "insufficient,not enough,does not match,doesnt match";
constexpr std::string_view kDismissalPhrases =
    "ignoring,ignored,ignore,harmless,benign,is normal,is expected,as expected,is ok,is fine,not an error";
constexpr std::string_view kNoticePhrases =
    "deprecated,deprecation,experimental,recommended,using default,using the default,defaulting to,"
    "no longer used,will be removed in";
// After one of these, or before one of the next, a failure word names a topic and reports nothing.
constexpr std::string_view kNegations = " no not without zero 0 on if upon unless max maximum tolerated ";
constexpr std::string_view kTopicNouns =
    " handler handlers handling listener listeners count counts counter threshold detector detection policy "
    "rate page pages stream tolerated tolerance ";

struct AnomalyType {
  std::string_view name;
  std::string_view stems;
};

// The first that fits wins, so the particular come before the general.
constexpr std::array kAnomalyTypes{
    AnomalyType{"interruption", "interrupt"},
    AnomalyType{"timeout", "timeout,timed out,expire,slow,too long,deadline,took"},
    AnomalyType{
        "security",
        "authent,authoriz,unauthoriz,auth ,sasl,kerberos,ssl,tls,certific,permission,denied,acl,login,"
        "credential,token,security,password,keytab,access control"},
    AnomalyType{"version", "version,incompatib,upgrade,unsupported"},
    AnomalyType{"corruption", "corrupt,checksum,crc,digest,inconsisten,mismatch,truncated,malformed"},
    AnomalyType{"resource", "memory,quota,no space,capacity,too many,exhaust,throttl,limit,full ,overflow"},
    AnomalyType{"configuration", "config,propert,setting,option,argument,parameter"},
    AnomalyType{"dependency", "class not found,no class,no such method,librar,plugin,depend,unresolved"},
    AnomalyType{"network",
                "connect,disconnect,socket,network,channel,host,port ,unreachable,refused,peer,rpc,http,bind,"
                "packet,send,receiv,handshake,remote"},
    AnomalyType{"storage",
                "disk,file,director,dir ,volume,storage,snapshot,journal,flush,write,writing,read ,reading,"
                "delet,renam,database,sql,checkpoint,replica "},
    AnomalyType{"input", "invalid,illegal,pars,format,unknown,unrecogni,serializ,deserializ,decod,bad "},
    AnomalyType{"state", "state,already,unexpected,missing,not found,not exist,null"},
    AnomalyType{"io", "io exception"},
};

// The message's plain words in lower case, each between spaces. Anything else becomes `_`.
std::string prose_of(const logging::Template& text) {
  std::string flat = text.str();
  std::ranges::replace_if(
      flat,
      [](char c) {
        return contains("\n\t,;:()[]\"", {&c, 1});
      },
      ' ');
  std::string prose = " ";
  for (std::string_view token : split(flat, ' ')) {
    if (token.empty()) continue;

    token = token.substr(0, token.find_last_not_of(".!?") + 1);
    const std::vector<std::string> words = lower_case_words(token);
    const bool names_exception = words.size() > 1 && token.ends_with("Exception") && is_upper(token[0]);
    const bool plain = words.size() == 1 && !contains(token, "=") && !token.ends_with('-');
    prose += plain || names_exception ? words.back() : "_";
    prose += ' ';
  }
  return prose;
}

std::string_view first_phrase(std::string_view prose, std::string_view phrases, bool heed_context) {
  std::string_view first;
  std::size_t first_at = std::string_view::npos;
  for (const std::string_view phrase : split(phrases, ',')) {
    const std::string spaced = " " + std::string(phrase) + " ";
    for (std::size_t at = prose.find(spaced); at < first_at; at = prose.find(spaced, at + 1)) {
      const std::size_t end = at + spaced.size() - 1;
      const std::size_t start = at == 0 ? 0 : prose.rfind(' ', at - 1);
      const std::string_view before = prose.substr(start, at + 1 - start);
      const std::string_view next = prose.substr(end, prose.find(' ', end + 1) + 1 - end);
      if (heed_context && (prose.substr(0, at).ends_with(" number of") ||
                           (before.size() > 1 && contains(kNegations, before)) ||
                           (next.size() > 1 && contains(kTopicNouns, next)))) {
        continue;
      }
      first = phrase;
      first_at = at;
    }
  }
  return first;
}

}  // namespace

Wording read_wording(const logging::Template& text) {
  const std::string prose = prose_of(text);
  return {first_phrase(prose, kFailurePhrases, true), first_phrase(prose, kDismissalPhrases, false),
          first_phrase(prose, kNoticePhrases, false)};
}

std::string_view anomaly_type(std::string_view text) {
  std::string words = " ";
  for (const std::string& word : lower_case_words(text)) words += word + " ";
  for (const AnomalyType& type : kAnomalyTypes) {
    const auto starts_word = [&](std::string_view stem) {
      std::size_t at = words.find(stem);
      while (at != std::string::npos && words[at - 1] != ' ') at = words.find(stem, at + 1);
      return at != std::string::npos;
    };
    if (std::ranges::any_of(split(type.stems, ','), starts_word)) return type.name;
  }
  return {};
}

}  // namespace logwright::labels
