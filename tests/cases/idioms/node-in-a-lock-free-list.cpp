// Whoever wakes a node of a lock-free list has taken it out.
#include "loom.h"
#include <atomic>
struct Gate {
  std::coroutine_handle<> waiter;
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> handle) { waiter = handle; }
  void await_resume() const {}
};
struct Node {
  Gate &gate;
  Node *next = nullptr;
};
void push(std::atomic<Node *> &list, Node *node) {
  Node *first = list.load();
  do
    node->next = first;
  while (!list.compare_exchange_weak(first, node));
}
struct Condition {
  std::atomic<Node *> waiting;
  loom::lazy<> waitsToBeWoken() {
    Gate gate;
    Node node{gate};
    push(waiting, &node);
    co_await gate;
  }
  loom::lazy<> waitsForSomethingElse(loom::executor &pool) {
    Gate gate;
    Node node{gate};
    push(waiting, &node); // expect: escaping-borrow
    co_await loom::move_to{pool};
  }
};
