// What a parameter shares with the caller cannot take the handle back, but a local guard can.
#include <coroutine>
#include <memory>
struct Request { virtual ~Request(); };
struct Timers { void add(std::coroutine_handle<>); };
struct Sleep : std::suspend_always {
  Timers &timers;
  void await_suspend(std::coroutine_handle<> handle) { timers.add(handle); }
};
struct Cancel { Timers &timers; ~Cancel(); };
struct Owning {
  struct promise_type {
    Owning get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> frame;
  ~Owning() { frame.destroy(); }
};
Owning serve(Timers &timers, std::shared_ptr<Request> request) { co_await Sleep{{}, timers}; }
Owning serveGuarded(Timers &timers) {
  Cancel guard{timers};
  co_await Sleep{{}, timers};
}
void onRequest(Timers &timers, std::shared_ptr<Request> request) {
  serve(timers, request); // expect: resume-after-destroy
  serveGuarded(timers);
}
