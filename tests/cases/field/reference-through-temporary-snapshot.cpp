// A getter returns a copy of a shared pointer. The caller keeps a reference into the object and
// not the copy, and a reload replaces the object during the await.
#include "loom.h"
#include <memory>

struct Settings {
  std::string greeting = long_word('g');
};

class Service {
  loom::executor &loop;
  std::shared_ptr<const Settings> settings = std::make_shared<Settings>();

  std::shared_ptr<const Settings> snapshot() const { return settings; }

public:
  explicit Service(loom::executor &e) : loop(e) {}
  void reload() { settings = std::make_shared<Settings>(); }

  loom::lazy<> greet(std::string &reply) {
#if BUG
    const std::string &text = snapshot()->greeting; // expect: unstable-borrow
#else
    auto pinned = snapshot();
    const std::string &text = pinned->greeting;
#endif
    co_await loom::move_to{loop};
    reply = text; // expect: unstable-borrow
  }
};

int main() {
  loom::event_queue loop;
  Service service(loop);
  std::string reply;
  loom::launch(loop, service.greet(reply));
  loop.submit([&] { service.reload(); });
  loop.pump();
  insist(!reply.empty());
}
