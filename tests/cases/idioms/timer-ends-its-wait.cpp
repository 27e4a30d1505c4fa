// The end of a timer cancels the wait on it, but the end of a buffer cancels no read.
#include "kit.h"
using namespace kit;
namespace asio { template <class Clock> struct basic_waitable_timer { void async_wait(std::function<void()>); }; }
struct Timer : asio::basic_waitable_timer<int> {};
void async_read(std::string &into, std::function<void()>);
template <class Start> struct Operation : std::suspend_always {
  Start start;
  void await_suspend(std::coroutine_handle<> waiter) { start(waiter); }
};
template <class Start> Eager run(Start start) { co_await Operation<Start>{{}, start}; }
Detached waits(Timer &timer) { co_await run([&](auto done) { timer.async_wait(done); }); }
Detached reads(std::string &into) { co_await run([&](auto done) { async_read(into, done); }); }
void with_timer() { Timer timer; waits(timer); }
void with_buffer() { std::string into; reads(into); } // expect: dangling-argument
