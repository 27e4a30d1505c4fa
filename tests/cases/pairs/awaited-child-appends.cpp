// The coroutine that is awaited is the one that grows the vector.
#include "reactor.h"
using namespace rx;

Job<> discover(Reactor &r, std::vector<std::string> &found) {
  co_await r.tick();
  if (found.size() < 8)
    found.push_back(text());
}
Job<> crawl(Reactor &r) {
  std::vector<std::string> found{text()};
#if BUG
  for (const std::string &page : found) { // expect: unstable-borrow
    co_await discover(r, found);
    read(page);
  }
#else
  for (std::size_t i = 0; i < found.size(); ++i) {
    co_await discover(r, found);
    read(found[i]);
  }
#endif
}
int main() {
  Reactor r;
  r.finish(crawl(r));
}
