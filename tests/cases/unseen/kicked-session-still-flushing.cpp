// A session flushes its outbox in a detached member coroutine.
// The server kicks the client and erases the session while a write is pending.
#include "mini_coro.h"
#include <deque>
#include <map>
#include <memory>

class Session : public std::enable_shared_from_this<Session> {
public:
  void send(std::string frame) {
    outbox_.push_back(std::move(frame));
    if (!flushing_)
      flush(); // expect: escaping-borrow
  }

  static inline size_t bytes_written = 0;

private:
  static Task<> write(std::string frame) {
    co_await yield();
    bytes_written += frame.size();
  }

  Detached flush() {
#if BUG
    flushing_ = true;
#else
    auto self = shared_from_this();
    flushing_ = true;
#endif
    while (!outbox_.empty()) {
      co_await write(outbox_.front());
      outbox_.pop_front(); // expect: escaping-borrow
    }
    flushing_ = false;
  }

  std::deque<std::string> outbox_;
  bool flushing_ = false;
};

class Server {
public:
  void accept(int id) { sessions_[id] = std::make_shared<Session>(); }

  void kick(int id, const std::string &reason) {
    auto found = sessions_.find(id);
    if (found == sessions_.end())
      return;
    found->second->send("BYE " + reason); // expect: escaping-borrow
    sessions_.erase(found);               // expect: escaping-borrow
  }

private:
  std::map<int, std::shared_ptr<Session>> sessions_;
};

int main() {
  Server server;
  server.accept(4);
  server.kick(4, "flooding");
  run_all();
  check(Session::bytes_written == 12);
}
