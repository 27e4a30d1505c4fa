// Two views await one download. The second is recorded as the one to wake, yet is told not to suspend.
// When the download ends, it wakes that view again, after the view's coroutine has finished.
#include "mini_coro.h"
#include <atomic>

class SharedJob {
public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;
  struct Finish : std::suspend_always {
    void await_suspend(Handle h) noexcept {
      for (auto waiter : std::exchange(h.promise().waiters, {}))
        waiter.resume(); // expect: double-resume
    }
  };
  struct promise_type {
    std::vector<std::coroutine_handle<>> waiters;
    std::atomic<bool> claimed{false};
    SharedJob get_return_object() { return SharedJob(Handle::from_promise(*this)); }
    std::suspend_never initial_suspend() noexcept { return {}; }
    Finish final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
#if BUG
    bool set_waiter(std::coroutine_handle<> h) {
      waiters = {h};
      return !claimed.exchange(true); // expect: double-resume
    }
#else
    bool set_waiter(std::coroutine_handle<> h) {
      waiters.push_back(h);
      return true;
    }
#endif
  };
  struct Awaiter {
    Handle job;
    bool await_ready() const { return job.done(); }
    bool await_suspend(std::coroutine_handle<> h) { return job.promise().set_waiter(h); } // expect: double-resume
    void await_resume() {}
  };

  SharedJob(const SharedJob &) = delete;
  ~SharedJob() { handle.destroy(); }
  Awaiter operator co_await() const { return {handle}; }

private:
  explicit SharedJob(Handle h) : handle(h) {}
  Handle handle;
};

SharedJob download(std::string &into) {
  co_await yield();
  into = make_text();
}

Detached refresh_view(const SharedJob &job, int &refreshed) {
  co_await job;
  ++refreshed;
}

int main() {
  std::string body;
  int refreshed = 0;
  SharedJob job = download(body);
  refresh_view(job, refreshed);
  refresh_view(job, refreshed);
  run_all();
  check(refreshed == 2);
}
