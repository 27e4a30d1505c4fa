// One run adds an entry for the time of its work, and another waits on that.
#include "kit.h"
#include <map>
using namespace kit;
Handles loop;
struct Lookup {
  std::string answer;
};
struct Resolver {
  std::map<int, std::shared_ptr<Lookup>> borrowed, copied;
  Lazy borrow(int key) {
    if (auto found = borrowed.find(key); found != borrowed.end()) { // expect: unstable-borrow
      const auto &running = found->second;
      co_await Turn(loop);
      co_return touch(running->answer);
    }
    borrowed.emplace(key, std::make_shared<Lookup>());
    co_await Turn(loop);
    borrowed.erase(key);
  }
  Lazy copy(int key) {
    if (auto found = copied.find(key); found != copied.end()) {
      const auto running = found->second;
      co_await Turn(loop);
      co_return touch(running->answer);
    }
    copied.emplace(key, std::make_shared<Lookup>());
    co_await Turn(loop);
    copied.erase(key);
  }
};
