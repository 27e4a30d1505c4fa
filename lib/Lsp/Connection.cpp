#include "Lsp/Connection.h"

#include "Json/JsonMapping.h"
#include <csignal>
#include <poll.h>
#include <unistd.h>

namespace awaitlens {

llvm::Error protocolError(lsp::ErrorCode Code, const llvm::Twine &Text) {
  return llvm::make_error<lsp::LSPError>(validUtf8(Text.str()), Code);
}

Connection::Connection()
    : In(stdin), Out(dup(STDOUT_FILENO), /*shouldClose=*/false),
      Transport(stdin, Out) {
  dup2(STDERR_FILENO, STDOUT_FILENO);
  // poll would not see a message that lies in a buffer.
  std::ignore = setvbuf(stdin, nullptr, _IONBF, 0);
  signal(SIGPIPE, SIG_IGN);
}

bool Connection::isOpen() const {
  return !In.isEndOfInput() && !In.hasError() && !Out.has_error();
}

std::optional<Message> Connection::next(llvm::ArrayRef<int> Others,
                                        std::chrono::milliseconds Longest) {
  std::vector<pollfd> Watched = {{STDIN_FILENO, POLLIN}};
  for (int Each : Others)
    Watched.push_back({Each, POLLIN});
  std::string Text;
  if (poll(Watched.data(), Watched.size(),
           std::max<int64_t>(Longest.count(), 0)) <= 0 ||
      !Watched.front().revents || failed(In.readMessage(Text)))
    return std::nullopt;
  llvm::Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed) {
    reply(nullptr, protocolError(lsp::ErrorCode::ParseError,
                                 toString(Parsed.takeError())));
    return std::nullopt;
  }
  json::Object *Fields = Parsed->getAsObject();
  if (!Fields || !Fields->getString("method")) {
    if (!Fields || (!Fields->get("result") && !Fields->get("error")))
      reply(nullptr, protocolError(lsp::ErrorCode::InvalidRequest,
                                   "the message has no method"));
    return std::nullopt;
  }
  Message Read{Fields->getString("method")->str(),
               std::move((*Fields)["params"])};
  if (json::Value *Id = Fields->get("id"))
    Read.Id = std::move(*Id);
  return Read;
}

void Connection::reply(json::Value Id, llvm::Expected<json::Value> Answer) {
  Transport.reply(std::move(Id), std::move(Answer));
}

void Connection::notify(llvm::StringRef Method, json::Value Parameters) {
  Transport.notify(Method, std::move(Parameters));
}

void Connection::ask(llvm::StringRef Method, json::Value Parameters) {
  Transport.call(Method, std::move(Parameters), ++Asked);
}

} // namespace awaitlens
