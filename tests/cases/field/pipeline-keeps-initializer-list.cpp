// A cache client takes the words of a command as an initializer list. Awaiting it in place is
// fine, but a pipeline collects the tasks first, and each list dies with its own statement.
#include "mini_coro.h"
#include <initializer_list>

class Wire {
  int sent = 0;

public:
  Task<> write(std::string frame) {
    co_await yield();
    sent += consume(frame);
  }
  bool idle() const { return sent == 0; }
};

class Client {
  Wire &wire;

public:
  explicit Client(Wire &w) : wire(w) {}
#if BUG
  Task<> command(std::initializer_list<std::string> words) {
#else
  Task<> command(std::vector<std::string> words) {
#endif
    std::string frame;
    for (const std::string &word : words) // expect: dangling-argument
      frame += word + "\r\n";
    co_await wire.write(std::move(frame));
  }
};

Task<> store_session(Client &client, std::string key, std::string value) {
  std::vector<Task<>> pipeline;
  pipeline.push_back(client.command({"SET", key, value}));   // expect: dangling-argument
  pipeline.push_back(client.command({"EXPIRE", key, "60"})); // expect: dangling-argument
  co_await when_all(std::move(pipeline));
}

int main() {
  Wire wire;
  Client client(wire);
  sync_wait(store_session(client, make_text(), make_text()));
  check(!wire.idle());
}
