// A retry sleeps on a timer wheel that stores its handle. Cancelling the request destroys the
// frame, but nothing takes the handle off the wheel, which resumes it when the time comes.
#include "loom.h"
#include <map>

class Wheel {
  std::map<int, std::coroutine_handle<>> due;
  int next_id = 0;

public:
  class Sleep {
    Wheel &wheel;
    int id = -1;

  public:
    explicit Sleep(Wheel &w) : wheel(w) {}
    Sleep(const Sleep &) = delete;
#if !BUG
    ~Sleep() { wheel.due.erase(id); }
#endif
    bool await_ready() const { return false; }
    void await_suspend(std::coroutine_handle<> h) {
      id = wheel.next_id++;
      wheel.due[id] = h; // expect: resume-after-destroy
    }
    void await_resume() {}
  };
  Sleep sleep() { return Sleep(*this); }
  void expire() {
    while (!due.empty()) {
      auto h = due.begin()->second;
      due.erase(due.begin());
      h.resume(); // expect: resume-after-destroy
    }
  }
};

class Request {
  Wheel &wheel;
  int attempts = 0;
  loom::lazy<> running;
  loom::lazy<> retry() {
    while (++attempts < 3)
      co_await wheel.sleep();
  }

public:
  explicit Request(Wheel &w) : wheel(w) {}
  void send() {
    running = retry();
    running.kick();
  }
  void cancel() { running = {}; } // expect: resume-after-destroy
};

int main() {
  Wheel wheel;
  Request request(wheel);
  request.send();
  request.cancel();
  wheel.expire();
}
