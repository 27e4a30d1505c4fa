#include "Lsp/Server.h"

#include "Driver/Paths.h"
#include "Lsp/Answers.h"
#include "Lsp/Connection.h"
#include "Lsp/DrawFrames.h"
#include "Model/Identification.h"
#include "Json/JsonMapping.h"
#include <list>

using llvm::StringRef;
using namespace std::chrono_literals;

namespace awaitlens {
namespace {

using lsp::ErrorCode;

template <typename T>
llvm::Error read(const json::Value &Given, T &Into, StringRef What) {
  json::Path::Root Root(What);
  if (fromJSON(Given, Into, Root))
    return llvm::Error::success();
  return protocolError(ErrorCode::InvalidParams, toString(Root.getError()));
}

std::string uriIn(const json::Value &Parameters) {
  return memberAt(Parameters, {"textDocument", "uri"})
      .getAsString()
      .value_or("")
      .str();
}

json::Value capabilities() {
  using json::Array, json::Object;
  return Object{
      {"serverInfo", Object{{"name", "awaitlens"},
                            {"version", std::string(releaseVersion())}}},
      {"capabilities",
       Object{
           {"positionEncoding", "utf-16"},
           {"textDocumentSync",
            Object{{"openClose", true},
                   {"change",
                    static_cast<int>(lsp::TextDocumentSyncKind::Incremental)},
                   {"save", true}}},
           {"codeActionProvider",
            Object{{"codeActionKinds", Array{"quickfix", "refactor.rewrite"}}}},
           {"codeLensProvider", Object{{"resolveProvider", false}}},
           {"inlayHintProvider", true},
           {"hoverProvider", true},
           {"executeCommandProvider",
            Object{{"commands", Array{ReportCommand}}}}}}};
}

class Server {
public:
  explicit Server(ServerSettings Settings)
      : Bench(std::move(Settings),
              {std::bind_front(&Server::publish, this),
               std::bind_front(&Server::log, this), [this] { refresh(); }}) {}

  bool run() {
    while (Editor.isOpen()) {
      auto Longest = std::chrono::ceil<std::chrono::milliseconds>(
          Bench.nextTurn() - Clock::now());
      // A question may have waited long enough.
      if (!Waiting.empty())
        Longest = std::min(Longest, 100ms);
      std::optional<Message> Next = Editor.next(Bench.descriptors(), Longest);
      if (Next && Next->Method == "exit")
        break;
      if (Next)
        handle(*Next);
      Bench.advance();
      Waiting.remove_if([&](const Pending &Each) {
        std::optional<json::Value> Answer = Each.Answer(Bench, Each.Asked);
        if (Answer)
          Editor.reply(Each.Asked.Id, std::move(*Answer));
        return Answer.has_value();
      });
    }
    return Stage == Life::ShutDown;
  }

private:
  enum class Life { New, Serving, ShutDown };
  using Answerer =
      std::function<std::optional<json::Value>(Workbench &, const Question &)>;
  struct Pending {
    Question Asked;
    Answerer Answer;
  };

  void handle(const Message &Given) {
    if (Given.Id) {
      if (llvm::Error Failure = onRequest(Given))
        Editor.reply(*Given.Id, std::move(Failure));
    } else if (Stage == Life::Serving) {
      if (llvm::Error Failure = onNotification(Given))
        log(Given.Method + ": " + toString(std::move(Failure)));
    }
  }

  llvm::Error onRequest(const Message &Given) {
    const auto &[Method, Parameters, Id] = Given;
    if (Method == "initialize" && Stage == Life::New) {
      Stage = Life::Serving;
      Abilities = memberAt(Parameters, {"capabilities"});
      Editor.reply(*Id, capabilities());
      return llvm::Error::success();
    }
    if (Stage == Life::New)
      return protocolError(ErrorCode::ServerNotInitialized,
                           "initialize comes first");
    if (Stage == Life::ShutDown || Method == "initialize")
      return protocolError(ErrorCode::InvalidRequest,
                           "it is too late for " + Method);
    if (Method == "shutdown") {
      Stage = Life::ShutDown;
      drop(ErrorCode::RequestCancelled, [](const Question &) { return true; });
      Bench.closeAll();
      Editor.reply(*Id, nullptr);
      return llvm::Error::success();
    }
    if (Method == "textDocument/codeLens")
      return await(Given, uriIn(Parameters), answerLenses);
    if (Method == "textDocument/inlayHint")
      return await(Given, uriIn(Parameters), answerHints, "range");
    if (Method == "textDocument/codeAction")
      return await(Given, uriIn(Parameters), answerActions, "range");
    if (Method == "textDocument/hover")
      return await(Given, uriIn(Parameters), answerHover, "position");
    if (Method == "workspace/executeCommand")
      return onCommand(Given);
    return protocolError(ErrorCode::MethodNotFound, "unknown method " + Method);
  }

  /// Place is the parameter that says where the question is about.
  llvm::Error await(const Message &Given, const std::string &Uri,
                    Answerer Answer, StringRef Place = "") {
    if (!Bench.find(Uri))
      return notOpen(Uri);
    const json::Array *Formats =
        memberAt(Abilities, {"textDocument", "hover", "contentFormat"})
            .getAsArray();
    Question Asked{.Id = *Given.Id,
                   .Uri = Uri,
                   .Parameters = Given.Parameters,
                   .TakesMarkdown =
                       Formats && llvm::is_contained(*Formats, "markdown")};
    const json::Value &Where = memberAt(Given.Parameters, {Place});
    if (!Place.empty())
      if (llvm::Error Invalid = Place == "range"
                                    ? read(Where, Asked.Where, Place)
                                    : read(Where, Asked.Where.start, Place))
        return Invalid;
    Waiting.push_back({std::move(Asked), std::move(Answer)});
    return llvm::Error::success();
  }

  llvm::Error onCommand(const Message &Given) {
    const json::Array *Words =
        memberAt(Given.Parameters, {"arguments"}).getAsArray();
    if (memberAt(Given.Parameters, {"command"}) != ReportCommand || !Words ||
        Words->size() != 2 || !Words->front().getAsString() ||
        !Words->back().getAsUINT64())
      return protocolError(ErrorCode::InvalidParams,
                           "the only command is " + ReportCommand +
                               ", with the arguments of a code lens");
    return await(Given, Words->front().getAsString()->str(),
                 [this, Id = *Words->back().getAsUINT64()](
                     Workbench &, const Question &Asked) {
                   return showReport(Asked.Uri, Id);
                 });
  }

  /// Gives the page's URI.
  std::optional<json::Value> showReport(const std::string &Uri, uint64_t Id) {
    const Drawing *Written = Bench.demand(Uri, Extra::Page);
    if (!Written)
      return std::nullopt;
    if (Written->Failure) {
      say("window/showMessage", lsp::MessageType::Error,
          "there is no report: " + *Written->Failure);
      return json::Value(nullptr);
    }
    std::string Page =
        uriOf(Bench.pageOf(Uri)) + "#view=coroutine&id=" + std::to_string(Id);
    if (memberAt(Abilities, {"window", "showDocument", "support"}) == true)
      Editor.ask("window/showDocument",
                 json::Object{{"uri", Page}, {"external", true}});
    else
      say("window/showMessage", lsp::MessageType::Info,
          "The report is at " + Page);
    return json::Value(std::move(Page));
  }

  llvm::Error onNotification(const Message &Given) {
    const auto &[Method, Parameters, Id] = Given;
    if (Method == "textDocument/didOpen")
      return onOpen(Parameters);
    if (Method == "textDocument/didChange")
      return onChange(Parameters);
    if (Method == "textDocument/didClose")
      return onClose(uriIn(Parameters));
    if (Method == "textDocument/didSave" ||
        Method == "workspace/didChangeWatchedFiles" ||
        Method == "workspace/didChangeConfiguration")
      Bench.recheck();
    if (Method == "$/cancelRequest")
      drop(ErrorCode::RequestCancelled, [&](const Question &Each) {
        return Each.Id == memberAt(Given.Parameters, {"id"});
      });
    return llvm::Error::success();
  }

  llvm::Error onOpen(const json::Value &Parameters) {
    lsp::DidOpenTextDocumentParams Given;
    if (llvm::Error Invalid = read(Parameters, Given, "params"))
      return Invalid;
    auto &[Uri, Language, Text, Version] = Given.textDocument;
    Document Shown(uriIn(Parameters), realPath(Uri.file()), std::move(Text));
    Shown.Version = Version;
    dropAbout(Shown.Uri);
    Bench.update(std::move(Shown), /*IsTyping=*/false);
    return llvm::Error::success();
  }

  llvm::Error onChange(const json::Value &Parameters) {
    lsp::DidChangeTextDocumentParams Given;
    if (llvm::Error Invalid = read(Parameters, Given, "params"))
      return Invalid;
    const Document *Old = Bench.find(uriIn(Parameters));
    if (!Old)
      return notOpen(uriIn(Parameters));
    Document Shown = *Old;
    for (const lsp::TextDocumentContentChangeEvent &Each : Given.contentChanges)
      Shown.replace(Each.range, Each.text);
    Shown.Version = Given.textDocument.version;
    dropAbout(Shown.Uri);
    Bench.update(std::move(Shown), /*IsTyping=*/true);
    return llvm::Error::success();
  }

  llvm::Error onClose(const std::string &Uri) {
    const Document *Shown = Bench.find(Uri);
    if (!Shown)
      return notOpen(Uri);
    dropAbout(Uri);
    publish(*Shown, {});
    Bench.close(Uri);
    return llvm::Error::success();
  }

  static llvm::Error notOpen(const std::string &Uri) {
    return protocolError(ErrorCode::InvalidParams,
                         "'" + Uri + "' is not an open file");
  }

  void drop(ErrorCode Code, llvm::function_ref<bool(const Question &)> IsMoot) {
    Waiting.remove_if([&](const Pending &Each) {
      if (!IsMoot(Each.Asked))
        return false;
      Editor.reply(Each.Asked.Id,
                   protocolError(Code, Code == ErrorCode::ContentModified
                                           ? "the document changed"
                                           : "the request was cancelled"));
      return true;
    });
  }

  void dropAbout(const std::string &Uri) {
    drop(ErrorCode::ContentModified,
         [&](const Question &Each) { return Each.Uri == Uri; });
  }

  void publish(const Document &Shown, json::Array Diagnostics) {
    Editor.notify("textDocument/publishDiagnostics",
                  json::Object{{"uri", Shown.Uri},
                               {"version", Shown.Version},
                               {"diagnostics", std::move(Diagnostics)}});
  }

  void refresh() {
    for (StringRef Feature : {"codeLens", "inlayHint"})
      if (memberAt(Abilities, {"workspace", Feature, "refreshSupport"}) == true)
        Editor.ask("workspace/" + Feature.str() + "/refresh", json::Object());
  }

  void say(StringRef Method, lsp::MessageType Level, StringRef Text) {
    Editor.notify(Method, json::Object{{"type", static_cast<int>(Level)},
                                       {"message", validUtf8(Text)}});
  }

  void log(StringRef Text) {
    say("window/logMessage", lsp::MessageType::Warning, Text);
  }

  Connection Editor;
  Workbench Bench;
  Life Stage = Life::New;
  /// The editor's capabilities.
  json::Value Abilities = nullptr;
  std::list<Pending> Waiting;
};

} // namespace

bool serveEditor(ServerSettings Settings) {
  return Server(std::move(Settings)).run();
}

} // namespace awaitlens
