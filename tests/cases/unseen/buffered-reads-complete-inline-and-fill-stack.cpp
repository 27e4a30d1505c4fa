// A lazy task starts its child with resume(), and the child resumes its parent the same way.
// A loop over reads that are already buffered never unwinds, and overflows the stack.
#include "probe.h"
#include <coroutine>
#include <utility>

template <typename T> class lazy_task {
public:
  struct promise_type;
  using handle_type = std::coroutine_handle<promise_type>;
  struct final_awaiter : std::suspend_always {
#if BUG
    void await_suspend(handle_type h) noexcept { h.promise().continuation.resume(); } // expect: unbounded-resume
#else
    std::coroutine_handle<> await_suspend(handle_type h) noexcept { return h.promise().continuation; }
#endif
  };
  struct promise_type {
    T value{};
    std::coroutine_handle<> continuation = std::noop_coroutine();
    lazy_task get_return_object() { return lazy_task(handle_type::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    final_awaiter final_suspend() noexcept { return {}; }
    void return_value(T v) { value = std::move(v); }
    void unhandled_exception() { std::abort(); }
  };

  lazy_task(lazy_task &&other) noexcept : frame(std::exchange(other.frame, {})) {}
  ~lazy_task() {
    if (frame)
      frame.destroy();
  }
  bool await_ready() const { return false; }
#if BUG
  void await_suspend(std::coroutine_handle<> parent) {
    frame.promise().continuation = parent;
    frame.resume(); // expect: unbounded-resume
  }
#else
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> parent) {
    frame.promise().continuation = parent;
    return frame;
  }
#endif
  T await_resume() { return std::move(frame.promise().value); }
  T run() {
    frame.resume();
    insist(frame.done());
    return await_resume();
  }

private:
  explicit lazy_task(handle_type h) : frame(h) {}
  handle_type frame;
};

struct buffered_stream {
  std::string buffer;
  std::size_t offset = 0;
  lazy_task<int> next_byte() { co_return offset < buffer.size() ? buffer[offset++] : -1; }
};

lazy_task<int> count_lines(buffered_stream &input) {
  int lines = 0;
  for (int byte; (byte = co_await input.next_byte()) >= 0;) // expect: unbounded-resume
    lines += byte == '\n';
  co_return lines;
}

int main() {
  buffered_stream input{std::string(300000, '\n')};
  insist(count_lines(input).run() == 300000);
}
