// An eager task's awaiter has its own share of the result, so the task may end first.
#include <coroutine>
#include <memory>
struct Outcome {
  std::coroutine_handle<> waiter;
};
struct Group {};
struct Future {
  std::shared_ptr<Outcome> outcome;
  struct Sharing : std::suspend_always {
    std::shared_ptr<Outcome> outcome;
    void await_suspend(std::coroutine_handle<> self) { outcome->waiter = self; }
  };
  struct promise_type {
    std::shared_ptr<Outcome> outcome = std::make_shared<Outcome>();
    Future get_return_object() { return {outcome}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    Sharing await_transform(Future &other) { return {{}, other.outcome}; }
    std::suspend_always await_transform(Group &) { return {}; }
    void return_void() {
      if (outcome->waiter)
        outcome->waiter.resume();
    }
    void unhandled_exception() {}
  };
  bool done() const { return !outcome->waiter; }
  Future then() && { co_await *this; }
  Future thenAgain() && {
    co_await *this;
    co_await *this;
  }
};
Future fetch();
Future once() { return fetch().then(); }
Future twice() { return fetch().thenAgain(); } // expect: dangling-argument
Future count(int &total) {
  Future first = fetch();
  co_await first;
  ++total;
}
Future askedIfDone() {
  int total = 0;
  Future counting = count(total);
  if (counting.done())
    co_return;
  co_await counting;
}
Future awaitedAsGroup(Group *&running) {
  Group group;
  running = &group;
  co_await group;
}
