// A C library keeps the pointer that it passes to its callback.
#include "loom.h"
#include <string>
extern "C" void resolve(const char *host, void (*done)(void *), void *data);
extern "C" void each_address(void (*visit)(void *), void *data);
struct PassesItsParameter : std::suspend_always {
  void await_suspend(std::coroutine_handle<> handle) {
    resolve("host", [](void *data) { static_cast<std::coroutine_handle<> *>(data)->resume(); },
            &handle); // expect: escaping-borrow
  }
};
struct Request {
  std::coroutine_handle<> waiter;
};
void wake(void *data) { static_cast<Request *>(data)->waiter.resume(); }
struct PassesALocal : std::suspend_always {
  void await_suspend(std::coroutine_handle<> handle) {
    Request request{handle};
    resolve("host", &wake, &request); // expect: escaping-borrow
  }
};
struct PassesAMember : std::suspend_always {
  Request request;
  void await_suspend(std::coroutine_handle<> handle) {
    int count = 0;
    each_address([](void *data) { ++*static_cast<int *>(data); }, &count);
    std::string host = "host" + std::to_string(count);
    request.waiter = handle;
    resolve(host.c_str(), wake, &request);
  }
};
