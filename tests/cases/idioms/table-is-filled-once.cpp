// A task that the program runs once, and that only adds elements, is setting up.
#include "kit.h"
using namespace kit;
Handles loop;
Callbacks timers;
struct Peers {
  std::vector<std::string> seeds, found;
  Lazy load() { co_await Turn(loop); seeds.push_back(word()); }
  Lazy discover() { co_await Turn(loop); found.push_back(word()); }
  Detached ping_seeds() { for (auto &each : seeds) { co_await Turn(loop); touch(each); } }
  Detached ping_found() { for (auto &each : found) { co_await Turn(loop); touch(each); } } // expect: unstable-borrow
  void on_timer() { ping_seeds(); ping_found(); }
};
Peers *peers;
Detached start() { co_await peers->load(); timers.ready.push_back([] { peers->on_timer(); }); }
Detached search() { co_await peers->discover(); }
int main() {
  start();
  for (int turn = 0; turn < 3; ++turn)
    search();
  loop.run();
}
