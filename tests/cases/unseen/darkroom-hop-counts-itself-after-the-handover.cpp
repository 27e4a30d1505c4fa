// An awaiter gives its handle to a worker, and then updates its statistics.
// The worker has finished the coroutine, and the awaiter went with the frame.
#include "mini_coro.h"

struct Stats {
  int hops = 0;
};

struct Darkroom {
  Stats stats;

  void run(std::coroutine_handle<> h) {
    std::thread worker([h] { h.resume(); });
    worker.join();
  }
};

struct Enter {
  Darkroom *room;

  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<> h) {
#if BUG
    room->run(h);
    ++room->stats.hops;
#else
    ++room->stats.hops;
    room->run(h);
#endif
  }
  void await_resume() {}
};

Detached develop(Darkroom &room, std::string film, int &prints) {
  co_await Enter{&room};
  prints = consume(film);
}

int main() {
  Darkroom room;
  int prints = 0;
  develop(room, make_text(), prints);
  check(prints > 0 && room.stats.hops == 1);
}
