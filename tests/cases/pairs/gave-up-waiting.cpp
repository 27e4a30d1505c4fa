// A one-shot callback is gone once it has woken the coroutine, but not after a timeout.
#include "reactor.h"
using namespace rx;

struct Device {
  std::function<void()> on_ready;
  void ready() {
    if (auto callback = std::exchange(on_ready, nullptr))
      callback();
  }
};
Fire wait_for(Reactor &r, Device &device) {
  Countdown done{1};
  device.on_ready = [&done] { done.arrive(); }; // expect: escaping-borrow
#if BUG
  co_await r.tick();
#else
  co_await done;
#endif
}
int main() {
  Reactor r;
  Device device;
  wait_for(r, device);
  r.spin();
  device.ready();
  device.ready();
}
