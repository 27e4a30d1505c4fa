// A cache keeps iterators into its own list. They are not the borrows of a coroutine that uses it.
#include "kit.h"
#include <list>
#include <map>
using namespace kit;
Handles loop;
struct Cache {
  std::list<std::string> recent;
  std::map<int, std::list<std::string>::iterator> index;
  void put(int key) { recent.push_front(word()); index[key] = recent.begin(); }
  void read(int key) { touch(*index.at(key)); }
  void evict(int key) { recent.erase(index.at(key)); index.erase(key); }
};
struct Server : std::enable_shared_from_this<Server> {
  Cache cache;
  Detached ask() { auto self = shared_from_this(); cache.put(1); co_await Turn(loop); if (cache.index.contains(1)) cache.read(1); }
  Detached keep() { auto self = shared_from_this(); auto first = cache.recent.begin(); co_await Turn(loop); touch(*first); } // expect: unstable-borrow
  Detached sweep() { auto self = shared_from_this(); co_await Turn(loop); cache.evict(1); }
  void serve() { ask(); keep(); }
  void tick() { sweep(); }
};
