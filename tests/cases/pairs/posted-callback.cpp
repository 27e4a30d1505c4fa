// A job in a queue refers to a local of a coroutine that does not wait for it.
#include "reactor.h"
using namespace rx;

std::deque<std::function<void()>> jobs;
Fire ask() {
  std::string question = text();
  Countdown answered{1};
#if BUG
  jobs.push_back([&] { read(question); }); // expect: escaping-borrow
  co_return;
#else
  jobs.push_back([&] { read(question), answered.arrive(); });
  co_await answered;
#endif
}
int main() {
  ask();
  for (; !jobs.empty(); jobs.pop_front())
    jobs.front()();
}
