// An emitter drops a one-shot listener as soon as the call returns. A listener that is a lambda
// coroutine returns at its first suspension, and reads its captures after they were dropped.
#include "mini_coro.h"
#include <functional>
#include <list>

class Emitter {
  using Callback = std::function<Future<>(int)>;
  struct Listener {
    Callback call;
    bool once;
  };
  std::list<Listener> listeners;
#if !BUG
  static Detached deliver(Callback call, int value) { co_await call(value); }
#endif

public:
  void on(Callback call) { listeners.push_back({std::move(call), false}); }
  void once(Callback call) { listeners.push_back({std::move(call), true}); }
  void emit(int value) {
    for (auto it = listeners.begin(); it != listeners.end();) {
#if BUG
      it->call(value); // expect: dangling-capture
#else
      deliver(it->call, value);
#endif
      it = it->once ? listeners.erase(it) : std::next(it); // expect: dangling-capture
    }
  }
};

struct Bot {
  Emitter ready;
  int registered = 0;
  Task<int> list_commands(int shard) {
    co_await yield();
    co_return shard;
  }
  void install(std::string command) {
    ready.once([this, command](int shard) -> Future<> { // expect: dangling-capture
      int known = co_await list_commands(shard);
      registered = known + consume(command); // expect: dangling-capture
    });
  }
};

int main() {
  Bot bot;
  bot.install(make_text());
  bot.ready.emit(0);
  run_all();
  check(bot.registered > 0);
}
