// A shared result records a second waiter and also tells it not to suspend.
// That waiter runs to its end, and is resumed again when the result arrives.
#include <coroutine>
#include <exception>
#include <utility>
#include <vector>

struct Fire {
  struct promise_type {
    Fire get_return_object() { return {}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
};

class Login {
public:
  struct Awaiter {
    Login &login;
    bool await_ready() const { return login.done_; }
#if BUG
    bool await_suspend(std::coroutine_handle<> h) {
      login.waiter_ = h;
      return !std::exchange(login.awaited_, true);
    }
#else
    void await_suspend(std::coroutine_handle<> h) { login.waiters_.push_back(h); }
#endif
    int await_resume() const { return login.token_; }
  };
  Awaiter operator co_await() { return {*this}; }

  void complete(int token) {
    token_ = token;
    done_ = true;
#if BUG
    if (awaited_)
      waiter_.resume();
#else
    for (auto h : std::exchange(waiters_, {}))
      h.resume();
#endif
  }

private:
#if BUG
  std::coroutine_handle<> waiter_;
  bool awaited_ = false;
#else
  std::vector<std::coroutine_handle<>> waiters_;
#endif
  bool done_ = false;
  int token_ = 0;
};

static Fire fetch(Login &login, std::vector<int> &used) { used.push_back(co_await login); }

int main() {
  Login login;
  std::vector<int> used;
  fetch(login, used);
  fetch(login, used);
  login.complete(9);
  return used == std::vector<int>{9, 9} ? 0 : 1;
}
