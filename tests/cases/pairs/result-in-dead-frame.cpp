// The await gives a reference into a frame that ends at the semicolon.
#include "reactor.h"
using namespace rx;

Job<std::string> fetch(Reactor &r) {
  co_await r.tick();
  co_return text();
}
Job<> run(Reactor &r) {
#if BUG
  const std::string &page = co_await fetch(r); // expect: escaping-borrow
#else
  Job<std::string> job = fetch(r);
  const std::string &page = co_await job;
#endif
  read(page);
}
int main() {
  Reactor r;
  r.finish(run(r));
}
