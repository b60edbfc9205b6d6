#include "lsp/server.h"

#include <unistd.h>

#include <future>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "lsp/assistant.h"
#include "lsp/inbox.h"
#include "lsp/protocol.h"

namespace logwright::lsp {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Position, line, character)

namespace {

using Json = nlohmann::json;

// Hints wait for a pause in typing.
constexpr std::chrono::milliseconds kPause(150);
constexpr std::chrono::hours kIdle(1);

enum class Code {
  kParseError = -32700,
  kInvalidRequest = -32600,
  kMethodNotFound = -32601,
  kInvalidParams = -32602,
  kNotInitialized = -32002,
  kCancelled = -32800,
  kFailed = -32803,
};
constexpr int kIncrementalSync = 2;
constexpr int kHintSeverity = 4;
constexpr int kAutomaticTrigger = 2;
constexpr int kSnippetKind = 15;

Json failure(Code code, std::string_view message) {
  return {{"error", {{"code", code}, {"message", message}}}};
}

Json range_of(const Positions& positions, uint32_t begin, uint32_t end) {
  return {{"start", positions.position(begin)}, {"end", positions.position(end)}};
}

Json text_edits(const Positions& positions, const std::vector<java::Edit>& edits) {
  Json list = Json::array();
  for (const java::Edit& edit : edits)
    list.push_back({{"range", range_of(positions, edit.offset, edit.offset)}, {"newText", edit.text}});
  return list;
}

// It marks the code that the statement would follow, from the start of that line.
Json diagnostic(const OpenFile& open, const Positions& positions, const suggest::Suggestion& hint) {
  const uint32_t start =
      open.text.find_first_not_of(" \t", open.text.find_last_of("\r\n", hint.offset - 1) + 1);
  return {{"range", range_of(positions, start, hint.offset)},
          {"severity", kHintSeverity},
          {"source", "logwright"},
          {"code", "missing-log"},
          {"message", "Log after this: " + hint.statement}};
}

class Server {
 public:
  Server(const model::Networks& networks, const ServerOptions& options, Inbox<Json>& inbox)
      : options_(options), inbox_(inbox), assistant_(networks, options.beam) {}

  bool run() {
    for (;;) {
      const auto unhinted =
          std::ranges::find_if(files_, [&](const auto& entry) { return !entry.second.hints; });
      const bool has_work = unhinted != files_.end() && !is_shut_down_;
      if (const auto* entry = inbox_.wait(has_work ? kPause : kIdle)) {
        if (entry->message.is_object() && entry->message.value("method", Json()) == "exit")
          return is_shut_down_;
        handle(entry->message, !entry->id.empty());
        inbox_.finish();
      } else if (has_work) {
        find_hints(unhinted->first, unhinted->second);
      }
    }
  }

 private:
  static void send(Json message) {
    message["jsonrpc"] = "2.0";
    write_frame(STDOUT_FILENO, message.dump(-1, ' ', false, Json::error_handler_t::replace));
  }

  void handle(const Json& message, bool is_request) {
    // The server asks nothing, so it has no use for responses.
    if (message.contains("result") || message.contains("error")) return;
    const bool is_valid = message.contains("method") && message["method"].is_string();
    Json response;
    try {
      if (!is_valid) {
        response = message.is_discarded() ? failure(Code::kParseError, "not JSON")
                                          : failure(Code::kInvalidRequest, "no method");
      } else if (!is_request) {
        if (is_initialized_) notice(message["method"], message.value("params", Json::object()));
      } else if (!inbox_.is_oldest_cancelled()) {
        response = answer(message["method"], message.value("params", Json::object()));
      }
    } catch (const Json::exception& error) {
      response = failure(Code::kInvalidParams, error.what());
    } catch (const std::exception& error) {
      response = failure(Code::kFailed, error.what());
    }
    if (is_valid && !is_request) return;
    if (inbox_.is_oldest_cancelled()) response = failure(Code::kCancelled, "cancelled");
    response["id"] = is_request ? message["id"] : Json();
    send(std::move(response));
  }

  Json answer(const std::string& method, const Json& params) {
    if (is_shut_down_) return failure(Code::kInvalidRequest, "the server is shut down");
    if (method == "initialize") return {{"result", initialize(params)}};
    if (!is_initialized_) return failure(Code::kNotInitialized, "initialize comes first");
    if (method == "shutdown") {
      is_shut_down_ = true;
      return {{"result", nullptr}};
    }
    const bool is_action = method == "textDocument/codeAction";
    if (!is_action && method != "textDocument/completion") return failure(Code::kMethodNotFound, method);
    const auto found = files_.find(params.at("textDocument").at("uri"));
    if (found == files_.end()) return failure(Code::kInvalidParams, "the document is not open");
    return {{"result", is_action ? code_actions(found->first, found->second, params)
                                 : completions(found->second, params)}};
  }

  Json initialize(const Json& params) {
    is_initialized_ = true;
    takes_versions_ =
        params.value("/capabilities/workspace/workspaceEdit/documentChanges"_json_pointer, false);
    return {
        {"serverInfo", {{"name", "logwright"}, {"version", options_.version}}},
        {"capabilities",
         {{"positionEncoding", "utf-16"},
          {"textDocumentSync", {{"openClose", true}, {"change", kIncrementalSync}, {"save", Json::object()}}},
          {"codeActionProvider", {{"codeActionKinds", Json::array({"quickfix", "refactor.rewrite"})}}},
          {"completionProvider", {{"triggerCharacters", Json::array({"."})}}}}}};
  }

  void notice(const std::string& method, const Json& params) {
    if (!method.starts_with("textDocument/did")) return;
    const Json& document = params.at("textDocument");
    const std::string uri = document.at("uri");
    if (method == "textDocument/didOpen") {
      std::error_code unreadable;
      files_[uri] = {std::filesystem::weakly_canonical(path_of_uri(uri), unreadable), document.at("text"),
                     document.at("version")};
    }
    const auto found = files_.find(uri);
    if (found == files_.end()) return;
    OpenFile& open = found->second;
    if (method == "textDocument/didChange") {
      open.hints.reset();
      open.version = document.at("version");
      for (const Json& change : params.at("contentChanges")) apply(change, open.text);
    } else if (method == "textDocument/didSave") {
      open.hints.reset();
      assistant_.projects().note_saved(open.path);
    } else if (method == "textDocument/didClose") {
      open.hints.emplace();
      publish(uri, open);
      assistant_.projects().note_closed(open.path);
      files_.erase(found);
    }
  }

  static void apply(const Json& change, std::string& text) {
    const Positions positions(text);
    const bool is_partial = change.contains("range") && !change["range"].is_null();
    const std::size_t begin = is_partial ? positions.offset(change["range"].at("start")) : 0;
    const std::size_t end = is_partial ? positions.offset(change["range"].at("end")) : text.size();
    text.replace(begin, std::max(begin, end) - begin, change.at("text").get_ref<const std::string&>());
  }

  // Without hints this still reads the project, so that the first request finds it ready.
  void find_hints(const std::string& uri, OpenFile& open) {
    try {
      open.hints = assistant_.hints(open, [&] { return !options_.hints || !inbox_.empty(); });
      if (!options_.hints) open.hints.emplace();
    } catch (const std::exception& error) {
      open.hints.emplace();
      if (std::exchange(last_error_, error.what()) != error.what())
        send({{"method", "window/showMessage"},
              {"params", {{"type", 1}, {"message", "logwright: " + last_error_}}}});
    }
    if (open.hints && options_.hints) publish(uri, open);
  }

  static void publish(const std::string& uri, const OpenFile& open) {
    const Positions positions(open.text);
    Json list = Json::array();
    for (const suggest::Suggestion& hint : *open.hints) list.push_back(diagnostic(open, positions, hint));
    send({{"method", "textDocument/publishDiagnostics"},
          {"params", {{"uri", uri}, {"version", open.version}, {"diagnostics", list}}}});
  }

  Json code_actions(const std::string& uri, const OpenFile& open, const Json& params) {
    const Positions positions(open.text);
    const uint32_t offset = positions.offset(params.at("range").at("start"));
    const suggest::Suggestion* hint = hint_on_line(open, offset);
    const std::string kind = hint != nullptr ? "quickfix" : "refactor.rewrite";
    const Json only = params.value("/context/only"_json_pointer, Json());
    const auto covers = [&](const Json& wanted) {
      return (kind + ".").starts_with(wanted.get<std::string>() + ".");
    };
    // Editors ask whenever the cursor moves, to draw a light bulb. Only a hint deserves one.
    const bool is_unasked =
        hint == nullptr && params.value("/context/triggerKind"_json_pointer, Json()) == kAutomaticTrigger;
    Json list = Json::array();
    if (is_unasked || (!only.empty() && std::none_of(only.begin(), only.end(), covers))) return list;

    for (const Action& action : assistant_.actions(open, offset)) {
      Json item = {{"title", action.title}, {"kind", kind}, {"isPreferred", hint != nullptr && list.empty()}};
      if (hint != nullptr) item["diagnostics"].push_back(diagnostic(open, positions, *hint));
      if (takes_versions_) {
        item["edit"]["documentChanges"].push_back(
            {{"textDocument", {{"uri", uri}, {"version", open.version}}},
             {"edits", text_edits(positions, action.edits)}});
      } else {
        item["edit"]["changes"][uri] = text_edits(positions, action.edits);
      }
      list.push_back(std::move(item));
    }
    return list;
  }

  Json completions(const OpenFile& open, const Json& params) {
    const Positions positions(open.text);
    Json items = Json::array();
    for (const Completion& found : assistant_.completions(open, positions.offset(params.at("position")))) {
      items.push_back(
          {{"label", found.statement},
           {"kind", kSnippetKind},
           {"detail", "Logwright"},
           {"sortText", fmt::format("{:02}", items.size())},
           {"filterText", found.filter},
           {"textEdit",
            {{"range", range_of(positions, found.begin, found.end)}, {"newText", found.statement}}},
           {"additionalTextEdits", text_edits(positions, found.other_edits)}});
    }
    // Typing on may name another level.
    return {{"isIncomplete", !items.empty()}, {"items", items}};
  }

  const ServerOptions& options_;
  Inbox<Json>& inbox_;
  Assistant assistant_;
  std::map<std::string, OpenFile> files_;  // by URI
  std::string last_error_;
  bool is_initialized_ = false;
  bool is_shut_down_ = false;
  bool takes_versions_ = false;
};

void read_messages(Inbox<Json>& inbox) {
  while (const std::optional<std::string> frame = read_frame(stdin)) {
    Json message = Json::parse(*frame, nullptr, false);
    const Json method = message.is_object() ? message.value("method", Json()) : Json();
    if (method == "exit") return;
    if (method == "$/cancelRequest") {
      if (message["params"].contains("id")) inbox.cancel(message["params"]["id"].dump());
      continue;
    }
    std::string id = message.contains("id") ? message["id"].dump() : "";
    inbox.add({std::move(message), std::move(id)});
  }
}

}  // namespace

bool serve(const model::Networks& networks, const ServerOptions& options) {
  Inbox<Json> inbox;
  std::future<bool> answering =
      std::async(std::launch::async, [&] { return Server(networks, options, inbox).run(); });
  std::exception_ptr error;
  try {
    read_messages(inbox);
  } catch (...) {
    error = std::current_exception();
  }
  inbox.add({Json{{"method", "exit"}}});
  const bool is_shut_down = answering.get();
  if (error) std::rethrow_exception(error);
  return is_shut_down;
}

}  // namespace logwright::lsp
