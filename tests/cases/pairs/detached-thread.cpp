// A detached thread refers to a local of a coroutine that does not wait for it.
#include "reactor.h"
#include <latch>
using namespace rx;

std::latch go(1), written(1);
Job<> log() {
  std::string line = text();
#if BUG
  std::thread writer([&line] { go.wait(), read(line), written.count_down(); }); // expect: escaping-borrow
#else
  std::thread writer([line] { go.wait(), read(line), written.count_down(); });
#endif
  writer.detach();
  co_return;
}
int main() {
  Reactor r;
  r.finish(log());
  go.count_down();
  written.wait();
}
