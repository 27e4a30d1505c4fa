// A coroutine that sleeps until its job has raised a flag may lend that job its locals.
#include "kit.h"
#include <atomic>
using namespace kit;
Lazy sleepOn(std::atomic<bool> *flag);
struct Worker {
  std::function<void()> job;
  Lazy run(std::function<void()> work) {
    auto done = std::make_shared<std::atomic<bool>>(false);
    bool failed = false;
    job = [done, work, &failed] { work(); failed = total < 0; *done = true; };
    while (!done->load()) co_await sleepOn(done.get());
  }
  Lazy compute() { int result = 0; co_await run([&result] { result = 1; }); }
  Lazy hurry() {
    auto done = std::make_shared<std::atomic<bool>>(false);
    bool failed = false;
    job = [done, &failed] { failed = total < 0; *done = true; }; // expect: escaping-borrow
    co_await sleepOn(done.get());
  }
};
