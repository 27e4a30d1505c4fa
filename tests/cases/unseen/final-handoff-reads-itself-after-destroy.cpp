// The final awaiter frees the finished frame and then returns the stored successor.
// The awaiter lives in that frame, so the successor is read from freed memory.
#include <coroutine>
#include <exception>
#include <memory>
#include <optional>
#include <utility>

struct Handoff : std::suspend_always {
  std::coroutine_handle<> successor;
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> finished) const noexcept {
#if BUG
    finished.destroy();
    return successor;
#else
    std::coroutine_handle<> next = successor;
    finished.destroy();
    return next;
#endif
  }
};

struct Shared {
  std::optional<int> value;
  std::coroutine_handle<> waiter = std::noop_coroutine();
};

struct Job {
  struct promise_type {
    std::shared_ptr<Shared> state = std::make_shared<Shared>();
    Job get_return_object() { return {state}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    Handoff final_suspend() noexcept { return {{}, state->waiter}; }
    void return_value(int value) { state->value = value; }
    void unhandled_exception() { std::terminate(); }
  };
  bool await_ready() const { return state->value.has_value(); }
  void await_suspend(std::coroutine_handle<> h) { state->waiter = h; }
  int await_resume() const { return *state->value; }
  std::shared_ptr<Shared> state;
};

static std::coroutine_handle<> sensor_waiter;
struct SensorReady : std::suspend_always {
  void await_suspend(std::coroutine_handle<> h) { sensor_waiter = h; }
};

static Job sample() {
  co_await SensorReady{};
  co_return 20;
}
static Job calibrated() { co_return co_await sample() + 1; }

int main() {
  Job job = calibrated();
  std::exchange(sensor_waiter, {}).resume();
  return job.state->value == 21 ? 0 : 1;
}
