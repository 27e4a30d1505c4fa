// A wait subscribes to a booking with a reference to an event in its own frame.
// It is cancelled and returns, and the booking signals the event afterwards.
#include "loom.h"
#include <memory>

struct Event {
  std::coroutine_handle<> waiter;
  bool signalled = false;
  void wake() {
    if (waiter)
      std::exchange(waiter, {}).resume();
  }
  void signal() {
    signalled = true;
    wake();
  }
  bool await_ready() const { return signalled; }
  void await_suspend(std::coroutine_handle<> h) { waiter = h; }
  bool await_resume() const { return signalled; }
};

struct Booking {
  std::function<void()> subscriber;
  void subscribe(std::function<void()> f) { subscriber = std::move(f); }
  void arrive() { subscriber(); }
};

struct Passenger {
  loom::event_queue queue;
  Event *blocked_on = nullptr;

  void cancel() {
    if (blocked_on)
      blocked_on->wake();
  }
  loom::lazy<bool> wait_for(Booking &booking) {
#if BUG
    Event event;
    booking.subscribe(
        [this, &event] { queue.submit([&event] { event.signal(); }); });
#else
    auto shared = std::make_shared<Event>();
    Event &event = *shared;
    booking.subscribe([this, weak = std::weak_ptr(shared)] {
      queue.submit([weak] {
        if (auto alive = weak.lock())
          alive->signal();
      });
    });
#endif
    blocked_on = &event;
    bool arrived = co_await event;
    blocked_on = nullptr;
    co_return arrived;
  }
};

loom::stray travel(Passenger &passenger, Booking &booking, bool &rode) {
  rode = co_await passenger.wait_for(booking);
}

int main() {
  Passenger passenger;
  Booking booking;
  bool rode = true;
  travel(passenger, booking, rode);
  passenger.cancel();
  booking.arrive();
  passenger.queue.pump();
  insist(!rode);
}
