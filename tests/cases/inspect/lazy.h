// A lazy task that owns its frame. Memory says where the frame comes from.
#pragma once
#include <coroutine>
#include <cstddef>
#include <new>

#ifdef __clang__
#define ELIDABLE [[clang::coro_await_elidable]]
#else
#define ELIDABLE
#endif

struct FromNew {};

// Never gives memory back. A free block's first word links it to the next.
struct FromPool {
  static constexpr std::size_t block = 256, count = 1024;
  static inline char *fresh = static_cast<char *>(::operator new(block * count));
  static inline void *free = nullptr;
  static void *operator new(std::size_t) {
    if (void *reused = free) {
      free = *static_cast<void **>(reused);
      return reused;
    }
    return (fresh += block) - block;
  }
  static void operator delete(void *frame) {
    *static_cast<void *volatile *>(frame) = free;
    free = frame;
  }
};

template <class Memory> struct Promise;

template <class Memory> struct Owner {
  using Handle = std::coroutine_handle<Promise<Memory>>;
  Handle handle;

  explicit Owner(Handle frame) : handle(frame) {}
  Owner(Owner &&other) noexcept : handle(other.handle) { other.handle = {}; }
  ~Owner() {
    if (handle)
      handle.destroy();
  }
  bool await_ready() const noexcept { return false; }
  Handle await_suspend(std::coroutine_handle<> waiter) noexcept {
    handle.promise().waiter = waiter;
    return handle;
  }
  void await_resume() const noexcept {}
};

template <class Memory> struct Promise : Memory {
  struct Finish : std::suspend_always {
    std::coroutine_handle<> await_suspend(std::coroutine_handle<Promise> done) noexcept {
      return done.promise().waiter;
    }
  };
  // Links all tasks, as a registry does. It is no parent.
  Promise *neighbour = nullptr;
  std::coroutine_handle<> waiter = std::noop_coroutine();

  auto get_return_object() { return std::coroutine_handle<Promise>::from_promise(*this); }
  std::suspend_always initial_suspend() noexcept { return {}; }
  Finish final_suspend() noexcept { return {}; }
  void return_void() {}
  void unhandled_exception() {}
};

struct Task : Owner<FromNew> {
  using promise_type = Promise<FromNew>;
  Task(Handle frame) : Owner(frame) {}
};
struct ELIDABLE Elidable : Owner<FromNew> {
  using promise_type = Promise<FromNew>;
  Elidable(Handle frame) : Owner(frame) {}
};
struct Pooled : Owner<FromPool> {
  using promise_type = Promise<FromPool>;
  Pooled(Handle frame) : Owner(frame) {}
};

// Keeps the handle of each frame that ever waited, as a careless queue would.
struct Park : std::suspend_always {
  static inline std::coroutine_handle<> seen[8192];
  static inline int count = 0;
  void await_suspend(std::coroutine_handle<> frame) { seen[count++] = frame; }
};

// Tells nobody who waits.
struct Forget : std::suspend_always {
  void await_suspend(std::coroutine_handle<> frame) { asm volatile("" : : "r"(frame.address())); }
};

// The shared library's.
Task relay(int id);
