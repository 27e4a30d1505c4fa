// Code that goes on to run the loop, or that has just made the owner, is setting up, even in a callback.
#include "kit.h"
using namespace kit;
Handles loop;
struct Resolver { std::string name; Detached work() { co_await Turn(loop); touch(name); } };
struct Replayer { std::string name; Detached work() { co_await Turn(loop); touch(name); } };
struct Exporter { std::string name; Detached work() { co_await Turn(loop); touch(name); } };
void begin(Resolver &service) { service.work(); }
void begin(Replayer &service) { service.work(); }
void begin(Exporter &service) { service.work(); } // expect: dangling-argument
struct State {
  std::unique_ptr<Resolver> resolver;
  std::unique_ptr<Replayer> replayer;
  std::unique_ptr<Exporter> exporter;
} state;
std::function<void()> serve = [] { state.resolver = std::make_unique<Resolver>(); loop.run(); };
std::function<void()> reload = [] { state.exporter = std::make_unique<Exporter>(); };
Lazy replay() { auto own = std::make_shared<State>(); own->replayer = std::make_unique<Replayer>(); co_await Turn(loop); }
