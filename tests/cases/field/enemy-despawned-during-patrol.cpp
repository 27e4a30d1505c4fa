// Each actor runs its behaviour as a coroutine that waits for frames. The world despawns a dead
// actor, while the script that was handed to the director goes on walking it.
#include "loom.h"
#include <list>
#include <memory>

struct NextFrame;
std::list<NextFrame *> sleepers;
struct NextFrame : std::suspend_always {
  std::coroutine_handle<> who;
  void await_suspend(std::coroutine_handle<> h) {
    who = h;
    sleepers.push_back(this);
  }
  ~NextFrame() { sleepers.remove(this); }
};
void advance_frame() {
  for (auto n = sleepers.size(); n && !sleepers.empty(); --n) {
    auto who = sleepers.front()->who;
    sleepers.pop_front();
    who.resume();
  }
}

struct Director {
  std::list<loom::lazy<>> scripts;
  void play(loom::lazy<> script) { scripts.emplace_back(std::move(script)).kick(); }
};

struct Actor {
  int health = 10;
  virtual void begin_play(Director &) = 0;
  virtual ~Actor() = default;
};
class Guard final : public Actor {
  int x = 0;
#if !BUG
  loom::lazy<> behaviour;
#endif
  loom::lazy<> patrol() {
    for (int step = 0; step < 8; ++step) {
      co_await NextFrame{};
      x += step < 4 ? 1 : -1; // expect: dangling-argument unstable-borrow
    }
  }

public:
  void begin_play(Director &director) override {
#if BUG
    director.play(patrol()); // expect: dangling-argument
#else
    behaviour = patrol();
    behaviour.kick();
#endif
  }
};

struct World {
  Director director;
  std::list<std::unique_ptr<Actor>> actors;
  void spawn(std::unique_ptr<Actor> a) { actors.emplace_back(std::move(a))->begin_play(director); }
  void explosion() {
    for (auto &a : actors)
      a->health = 0;
  }
  void tick() {
    actors.remove_if([](auto &a) { return a->health <= 0; }); // expect: dangling-argument unstable-borrow
    advance_frame();
  }
};

int main() {
  World world;
  world.spawn(std::make_unique<Guard>());
  world.tick();
  world.explosion();
  world.tick();
}
