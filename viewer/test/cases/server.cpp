// What a server does: handlers behind pointers, lambdas, templates and catches.
#include "task.h"

#include <mutex>

void fill(char *);
void consume(const char *);
bool ready();

Task small_handler() {
  co_await Writable{};
  co_return 0;
}

Task large_handler() {
  char reply[18000];
  fill(reply);
  co_await Writable{};
  consume(reply);
  co_return 0;
}

Task (*const handlers[])() = {small_handler, large_handler};
Task remote();
extern Task cached_reply;
Task take_cached() { return std::move(cached_reply); }

Task command_loop() {
  while (ready())
    co_await handlers[ready()]();
  co_await take_cached();
  co_return co_await remote();
}

struct Timeout {};
struct Refused {};

Task retrying() {
  int failure = 0;
  try {
    co_await Writable{};
    ready();
    co_return 0;
  } catch (Timeout) {
    failure = 1;
  } catch (Refused) {
    co_return 1;
  }
  co_await Writable{};
  co_return failure;
}

namespace net {
Writable log(const char *const &);
}

Task logging() {
  co_await net::log("std::vector::at");
  co_return 0;
}

// Only the second instantiation holds a lock.
std::mutex mutex;
struct NoLock {
  explicit NoLock(std::mutex &) {}
};
template <typename Guard> Task guarded_by() {
  Guard guard(mutex);
  co_await Writable{};
  co_return 0;
}

// clang-format off
Task one_line() { auto inner = []() -> Task { std::lock_guard lock(mutex); co_await Writable{}; co_return 0; }; co_return co_await inner(); }
// clang-format on

// Its buffer is on the native stack, not in the frame.
Task deep_stack() {
  co_await Writable{};
  char scratch[65536];
  fill(scratch);
  co_return 0;
}

Task either(bool early) {
  int token = ready();
  if (early) {
    co_await Writable{};
    co_return 0;
  }
  co_await Writable{};
  co_return token;
}

void route(Task (*)());

int main() {
  auto on_connect = []() -> Task { co_return co_await command_loop(); };
  route([]() -> Task { co_return co_await retrying(); });
  return run(on_connect()) + run(guarded_by<NoLock>()) +
         run(guarded_by<std::lock_guard<std::mutex>>());
}
