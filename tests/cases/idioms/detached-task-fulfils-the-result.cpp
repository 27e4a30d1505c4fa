// A function that returns an awaitable may start a task for it, which the await then waits for.
#include "loom.h"
#include <memory>
loom::event_queue io;
struct Slot {
  std::coroutine_handle<> waiter;
};
struct Reply : std::suspend_always {
  std::shared_ptr<Slot> slot = std::make_shared<Slot>();
  void await_suspend(std::coroutine_handle<> waiter) { slot->waiter = waiter; }
};
struct Schema {
  int version = 0;
  loom::stray fetch(std::shared_ptr<Slot> slot) {
    co_await loom::move_to{io};
    ++version;
    slot->waiter.resume();
  }
  Reply load() {
    Reply reply;
    fetch(reply.slot);
    return reply;
  }
};
loom::lazy<> awaited() {
  Schema schema;
  co_await schema.load();
}
loom::lazy<> forgotten() {
  Schema schema;
  schema.load(); // expect: escaping-borrow
  co_return;
}
