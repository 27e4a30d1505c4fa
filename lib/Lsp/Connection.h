// JSON-RPC on the standard streams, for a loop that also waits for jobs.
#ifndef AWAITLENS_LSP_CONNECTION_H
#define AWAITLENS_LSP_CONNECTION_H

#include "Lsp/Document.h"
#include "llvm/Support/LSP/Transport.h"

namespace awaitlens {

struct Message {
  std::string Method;
  json::Value Parameters = nullptr;
  /// Absent for a notification.
  std::optional<json::Value> Id;
};

llvm::Error protocolError(lsp::ErrorCode Code, const llvm::Twine &Text);

class Connection {
public:
  /// From now on, whatever else is printed goes to the standard error.
  Connection();
  Connection(const Connection &) = delete;
  Connection &operator=(const Connection &) = delete;
  ~Connection() { Out.clear_error(); }

  /// Waits until the editor or one of Others has something, for Longest at
  /// most. A message that is not valid is answered here.
  std::optional<Message> next(llvm::ArrayRef<int> Others,
                              std::chrono::milliseconds Longest);
  bool isOpen() const;

  void reply(json::Value Id, llvm::Expected<json::Value> Answer);
  void notify(llvm::StringRef Method, json::Value Parameters);
  /// The editor's answer is dropped.
  void ask(llvm::StringRef Method, json::Value Parameters);

private:
  lsp::JSONTransportInputOverFile In;
  llvm::raw_fd_ostream Out;
  lsp::JSONTransport Transport;
  int64_t Asked = 0;
};

} // namespace awaitlens

#endif
