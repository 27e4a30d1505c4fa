// A boss script looks up its unit once, then waits for a spell that summons minions.
// The minions grow the unit array, and the script heals the boss at its old address.
#include "mini_coro.h"

struct Unit {
  int id;
  int health;
  int x;
};

class World {
public:
  int add(int health, int x) {
    units_.push_back({next_id_, health, x});
    return next_id_++;
  }
  Unit *find(int id) {
    for (Unit &unit : units_)
      if (unit.id == id)
        return &unit;
    return nullptr;
  }

private:
  std::vector<Unit> units_;
  int next_id_ = 1;
};

Task<> summon(World &world, int x, int count) {
  for (int i = 0; i < count; ++i) {
    co_await yield();
    world.add(5, x + i);
  }
}

Task<> second_phase(World &world, int boss_id) {
  Unit *boss = world.find(boss_id); // expect: unstable-borrow
  if (!boss)
    co_return;
  co_await summon(world, boss->x, 6);
#if BUG
  boss->health += 50; // expect: unstable-borrow
#else
  boss = world.find(boss_id);
  if (boss)
    boss->health += 50;
#endif
}

int main() {
  World world;
  int boss = world.add(100, 12);
  sync_wait(second_phase(world, boss));
  check(world.find(boss)->health == 150);
}
