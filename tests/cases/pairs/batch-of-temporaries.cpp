// Jobs wait in a vector after their arguments have died.
#include "reactor.h"
using namespace rx;

Job<> store(Reactor &r, std::string_view key) {
  co_await r.tick();
  read(key);
}
Job<> all(std::vector<Job<>> jobs) {
  for (auto &job : jobs)
    co_await job;
}
Job<> run(Reactor &r) {
  std::vector<std::string> keys{text(), text()};
  std::vector<Job<>> jobs;
  for (const std::string &key : keys)
#if BUG
    jobs.push_back(store(r, key + "!")); // expect: dangling-argument
#else
    jobs.push_back(store(r, key));
#endif
  co_await all(std::move(jobs));
}
int main() {
  Reactor r;
  r.finish(run(r));
}
