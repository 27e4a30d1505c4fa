// A read awaiter hands itself to a completion thread and then notes that it is in flight.
// The completion can resume and finish the coroutine first, which frees the awaiter.
#include "loom.h"

struct Completion {
  virtual void complete(int result) = 0;
};
// The join stands for the schedule in which the device wins the race.
struct Device {
  void submit(Completion *c) {
    std::thread([c] { c->complete(512); }).join();
  }
};

class Read final : Completion {
  Device &device;
  std::coroutine_handle<> waiter;
  int bytes = 0;
  bool in_flight = false;
  void complete(int result) override {
    bytes = result;
    in_flight = false;
    waiter.resume();
  }
  void enqueue() { device.submit(this); }

public:
  explicit Read(Device &d) : device(d) {}
  bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> h) {
    waiter = h;
#if BUG
    enqueue();        // expect: awaiter-use-after-handoff
    in_flight = true; // expect: awaiter-use-after-handoff
#else
    in_flight = true;
    enqueue();
#endif
  }
  int await_resume() const { return bytes; }
};

struct File {
  Device &device;
  Read read() { return Read(device); }
};
loom::stray load(File file, int &size) { size = co_await file.read(); }

int main() {
  Device device;
  int size = 0;
  load(File{device}, size);
  insist(size == 512);
}
