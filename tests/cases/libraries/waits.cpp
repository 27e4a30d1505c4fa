#include "../loom.h"
#include <absl/synchronization/notification.h>
#include <boost/atomic/atomic_flag.hpp>
#include <event2/event.h>
#include <string>
void use(const std::string &);
struct Tick {
  event_base *base;
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> handle) {
    event_base_once(base, -1, EV_TIMEOUT, [](evutil_socket_t, short, void *frame) { std::coroutine_handle<>::from_address(frame).resume(); }, handle.address(), nullptr);
  }
  void await_resume() const {}
};
loom::stray reader(event_base *base, const std::string &s) { co_await Tick{base}; use(s); }
void ok_dispatch(event_base *base) { std::string s = "x"; reader(base, s); event_base_dispatch(base); }
void ok_loop(event_base *base) { std::string s = "x"; reader(base, s); event_base_loop(base, 0); }
void bad_late(event_base *base) { { std::string s = "x"; reader(base, s); } event_base_dispatch(base); } // expect: any
void bad_exit(event_base *base) { std::string s = "x"; reader(base, s); event_base_loopexit(base, nullptr); } // expect: any
loom::stray flagger(event_base *base, const std::string &s, boost::atomic_flag &done) { co_await Tick{base}; use(s); done.test_and_set(); }
void ok_flag(event_base *base) { std::string s = "x"; boost::atomic_flag done; flagger(base, s, done); done.wait(false); }
void bad_other_flag(event_base *base) { std::string s = "x"; boost::atomic_flag other; reader(base, s); other.wait(false); } // expect: any
loom::stray notifier(event_base *base, const std::string &s, absl::Notification &done) { co_await Tick{base}; use(s); done.Notify(); }
void ok_notification(event_base *base) { std::string s = "x"; absl::Notification done; notifier(base, s, done); done.WaitForNotification(); }
