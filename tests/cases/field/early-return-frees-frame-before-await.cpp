// An eager task frees its frame at the final suspension when nobody awaits it yet.
// A cache hit returns at once, so the caller then awaits a frame that is gone.
#include "loom.h"
#include <map>

loom::event_queue loop;

template <typename T> struct eager {
  struct promise_type {
    std::optional<T> value;
    std::coroutine_handle<> waiter;
    bool released = false;
    eager get_return_object() { return eager{handle::from_promise(*this)}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    struct closing : std::suspend_always {
      void await_suspend(std::coroutine_handle<promise_type> h) noexcept {
        auto next = h.promise().waiter;
#if BUG
        if (next)
          next.resume();
        h.destroy(); // expect: resume-after-destroy
#else
        if (h.promise().released)
          h.destroy();
        else if (next)
          next.resume();
#endif
      }
    };
    closing final_suspend() noexcept { return {}; }
    void return_value(T v) { value = std::move(v); }
    void unhandled_exception() { std::terminate(); }
  };
  using handle = std::coroutine_handle<promise_type>;
  handle frame;
  explicit eager(handle h) : frame(h) {}
  eager(const eager &) = delete;
#if !BUG
  ~eager() {
    if (frame.done())
      frame.destroy();
    else
      frame.promise().released = true;
  }
#endif
  bool await_ready() const { return frame.done(); } // expect: resume-after-destroy
  void await_suspend(std::coroutine_handle<> h) { frame.promise().waiter = h; }
  T await_resume() { return std::move(*frame.promise().value); } // expect: resume-after-destroy
};

std::map<int, int> cache;

eager<int> lookup(int key) {
  if (cache.contains(key))
    co_return cache[key];
  co_await loom::move_to{loop};
  co_return cache[key] = key * 2;
}

loom::stray show(int &sum) {
  sum += co_await lookup(4);
  sum += co_await lookup(4); // expect: resume-after-destroy
}

int main() {
  int sum = 0;
  show(sum);
  loop.pump();
  insist(sum == 16);
}
