// An awaiter that others can find is not always one that they may resume.
#include "kit.h"
#include <atomic>
#include <mutex>
using namespace kit;
std::mutex lock;
struct Gate {
  std::coroutine_handle<> waiter;
  std::atomic<int> state{0};
  bool open() {
    int blocked = 0;
    if (state.compare_exchange_strong(blocked, 1))
      return true;
    return false;
  }
};
std::vector<Gate *> gates;

struct OpensLast : std::suspend_always {
  Gate gate;
  int steps = 0;
  bool await_suspend(std::coroutine_handle<> waiter) {
    {
      std::lock_guard held(lock);
      gate.waiter = waiter;
      gates.push_back(&gate);
    }
    ++steps;
    return gate.open();
  }
};
struct NeverAsks : std::suspend_always {
  Gate gate;
  int steps = 0;
  bool await_suspend(std::coroutine_handle<> waiter) {
    {
      std::lock_guard held(lock);
      gate.waiter = waiter;
      gates.push_back(&gate);
    }
    ++steps; // expect: awaiter-use-after-handoff
    return true;
  }
};

struct Operation {
  std::coroutine_handle<> waiter;
  bool cancelled = false;
};
struct OnlyMarks : std::suspend_always {
  int steps = 0;
  void await_suspend(std::coroutine_handle<> waiter) {
    auto operation = std::make_shared<Operation>();
    operation->waiter = waiter;
    std::thread([operation] { operation->cancelled = true; }).detach();
    ++steps;
  }
};
struct Resumes : std::suspend_always {
  int steps = 0;
  void await_suspend(std::coroutine_handle<> waiter) {
    auto operation = std::make_shared<Operation>();
    operation->waiter = waiter;
    std::thread([operation] { operation->waiter.resume(); }).detach();
    ++steps; // expect: awaiter-use-after-handoff
  }
};
