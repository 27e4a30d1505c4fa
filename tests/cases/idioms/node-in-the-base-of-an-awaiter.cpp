// A final awaiter wakes the waiters, whose nodes are in a base of their awaiters.
#include "loom.h"
struct Node {
  std::coroutine_handle<> waiter;
  Node *next;
};
Node *first;
template <typename T> struct Waiting : std::suspend_always {
  Node node;
  void await_suspend(std::coroutine_handle<> h) {
    node.waiter = h;
    node.next = std::exchange(first, &node);
  }
};
struct Result : Waiting<int> {};
struct WakeAll : std::suspend_always {
  void await_suspend(std::coroutine_handle<>) {
    for (Node *each = std::exchange(first, nullptr); each;) {
      each->waiter.resume();
      each = each->next; // expect: awaiter-use-after-handoff
    }
  }
};
loom::stray wait() { co_await Result{}; }
