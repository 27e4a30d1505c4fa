// The rival is a plain callback in the loop's queue.
#include "reactor.h"
#include <map>
using namespace rx;

std::deque<std::function<void()>> jobs;
struct Later : std::suspend_always {
  void await_suspend(std::coroutine_handle<> self) { jobs.push_back(self); }
};
Fire show(std::map<int, std::string> &rows) {
#if BUG
  const std::string &row = rows.at(1); // expect: unstable-borrow
#else
  const std::string row = rows.at(1);
#endif
  co_await Later{};
  read(row);
}
int main() {
  std::map<int, std::string> rows{{1, text()}};
  jobs.push_back([&] { rows.erase(1); });
  show(rows);
  for (; !jobs.empty(); jobs.pop_front())
    jobs.front()();
}
