// An eager task frees its frame at the end when nobody is waiting for it yet.
// A cache hit returns without suspending, so the caller awaits a freed frame.
#include <coroutine>
#include <exception>
#include <map>
#include <utility>

class Eager {
public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;
  struct Last : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle h) noexcept {
      std::coroutine_handle<> waiter = h.promise().waiter;
#if BUG
      if (!waiter)
#else
      if (h.promise().orphan)
#endif
        h.destroy();
      return waiter ? waiter : std::noop_coroutine();
    }
  };
  struct promise_type {
    int value = 0;
    bool orphan = false;
    std::coroutine_handle<> waiter;
    Eager get_return_object() { return Eager(Handle::from_promise(*this)); }
    std::suspend_never initial_suspend() noexcept { return {}; }
    Last final_suspend() noexcept { return {}; }
    void return_value(int v) { value = v; }
    void unhandled_exception() { std::terminate(); }
  };

  Eager(const Eager &) = delete;
  ~Eager() {
    if (frame_.done())
      frame_.destroy();
    else
      frame_.promise().orphan = true;
  }
  bool await_ready() const { return frame_.done(); }
  void await_suspend(std::coroutine_handle<> h) { frame_.promise().waiter = h; }
  int await_resume() const { return frame_.promise().value; }

private:
  explicit Eager(Handle h) : frame_(h) {}
  Handle frame_;
};

static std::coroutine_handle<> network_waiter;
struct RoundTrip : std::suspend_always {
  void await_suspend(std::coroutine_handle<> h) { network_waiter = h; }
};
static std::map<int, int> prices;

static Eager price_of(int item) {
  if (prices.contains(item))
    co_return prices[item];
  co_await RoundTrip{};
  co_return prices[item] = item * 10;
}

static Eager checkout(int &total) {
  total += co_await price_of(3);
  total += co_await price_of(3);
  co_return total;
}

int main() {
  int total = 0;
  checkout(total);
  std::exchange(network_waiter, {}).resume();
  return total == 60 ? 0 : 1;
}
