// A ticker copies each due handler, calls the copy and drops it.
// A coroutine handler then loses its captures between two awaits.
#include "mini_coro.h"
#include <functional>
#include <map>

class Ticker {
public:
  template <typename F> int every_tick(F handler) {
#if BUG
    return add([handler](int id) { handler(id); });
#else
    auto keeper = [](F kept, int id) -> Detached { co_await kept(id); };
    return add(std::bind_front(keeper, std::move(handler)));
#endif
  }

  void tick() {
    std::vector<int> due;
    for (const auto &entry : handlers_)
      due.push_back(entry.first);
    for (int id : due) {
      std::function<void(int)> handler = handlers_.at(id);
      handler(id);
    }
  }

private:
  int add(std::function<void(int)> handler) {
    handlers_[++last_id_] = std::move(handler);
    return last_id_;
  }
  std::map<int, std::function<void(int)>> handlers_;
  int last_id_ = 0;
};

struct Channel {
  std::vector<std::string> posts;
  Future<> post(std::string text) {
    co_await yield();
    posts.push_back(std::move(text));
  }
};

int main() {
  Channel channel;
  Ticker ticker;
  ticker.every_tick([&channel](int) -> Future<> {
    co_await channel.post("stand-up in five minutes");
    co_await channel.post("agenda is pinned");
  });
  ticker.tick();
  run_all();
  check(channel.posts.size() == 2);
}
