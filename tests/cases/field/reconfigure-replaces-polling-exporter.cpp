// A metrics exporter polls in a coroutine of its own. A change of configuration replaces the
// exporter, whose destructor asks the loop to stop but does not wait until it has.
#include "loom.h"
#include <memory>

class Loop final : public loom::executor {
  std::deque<std::function<void()>> work;

public:
  void submit(std::function<void()> f) override { work.push_back(std::move(f)); }
  bool turn() {
    if (work.empty())
      return false;
    auto f = std::move(work.front());
    work.pop_front();
    f();
    return true;
  }
};

class Scope {
  Loop &loop;
  int running = 0;
  loom::stray track(loom::lazy<> task) {
    ++running;
    co_await task;
    --running;
  }

public:
  explicit Scope(Loop &l) : loop(l) {}
  void add(loom::lazy<> task) { track(std::move(task)); }
  void join() {
    while (running > 0)
      loop.turn();
  }
};

struct Sink {
  virtual ~Sink() = default;
};
class Exporter final : public Sink {
  Loop &loop;
  std::string endpoint;
  bool cancelled = false;
  int sent = 0;
  Scope scope;

  loom::lazy<> poll() {
    for (int round = 0; round < 5; ++round) {
      co_await loom::move_to{loop};
      if (cancelled) // expect: dangling-argument unstable-borrow
        break;
      sent += weigh(endpoint);
    }
  }

public:
  Exporter(Loop &l, std::string to) : loop(l), endpoint(std::move(to)), scope(l) {
    scope.add(poll()); // expect: dangling-argument
  }
  ~Exporter() override {
    cancelled = true;
#if !BUG
    scope.join();
#endif
  }
};

struct Telemetry {
  Loop &loop;
  std::unique_ptr<Sink> sink;
  void configure(std::string to) {
    sink = std::make_unique<Exporter>(loop, std::move(to)); // expect: dangling-argument unstable-borrow
  }
};

int main() {
  Loop loop;
  Telemetry telemetry{loop};
  telemetry.configure(long_word('a'));
  loop.submit([&telemetry] { telemetry.configure(long_word('b')); });
  while (loop.turn()) {
  }
}
