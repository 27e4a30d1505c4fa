// Safe: lock-free queues, several pointers away, that link their own blocks.
#include "kit.h"
#include <atomic>
using namespace kit;
struct Block { std::atomic<Block *> next; void *values[8]; };
struct Queue {
  std::atomic<Block *> head, tail, hint;
  void push(void *value) {
    Block *at = hint.load() ? hint.load() : head.load();
    while (Block *next = at->next.load())
      at = next;
    at->values[0] = value;
    tail.store(at);
    hint.store(tail.load());
  }
};
struct Worker { Queue *inbox, *overflow; };
struct Pool { Worker *workers, *spare; };
struct Runtime { Pool *pool; };
Runtime *runtime;
struct Post : std::suspend_always {
  Runtime *on;
  void await_suspend(std::coroutine_handle<> waiter) {
    Pool *pool = (on ? on : runtime)->pool;
    Worker *worker = pool->workers ? pool->workers : pool->spare;
    (worker->inbox ? worker->inbox : worker->overflow)->push(waiter.address());
  }
};
void borrow_queue(Queue &mine) { runtime->pool->workers->inbox->push(&mine); runtime->pool->workers->overflow->head = nullptr; }
Lazy works(Runtime &on) { Queue mine; borrow_queue(mine); co_await Post{{}, &on}; }
