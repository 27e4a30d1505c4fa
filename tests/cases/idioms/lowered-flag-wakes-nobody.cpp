// A final awaiter that withdraws something has not let the holder go on.
#include <atomic>
#include <coroutine>
template <bool Raises> struct Job {
  struct promise_type {
    std::atomic<bool> *flag;
    int steps = 0;
    struct End : std::suspend_always {
      void await_suspend(std::coroutine_handle<promise_type> done) noexcept {
        if constexpr (Raises) {
          done.promise().flag->store(true);
          ++done.promise().steps; // expect: destroy-while-running
        } else {
          done.promise().flag->store(false);
          --done.promise().steps;
        }
      }
    };
    Job get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    End final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> frame;
  ~Job() { frame.destroy(); }
};
Job<true> raises() { co_return; }
Job<false> lowers() { co_return; }
