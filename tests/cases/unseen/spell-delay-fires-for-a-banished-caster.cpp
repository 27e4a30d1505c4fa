// A world destroys the scripts of an actor that is removed.
// The delay that one of them waits in is still on the clock, and resumes it.
#include "loom.h"
#include <map>

struct Clock {
  std::map<int, std::coroutine_handle<>> due;

  void tick() {
    for (auto [id, script] : std::exchange(due, {}))
      script.resume();
  }
};

struct Delay : std::suspend_always {
  Clock &clock;
  int id;
  Delay(Clock &c, int i) : clock(c), id(i) {}
  void await_suspend(std::coroutine_handle<> h) { clock.due[id] = h; }
#if !BUG
  ~Delay() { clock.due.erase(id); }
#endif
};

struct World {
  Clock clock;
  std::map<int, loom::lazy<>> scripts;
  int fireballs = 0;

  loom::lazy<> cast(int actor) {
    co_await Delay(clock, actor);
    ++fireballs;
  }
  void begin_cast(int actor) {
    scripts[actor] = cast(actor);
    scripts[actor].kick();
  }
  void banish(int actor) { scripts.erase(actor); }
};

int main() {
  World world;
  world.begin_cast(1);
  world.begin_cast(2);
  world.banish(1);
  world.clock.tick();
  insist(world.fireballs == 1);
}
