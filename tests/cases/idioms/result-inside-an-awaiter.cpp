// What is moved out of the awaiter of a wrapped task does not point at the wrapper.
#include "kit.h"
using namespace kit;
struct Lease {
  int *count = nullptr;
  Lease(Lease &&other) : count(other.count) { other.count = nullptr; }
  ~Lease() { if (count) --*count; }
};
struct Spawned {
  Lazy task;
  struct Awaiter : std::suspend_always {
    std::optional<Lease> result;
    Lease &&await_resume() { return std::move(*result); }
  };
  Awaiter operator co_await() && { return {}; }
};
Lazy acquire();
Lazy work() { auto lease = co_await Spawned{acquire()}; total++; }
Lazy read(const std::string &text) { co_await acquire(); touch(text); }
Lazy late() { Spawned child{read(word())}; co_await std::move(child); } // expect: dangling-argument
