// Whoever takes the flag resumes, so the handle that was left is not used.
#include "loom.h"
#include <atomic>
#include <memory>
struct Meeting {
  std::atomic<std::coroutine_handle<>> waiter;
  std::atomic<bool> isOffered;
  std::atomic<int> left;
  void arrive() {
    if (--left == 0 && isOffered.exchange(false))
      waiter.load().resume();
  }
};
struct Races : std::suspend_always {
  std::shared_ptr<Meeting> shared;
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> handle) {
    std::shared_ptr<Meeting> meeting = shared;
    meeting->waiter.store(handle);
    meeting->isOffered.store(true);
    if (meeting->left.load() == 0 && meeting->isOffered.exchange(false))
      return handle;
    return std::noop_coroutine();
  }
};
struct OnlyLooks : std::suspend_always {
  std::shared_ptr<Meeting> shared;
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> handle) {
    std::shared_ptr<Meeting> meeting = shared;
    meeting->waiter.store(handle);
    meeting->isOffered.store(true);
    if (meeting->left.load() == 0)
      return handle; // expect: double-resume
    return std::noop_coroutine();
  }
};
loom::lazy<> both(std::shared_ptr<Meeting> meeting) {
  co_await Races{{}, meeting};
  co_await OnlyLooks{{}, meeting};
}
