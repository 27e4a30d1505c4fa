// A borrow that lies in an owner within an owner is one finding.
#include "kit.h"
using namespace kit;
Handles loop;
struct Resolver { std::unique_ptr<std::string> cache; };
struct Server : std::enable_shared_from_this<Server> {
  std::unique_ptr<Resolver> resolver;
  std::string &cached() { return *resolver->cache; }
  Detached ask() { auto self = shared_from_this(); std::string &held = cached(); co_await Turn(loop); touch(held); } // expect: unstable-borrow
  Detached flush() { auto self = shared_from_this(); co_await Turn(loop); resolver->cache.reset(); resolver.reset(); }
  void serve() { ask(); }
  void tick() { flush(); }
};
