// A lazy task whose frame Clang may elide when ELIDABLE is defined.
#include <coroutine>

#ifdef ELIDABLE
#define TASK_ATTRIBUTE [[clang::coro_await_elidable]]
#else
#define TASK_ATTRIBUTE
#endif

struct TASK_ATTRIBUTE Task {
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;
  struct Finish : std::suspend_always {
    template <class Promise>
    std::coroutine_handle<>
    await_suspend(std::coroutine_handle<Promise> done) noexcept {
      return done.promise().waiter;
    }
  };
  struct promise_type {
    std::coroutine_handle<> waiter = std::noop_coroutine();
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    Finish final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };

  explicit Task(Handle frame) : handle(frame) {}
  Task(const Task &) = delete;
  ~Task() { handle.destroy(); }
  bool await_ready() const noexcept { return false; }
  Handle await_suspend(std::coroutine_handle<> waiter) noexcept {
    handle.promise().waiter = waiter;
    return handle;
  }
  void await_resume() const noexcept {}

  Handle handle;
};

using Pause = std::suspend_always;
void touch(const void *);
void run(const Task &);

// Keeps SIZE bytes in the frame across an await.
#define HOLD(NAME, SIZE, AWAITED)                                              \
  char NAME[SIZE];                                                             \
  touch(NAME);                                                                 \
  co_await AWAITED;                                                            \
  touch(NAME)
