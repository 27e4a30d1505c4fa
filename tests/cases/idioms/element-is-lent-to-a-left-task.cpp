// A task that runs on in an element is left behind when a callback makes the container grow.
#include "loom.h"
#include <deque>
#include <memory>
#include <vector>
loom::event_queue io;
struct Enemy {
  int steps = 0;
  loom::stray walk() {
    co_await loom::move_to{io};
    ++steps;
  }
};
class World {
  std::vector<Enemy> moving, fixed;
  std::deque<Enemy> stable;
  std::vector<std::unique_ptr<Enemy>> boxed;

public:
  void setUp() { fixed.resize(3); }
  void spawn() {
    moving.emplace_back().walk(); // expect: unstable-borrow
    stable.emplace_back().walk();
    boxed.emplace_back(new Enemy)->walk();
    fixed.front().walk();
  }
};
int main() {
  World world;
  world.setUp();
  for (int index = 0; index < 3; ++index)
    io.submit([&] { world.spawn(); });
  io.pump();
}
