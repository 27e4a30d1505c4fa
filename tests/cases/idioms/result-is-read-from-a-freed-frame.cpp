// A task reads its result from a frame that has freed itself, or an awaiter destroys one twice.
#include <coroutine>
#include <utility>

template <typename Final> struct Answer {
  struct promise_type {
    int value = 0;
    Answer get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    Final final_suspend() noexcept { return {}; }
    void return_value(int given) { value = given; }
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> frame;
  int get() requires __is_same(Final, std::suspend_never) {
    return frame.promise().value; // expect: resume-after-destroy
  }
  int get() requires __is_same(Final, std::suspend_always) { return frame.promise().value; }
};
Answer<std::suspend_never> freed() { co_return 1; }
Answer<std::suspend_always> kept() { co_return 1; }
int askBoth() { return freed().get() + kept().get(); }

struct Owning : std::suspend_always {
  std::coroutine_handle<> child;
  ~Owning() {
    if (child)
      child.destroy();
  }
  void finish() { child.destroy(); } // expect: double-destroy
};
struct Forgetful : Owning {
  void await_suspend(std::coroutine_handle<>) {}
  void await_resume() { finish(); }
};
struct Tidy : std::suspend_always {
  std::coroutine_handle<> child;
  ~Tidy() {
    if (child)
      child.destroy();
  }
  void await_suspend(std::coroutine_handle<>) {}
  void await_resume() {
    child.destroy();
    child = nullptr;
  }
};
Answer<std::suspend_always> awaitBoth() {
  co_await Forgetful{};
  co_await Tidy{};
  co_return 0;
}
