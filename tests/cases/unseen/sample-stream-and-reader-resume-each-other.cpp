// An async stream resumes its producer from the reader's await, and the reader
// from each yield. Values that are ready at once nest two calls apiece.
#include "loom.h"

class Stream {
public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;
  struct ToReader : std::suspend_always {
#if BUG
    void await_suspend(Handle h) noexcept { h.promise().reader.resume(); }
#else
    std::coroutine_handle<> await_suspend(Handle h) noexcept {
      return h.promise().reader;
    }
#endif
  };
  struct promise_type {
    std::coroutine_handle<> reader;
    std::optional<int> current;
    Stream get_return_object() { return Stream(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    ToReader final_suspend() noexcept { return {}; }
    ToReader yield_value(int value) {
      current = value;
      return {};
    }
    void return_void() { current.reset(); }
    void unhandled_exception() { std::terminate(); }
  };
  struct Next : std::suspend_always {
    Handle producer;
#if BUG
    void await_suspend(std::coroutine_handle<> h) {
      producer.promise().reader = h;
      producer.resume();
    }
#else
    std::coroutine_handle<> await_suspend(std::coroutine_handle<> h) {
      producer.promise().reader = h;
      return producer;
    }
#endif
    std::optional<int> await_resume() { return producer.promise().current; }
  };

  Stream(const Stream &) = delete;
  ~Stream() { frame.destroy(); }
  Next next() { return {{}, frame}; }

private:
  explicit Stream(Handle h) : frame(h) {}
  Handle frame;
};

Stream buffered_samples(int count) {
  for (int i = 0; i < count; ++i)
    co_yield i % 2;
}

loom::lazy<> add_up(int count, long &sum) {
  Stream samples = buffered_samples(count);
  while (auto sample = co_await samples.next())
    sum += *sample;
}

int main() {
  long sum = 0;
  auto work = add_up(1000000, sum);
  work.kick();
  insist(sum == 500000);
}
