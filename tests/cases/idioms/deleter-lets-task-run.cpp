// A task that is a unique_ptr does at its end what its deleter does.
#include "loom.h"
#include <memory>
loom::event_queue io;
struct State {
  std::coroutine_handle<> frame;
  bool isDone = false, isDropped = false;
};
struct Drop {
  void operator()(State *state) const {
    if (state->isDone)
      state->frame.destroy();
    else
      state->isDropped = true;
  }
};
struct Result {
  struct promise_type : State {
    Result get_return_object() {
      frame = std::coroutine_handle<promise_type>::from_promise(*this);
      return {std::unique_ptr<State, Drop>(this)};
    }
    std::suspend_never initial_suspend() { return {}; }
    auto final_suspend() noexcept {
      struct Finish : std::suspend_always {
        bool isDropped;
        bool await_ready() const noexcept { return isDropped; }
      };
      isDone = true;
      return Finish{{}, isDropped};
    }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::unique_ptr<State, Drop> state;
};
Result count(int &turns) {
  co_await loom::move_to{io};
  ++turns;
}
void replaces() {
  static int turns;
  Result task = count(turns);
  task = count(turns);
  io.pump();
}
void drops() {
  int turns = 0;
  Result task = count(turns); // expect: dangling-argument
}
