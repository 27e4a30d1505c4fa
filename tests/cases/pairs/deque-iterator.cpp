// Appending to a deque spares references, and not iterators.
#include "reactor.h"
using namespace rx;

std::deque<std::string> backlog(1, text());
Fire peek(Reactor &r) {
#if BUG
  auto first = backlog.begin(); // expect: unstable-borrow
  co_await r.tick();
  for (; first != backlog.end(); ++first)
    read(*first);
#else
  const std::string &first = backlog.front();
  co_await r.tick();
  read(first);
#endif
}
int main() {
  Reactor r;
  peek(r);
  for (int i = 0; i < 1000; ++i)
    backlog.push_back(text());
  r.spin();
}
