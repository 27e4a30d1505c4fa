// A status that is no bool says that the callback will never be called.
#include "loom.h"
enum class Status { Accepted, Full };
struct Pool {
  std::deque<std::function<void()>> jobs;
  Status submit(std::function<void()> job) {
    if (jobs.size() > 9)
      return Status::Full;
    std::thread(std::move(job)).detach();
    return Status::Accepted;
  }
};
struct Submit {
  Pool &pool;
  Status status = Status::Accepted;
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<> handle) {
    Status result = pool.submit([handle] { handle.resume(); });
    if (result != Status::Accepted) {
      status = result;
      handle.resume();
    }
  }
  Status await_resume() { return status; }
};
struct SubmitAndNote {
  Pool &pool;
  Status status = Status::Accepted;
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<> handle) {
    Status result = pool.submit([handle] { handle.resume(); });
    if (result == Status::Accepted)
      status = result; // expect: awaiter-use-after-handoff
  }
  Status await_resume() { return status; }
};
