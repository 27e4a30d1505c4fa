// A waiter that is resumed in place has read what it was lent by then.
#include "loom.h"
#include <string>
#include <vector>
struct Topic;
struct Next : std::suspend_always {
  Topic &topic;
  const std::string *message = nullptr;
  std::coroutine_handle<> waiter;
  void await_suspend(std::coroutine_handle<> handle);
  std::string await_resume() const { return *message; }
  void wake() { waiter.resume(); }
};
struct Topic {
  std::vector<Next *> waiting;
  loom::executor &pool;
  void deliver(const std::string &message) {
    std::vector<Next *> ready;
    for (Next *each : waiting) {
      each->message = &message;
      ready.push_back(each);
    }
    for (Next *each : ready)
      each->wake();
  }
  void deliverToLast(const std::string &message) {
    waiting.back()->message = &message;
    waiting.back()->waiter.resume();
  }
  void deliverLater(const std::string &message) {
    for (Next *each : waiting) {
      each->message = &message;
      pool.submit([each] { each->wake(); });
    }
  }
  loom::stray publish(std::string message) {
    deliver(message);
    co_await loom::move_to{pool};
  }
  loom::stray publishToLast(std::string message) {
    deliverToLast(message);
    co_await loom::move_to{pool};
  }
  loom::stray publishLater(std::string message) {
    deliverLater(message); // expect: escaping-borrow
    co_await loom::move_to{pool};
  }
};
void Next::await_suspend(std::coroutine_handle<> handle) {
  waiter = handle;
  topic.waiting.push_back(this);
}
loom::lazy<std::string> listen(Topic &topic) { co_return co_await Next{{}, topic}; }
