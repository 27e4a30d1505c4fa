// An object that is made for each request ends with the last task that owns it.
#include "kit.h"
using namespace kit;
Handles loop;

struct Unowned {
  int beats = 0;
  Detached beat() { co_await Turn(loop); ++beats; }
  Lazy serve() {
    beat(); // expect: dangling-argument
    co_await Turn(loop);
  }
};
struct Pooled {
  int beats = 0;
  Detached beat() { co_await Turn(loop); ++beats; }
  Lazy serve() {
    beat();
    co_await Turn(loop);
  }
};
struct MadeOnce {
  int beats = 0;
  Detached beat() { co_await Turn(loop); ++beats; }
  Lazy serve() {
    for (;; co_await Turn(loop))
      beat();
  }
};
template <typename Session> Lazy own(std::shared_ptr<Session> session) {
  co_await session->serve();
}

std::vector<std::shared_ptr<Pooled>> pool;
Detached listen() {
  launch(loop, own(std::make_shared<MadeOnce>()));
  for (;; co_await Turn(loop)) {
    launch(loop, own(std::make_shared<Unowned>()));
    auto kept = std::make_shared<Pooled>();
    pool.push_back(kept);
    launch(loop, own(kept));
  }
}
