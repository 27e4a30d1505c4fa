// What a task deletes through a base class is not therefore its own object.
#include "loom.h"
loom::event_queue io;
struct Object {
  virtual ~Object() = default;
};
void dispose(Object &object) { delete &object; }
struct Player : Object {
  int money = 0;
  loom::stray pick_up(Object *coin) {
    dispose(*coin);
    co_await loom::move_to{io};
    ++money;
  }
  void on_step(Object *coin) { pick_up(coin); }
};
