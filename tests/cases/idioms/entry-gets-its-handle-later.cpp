// Safe: the awaiter adds its handle to the queued entry, and whoever resumes it takes that out.
#include "loom.h"
#include <string>
struct Client {
  struct Entry {
    std::string &reply;
    std::coroutine_handle<> waiter;
  };
  struct Turn : std::suspend_always {
    Client *client;
    void await_suspend(std::coroutine_handle<> h) { client->queue.back().waiter = h; }
  };
  std::deque<Entry> queue;
  void complete() {
    auto [reply, waiter] = queue.front();
    queue.pop_front();
    reply = "done";
    waiter.resume();
  }
  loom::lazy<> request() {
    std::string reply;
    queue.emplace_back(reply);
    co_await Turn{{}, this};
  }
};
