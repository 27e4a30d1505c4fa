// A server starts a keepalive on a peer that only its table owns.
// A disconnect erases the peer while the keepalive waits for its write.
#include "mini_coro.h"
#include <map>
#include <memory>

class Peer : public std::enable_shared_from_this<Peer> {
public:
  explicit Peer(std::vector<std::string> &wire) : wire_(wire) {}

  Detached keepalive() {
#if !BUG
    auto self = shared_from_this();
#endif
    co_await send("ping");
    ++unanswered_;
  }

private:
  Task<> send(std::string packet) {
    wire_.push_back(std::move(packet));
    co_await yield();
  }

  std::vector<std::string> &wire_;
  int unanswered_ = 0;
};

class Server {
public:
  void accept(int id) { peers_.emplace(id, std::make_shared<Peer>(wire)); }
  void disconnect(int id) { peers_.erase(id); }
  void on_idle() {
    for (auto &[id, peer] : peers_)
      peer->keepalive();
  }

  std::vector<std::string> wire;

private:
  std::map<int, std::shared_ptr<Peer>> peers_;
};

int main() {
  Server server;
  server.accept(1);
  server.accept(2);
  server.on_idle();
  server.disconnect(2);
  run_all();
  check(server.wire.size() == 2);
}
