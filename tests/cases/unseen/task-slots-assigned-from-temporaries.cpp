// A loop refills a table of tasks by assignment. The task's move assignment copies the handle
// and leaves it in the temporary too, so the slot holds a frame that is already destroyed.
#include "probe.h"
#include <coroutine>
#include <utility>
#include <vector>

template <typename T> class task {
public:
  struct promise_type {
    T value{};
    task get_return_object() { return task(handle_type::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_value(T v) { value = std::move(v); }
    void unhandled_exception() { std::abort(); }
  };
  using handle_type = std::coroutine_handle<promise_type>;

  task() = default;
  task(task &&other) noexcept : handle(std::exchange(other.handle, {})) {}
  task &operator=(task &&other) noexcept {
    clear();
#if BUG
    handle = other.handle; // expect: double-destroy
#else
    handle = std::exchange(other.handle, {});
#endif
    return *this;
  }
  ~task() { clear(); }

  void resume() { handle.resume(); } // expect: resume-after-destroy
  T result() const { return handle.promise().value; }

private:
  explicit task(handle_type h) : handle(h) {}
  void clear() {
    if (handle)
      std::exchange(handle, {}).destroy(); // expect: double-destroy
  }
  handle_type handle;
};

task<int> score(std::string sample) { co_return weigh(sample); }

int main() {
  std::vector<task<int>> slots;
  slots.resize(2);
  int total = 0;
  for (int round = 0; round < 3; ++round) {
    for (auto &slot : slots)
      slot = score(long_word()); // expect: resume-after-destroy
    for (auto &slot : slots) {
      slot.resume(); // expect: resume-after-destroy
      total += slot.result();
    }
  }
  insist(total == 6 * weigh(long_word()));
}
