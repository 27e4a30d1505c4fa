// Safe: a finished job stays in a list, and never reads what its constructor was lent.
#include "loom.h"
#include <memory>
#include <vector>
loom::event_queue io;
struct Job {
  bool &done;
  explicit Job(bool &flag) : done(flag) {}
  loom::lazy<> run() {
    co_await loom::move_to{io};
    done = true;
  }
};
std::vector<std::shared_ptr<Job>> history;
loom::lazy<bool> perform() {
  bool done = false;
  auto job = std::make_shared<Job>(done);
  history.push_back(job);
  co_await job->run();
  co_return done;
}
