// An awaiter over a callback client registers one handler for the reply and one for the timeout.
// A reply that comes late finds the coroutine resumed already, and resumes it again.
#include "loom.h"
#include <memory>

loom::event_queue io;
struct Client {
  void get(std::function<void(int)> reply) {
    io.submit([reply] { io.submit([reply] { reply(200); }); });
  }
  void deadline(std::function<void()> expired) { io.submit(std::move(expired)); }
};

class Fetch {
  struct State {
    int status = 0;
    bool answered = false;
  };
  Client &client;
  std::shared_ptr<State> state = std::make_shared<State>();

public:
  explicit Fetch(Client &c) : client(c) {}
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) {
    client.get([s = state, h](int status) {
#if !BUG
      if (std::exchange(s->answered, true))
        return;
#endif
      s->status = status;
      h.resume(); // expect: double-resume resume-after-destroy
    });
    client.deadline([s = state, h] {
#if !BUG
      if (std::exchange(s->answered, true))
        return;
#endif
      s->status = 504;
      h.resume(); // expect: double-resume resume-after-destroy
    });
  }
  int await_resume() const { return state->status; }
};

loom::lazy<> proxy(Client &client, int &status) { status = co_await Fetch(client); }

int main() {
  Client client;
  int status = 0;
  loom::launch(io, proxy(client, status));
  io.pump();
  insist(status == 504);
}
