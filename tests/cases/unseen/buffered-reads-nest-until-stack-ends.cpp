// A lazy task starts its child with resume, and the child resumes its parent the same way.
// A long run of reads that finish at once nests these calls until the stack overflows.
#include <coroutine>
#include <exception>
#include <utility>

class Step {
public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;
  struct Finish : std::suspend_always {
#if BUG
    void await_suspend(Handle h) noexcept { h.promise().parent.resume(); }
#else
    void await_suspend(Handle h) noexcept {
      if (std::exchange(h.promise().met, true))
        h.promise().parent.resume();
    }
#endif
  };
  struct promise_type {
    long value = 0;
    bool met = false;
    std::coroutine_handle<> parent = std::noop_coroutine();
    Step get_return_object() { return Step(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    Finish final_suspend() noexcept { return {}; }
    void return_value(long v) { value = v; }
    void unhandled_exception() { std::terminate(); }
  };

  Step(const Step &) = delete;
  ~Step() { frame_.destroy(); }

  bool await_ready() const { return false; }
#if BUG
  void await_suspend(std::coroutine_handle<> h) {
    frame_.promise().parent = h;
    frame_.resume();
  }
#else
  bool await_suspend(std::coroutine_handle<> h) {
    frame_.promise().parent = h;
    frame_.resume();
    return !std::exchange(frame_.promise().met, true);
  }
#endif
  long await_resume() const { return frame_.promise().value; }
  long run() {
    frame_.resume();
    return frame_.promise().value;
  }

private:
  explicit Step(Handle h) : frame_(h) {}
  Handle frame_;
};

struct Buffer {
  long remaining;
  Step next_byte() { co_return remaining-- > 0 ? 'a' : -1; }
};

static Step count_bytes(Buffer &buffer) {
  long count = 0;
  while (co_await buffer.next_byte() >= 0)
    ++count;
  co_return count;
}

int main() {
  Buffer buffer{500000};
  return count_bytes(buffer).run() == 500000 ? 0 : 1;
}
