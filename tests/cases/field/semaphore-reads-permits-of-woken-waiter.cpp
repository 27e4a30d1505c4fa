// A semaphore resumes its first waiter, and then subtracts what that had asked for. The waiter was a
// temporary in the frame that has just ended.
#include "loom.h"

class Permits {
public:
  struct Request {
    Permits &from;
    int wanted;
    std::coroutine_handle<> sleeper{};
    bool await_ready() const { return false; }
    void await_suspend(std::coroutine_handle<> h) {
      sleeper = h;
      from.line.push_back(this);
    }
    void await_resume() const {}
  };
  Request take(int count) { return {*this, count}; }

  void give(int count) {
    spare += count;
    while (!line.empty() && line.front()->wanted <= spare) {
      Request *first = line.front();
      line.pop_front();
#if BUG
      first->sleeper.resume();
      spare -= first->wanted; // expect: awaiter-use-after-handoff
#else
      spare -= first->wanted;
      first->sleeper.resume();
#endif
    }
  }

private:
  std::deque<Request *> line;
  int spare = 0;
};

loom::stray upload(Permits &bandwidth, int &sent) {
  co_await bandwidth.take(2);
  ++sent;
}

int main() {
  Permits bandwidth;
  int sent = 0;
  upload(bandwidth, sent);
  bandwidth.give(3);
  insist(sent == 1);
}
